// What must never reach a capture: keys, and the value of any variable that may be a secret.
import { jsonText, tryParseJson } from '@/lib/import/json';
import { KnownSecrets } from '@/lib/import/redact/known';
import { createRedactor, type Redactor } from '@/lib/import/redact/redact';
import { markOf } from '@/lib/import/redact/tags';
import { isObject } from '@/lib/import/values';
import { isPlainVariable } from './plain-variables';

/** A shorter value, such as `1` or `true`, stands in any text by chance. It is hidden only after its own name. */
const SHORTEST_VALUE = 6;

/** The fields that give the wire its structure, and in which a provider's own words stand. */
const STRUCTURE = new Set(['role', 'type', 'object', 'status', 'finish_reason', 'stop_reason']);

export class Secrets {
  private readonly known = new KnownSecrets();
  private readonly redact: Redactor;
  private readonly redactBuiltIn = createRedactor();

  constructor(variables: Record<string, string | undefined>, patterns: readonly RegExp[] = []) {
    this.redact = createRedactor(patterns);
    for (const [name, value] of Object.entries(variables)) {
      if (!value || isPlainVariable(name, value)) continue;
      if (value.length < SHORTEST_VALUE && name.length > 2)
        this.known.add(`${name}=${value}`, `${name}=[$${name}]`);
      this.add(value, `[$${name}]`);
    }
  }

  /** Hides the value as it stands, line by line, and as JSON, a URL or base64 would spell it. */
  add(value: string, mark = markOf(value)): void {
    const spellings = [
      value,
      ...value.split(/\r?\n/),
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value.toWellFormed()),
      Buffer.from(value).toString('base64'),
    ];
    if (value.length < SHORTEST_VALUE) return;
    for (const spelling of spellings) if (spelling.length >= SHORTEST_VALUE) this.known.add(spelling, mark);
  }

  text(raw: string, name?: string): string {
    return this.redact(this.known.hide(raw), name);
  }

  /** Value by value, and then as a whole, since a secret's name may stand apart from it, as in a list of headers. */
  json(value: unknown): unknown {
    const clean = this.eachText(value);
    const text = jsonText(clean);
    const redacted = this.redactBuiltIn(text);
    return redacted === text ? clean : tryParseJson(redacted);
  }

  private eachText(value: unknown, name?: string): unknown {
    if (typeof value === 'string') {
      const isOwnWord = STRUCTURE.has(name ?? '') && /^[a-z._]{1,40}$/.test(value);
      return isOwnWord ? value : this.text(value, name);
    }
    if (Array.isArray(value)) return value.map((item) => this.eachText(item, name));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        /^[a-z_]+$/.test(key) ? key : this.text(key),
        this.eachText(item, key),
      ]),
    );
  }
}
