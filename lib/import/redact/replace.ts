import { coloursIn, plainView } from './plain-view';
import type { Found } from './found';

/** Secrets that overlap become one. Colour codes inside one follow its mark, so that what they switch off is still off. */
export function replaceFound(
  text: string,
  found: readonly Found[],
  mark: (secret: string) => string,
): string {
  if (found.length === 0) return text;
  let redacted = '';
  let copied = 0;
  for (const { start, end, quote = '' } of merged(text, found)) {
    const secret = text.slice(start, end);
    redacted += text.slice(copied, start) + quote + mark(plainView(secret)) + quote + coloursIn(secret);
    copied = end;
  }
  return redacted + text.slice(copied);
}

function merged(text: string, found: readonly Found[]): Found[] {
  const all: Found[] = [];
  for (const next of found.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = all.at(-1);
    if (!last || next.start >= last.end) all.push({ ...next });
    // The full stop after a key belongs to the sentence.
    else if (next.end > last.end && !/^[.:]$/.test(text.slice(last.end, next.end))) last.end = next.end;
  }
  return all;
}
