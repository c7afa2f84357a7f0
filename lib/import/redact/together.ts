// Redacts texts that belong together, such as a run's, so that one secret reads the same in all of them.
import { KnownSecrets } from './known';
import { createRedactor, type Redactor } from './redact';
import { markOf, type Numbering } from './tags';
import { isSlug } from './values';

/** Makes a copy of something, with each of its texts changed. It may be called twice. */
export type Rebuild<Whole> = (change: Redactor) => Whole;

/** Bounds the work for each character. */
const MOST_KNOWN = 200;

/** A word such as `postgres` may be a password, and yet mean something else wherever it has no password's name. */
function isDistinctive(secret: string): boolean {
  if (!/^[^\s"'\\,:[\]{}]{7,400}$/.test(secret) || !/[A-Za-z]/.test(secret)) return false;
  return isSlug(secret)
    ? secret.length >= 12 && /\d/.test(secret)
    : secret.length >= 16 || /[\d!@#$%^&*]/.test(secret);
}

/**
 * A secret that one text gives away is hidden in the others too. With no numbering, the marks stay drafts. `known`
 * holds the secrets of texts that came earlier, and gains those of these.
 */
export function redactTogether<Whole>(
  rebuild: Rebuild<Whole>,
  userPatterns: readonly RegExp[],
  { numbering, known = new KnownSecrets() }: { numbering?: Numbering; known?: KnownSecrets } = {},
): Whole {
  const marks = new Map<string, string>();
  const redact = createRedactor(userPatterns, (secret) => {
    const mark = marks.get(secret) ?? markOf(secret);
    if (!marks.has(secret) && known.size < MOST_KNOWN && isDistinctive(secret)) known.add(secret, mark);
    marks.set(secret, mark);
    return mark;
  });
  const texts: string[] = [];
  const redacted = rebuild((raw, name) => {
    const text = redact(raw, name);
    numbering?.note(text);
    texts.push(text);
    return text;
  });
  if (known.size === 0 && !numbering?.hasDrafts) return redacted;
  let next = 0;
  return rebuild(() => {
    const text = known.hide(texts[next++] ?? '');
    return numbering?.apply(text) ?? text;
  });
}
