import type { BundleFile, JsonRecord, SourceFile } from '../importer';
import { parseJson } from '../json';
import { MAX_RECORDS, MAX_TEXT_BYTES, sizeText, TooLargeError } from '../limits';
import { decodeText, hasSecondLine, splitLines, streamLines } from './decode';
import { checkLines } from './line-limits';
import {
  adjacentRecords,
  checkCount,
  holdsJsonLines,
  lineRecords,
  syntaxMessage,
  type Damage,
  type OnDamage,
} from './records';
import { isSpanTable, readSpanTable, type SpanTable } from './span-table';

/** Enough to get past the summaries and snapshots that open some session logs. */
const PEEK_RECORDS = 20;

/** Above this size a file is judged by its start, and one of JSON lines is never held whole. */
const STREAM_BYTES = 32 * 2 ** 20;

/** The records of a smaller file of JSON lines are kept, as both its reader and the search for unread parts need them. */
const HELD_LINES_BYTES = 4 * 2 ** 20;

const HEAD_BYTES = 8192;

/** Opens an indented object, or a list of objects that does not close on its line. */
const INDENTED_OR_LISTED = /^\s*(?:\{[ \t\r]*\n|\[\s*\{(?![^\n]*\][ \t\r]*\n\s*\[))/;

/**
 * What `opencode export` prints before its document, on a line of its own or not, and Gemini CLI before an indented one.
 * Any other text that a document follows is more likely a log or a manual.
 */
const BANNER =
  /^Exporting session: \w*\s*(?=\{)|^(?:(?:Loaded cached credentials|YOLO mode is enabled)\..*\r?\n){1,8}(?=\{\r?\n)/;

type Layout = 'document' | 'lines' | 'adjacent' | 'table' | 'none';

interface Cache {
  text?: string;
  document?: { value: unknown } | { error: Error };
  layout?: Layout;
  table?: SpanTable;
  peeked?: unknown[];
  wholeLines?: JsonRecord[];
}

/** A bundle's file, decoded and parsed on demand. It keeps both until `release`. */
export class CachedFile implements SourceFile {
  readonly name: string;
  readonly size: number;
  /** What `records` has left out, by its message. */
  readonly damage = new Map<string, Damage>();
  private cache: Cache = {};
  /** Both outlast `release`, so that a large file is measured once. */
  private excess: TooLargeError | null = null;
  private hasFitLines = false;

  constructor(
    readonly path: string,
    readonly entry: BundleFile,
    /** The files that hold memory, which this one joins when it is read. */
    private readonly inUse: Set<CachedFile>,
  ) {
    this.name = path.slice(path.lastIndexOf('/') + 1);
    this.size = entry.size;
  }

  bytes(limit?: number): Uint8Array {
    if (limit !== undefined) return this.entry.read(limit);
    if (this.size > MAX_TEXT_BYTES) {
      const limit = `the limit of ${sizeText(MAX_TEXT_BYTES)} for one document`;
      throw new TooLargeError(
        `At ${sizeText(this.size)} it is over ${limit}. JSON Lines files may be larger.`,
      );
    }
    return this.entry.read();
  }

  text(): string {
    return (this.held().text ??= decodeText(this.bytes()));
  }

  head(): string {
    return this.cache.text?.slice(0, HEAD_BYTES) ?? decodeText(this.entry.read(HEAD_BYTES));
  }

  json(): unknown {
    const document = this.document();
    if ('error' in document) throw document.error;
    return document.value;
  }

  records(): Iterable<JsonRecord> {
    return this.readRecords((damage) => this.damage.set(damage.message, damage));
  }

  peek(): unknown[] {
    return (this.held().peeked ??= this.firstRecords());
  }

  /** The records, as far as they can be read. It never throws, and notes no damage. */
  *skim(): Generator<JsonRecord> {
    try {
      yield* this.readRecords(() => {});
    } catch {
      // Whoever needs the file gets the cause from `json` or `records`.
    }
  }

  wholeLines(): JsonRecord[] | null {
    if (!this.cache.wholeLines && this.size <= HELD_LINES_BYTES && opensWithTwoRecords(this.text()))
      Array.from(this.skim());
    return this.cache.wholeLines ?? null;
  }

  checkLimits(): void {
    if (this.size > MAX_RECORDS) this.layout();
  }

  release(): void {
    this.cache = {};
    this.damage.clear();
    this.inUse.delete(this);
  }

  private held(): Cache {
    this.inUse.add(this);
    return this.cache;
  }

  private firstRecords(): unknown[] {
    const values: unknown[] = [];
    for (const { value } of this.skim()) if (values.push(value) === PEEK_RECORDS) break;
    return values;
  }

  private *readRecords(onDamage: OnDamage): Generator<JsonRecord> {
    const layout = this.layout();
    if (layout === 'lines' && this.size <= HELD_LINES_BYTES) {
      yield* this.cache.wholeLines ?? this.readAndHoldLines(onDamage);
    } else if (layout === 'lines') {
      yield* lineRecords(
        this.size > STREAM_BYTES ? streamLines(this.entry) : splitLines(this.text()),
        onDamage,
      );
    } else if (layout === 'adjacent') {
      yield* adjacentRecords(
        this.text().replace(BANNER, (banner) => banner.replace(/./g, '')),
        onDamage,
      );
    } else if (layout === 'table') {
      const { records, damage } = (this.held().table ??= readSpanTable(this.text()));
      damage.forEach(onDamage);
      yield* records;
    } else if (layout === 'document') {
      const value = this.json();
      const values: unknown[] = Array.isArray(value) ? value : [value];
      for (const [index, element] of values.entries()) yield { value: element, index };
    }
  }

  private *readAndHoldLines(onDamage: OnDamage): Generator<JsonRecord> {
    const cache = this.held();
    const lines = this.text().split('\n');
    const records: JsonRecord[] = [];
    for (const record of lineRecords(lines, onDamage)) {
      records.push(record);
      yield record;
    }
    if (records.length === lines.filter((line) => line.trim() !== '').length) cache.wholeLines = records;
  }

  private layout(): Layout {
    if (this.excess) throw this.excess;
    try {
      return (this.held().layout ??= this.findLayout());
    } catch (error) {
      if (error instanceof TooLargeError) this.excess = error;
      throw error;
    }
  }

  private asLines(): Layout {
    if (!this.hasFitLines) checkLines(this.entry);
    this.hasFitLines = true;
    return 'lines';
  }

  private findLayout(): Layout {
    if (this.size > STREAM_BYTES && !isSpanTable(this.head())) {
      if (!/^\s*\[|^\s*\{/m.test(this.head())) return 'none';
      if (hasSecondLine(this.entry) && this.opensWithJsonLines()) return this.asLines();
    }
    const text = this.text();
    if (!/^\s*[[{]/.test(text)) {
      if (isSpanTable(this.head())) return 'table';
      return BANNER.test(text) ? 'adjacent' : holdsJsonLines(text) ? this.asLines() : 'none';
    }
    if (opensWithTwoRecords(text) && holdsJsonLines(text)) return this.asLines();
    const document = this.document();
    if ('value' in document) {
      if (Array.isArray(document.value)) checkCount(document.value.length);
      return 'document';
    }
    if (document.error instanceof TooLargeError) throw document.error;
    return !INDENTED_OR_LISTED.test(text) && holdsJsonLines(text) ? this.asLines() : 'adjacent';
  }

  private opensWithJsonLines(): boolean {
    const opening: string[] = [];
    for (const line of streamLines(this.entry)) {
      if (line.trim() !== '' && opening.push(line) === 2) return holdsJsonLines(opening.join('\n'));
    }
    return false;
  }

  private document(): NonNullable<Cache['document']> {
    const cache = this.held();
    if (cache.document) return cache.document;
    const text = this.text();
    try {
      return (cache.document = { value: parseJson(text) });
    } catch (error) {
      return (cache.document = {
        error: error instanceof TooLargeError ? error : new Error(syntaxMessage(text, error)),
      });
    }
  }
}

/** No one JSON value has an object right after another, so such a text need not be tried as a document. */
function opensWithTwoRecords(text: string): boolean {
  return text.startsWith('{"') && text.startsWith('}\n{', text.indexOf('\n') - 1);
}
