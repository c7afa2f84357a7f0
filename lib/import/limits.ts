// What one file and one run may hold. The limits of a whole bundle are in lib/bundle/limits.ts.
import { formatCount } from '@/lib/words/figures';

const MIB = 2 ** 20;

/** One JSON document or line. V8's longest string is just under 512 MiB, and parsing takes several times its size. */
export const MAX_TEXT_BYTES = 400 * MIB;

/** In one document or line. A parsed value takes up to 100 bytes, however short its text. */
export const MAX_JSON_VALUES = 20_000_000;
export const MAX_JSON_DEPTH = 1_000_000;

/** In one file. */
export const MAX_RECORDS = 5_000_000;
export const MAX_BROKEN_LINES = 100_000;

/** Ten times the longest runs that people report. */
export const MAX_SPANS = 1_000_000;

export const TOO_MANY_SPANS = `A run has more than the limit of ${formatCount(MAX_SPANS)} spans, and was left out.`;

/** Such a run is refused, so a reader need keep no more of its spans. */
export const hasTooManySpans = (spans: readonly unknown[] = []): boolean => spans.length > MAX_SPANS;

/** A file is over one of these limits. No other way of reading it is tried. */
export class TooLargeError extends Error {}

/** A size as limits state it. */
export function sizeText(bytes: number): string {
  if (bytes < MIB) return `${bytes.toLocaleString('en-US')} bytes`;
  const [size, unit] = bytes < 1024 * MIB ? [bytes / MIB, 'MiB'] : [bytes / 1024 / MIB, 'GiB'];
  return `${Number(size.toFixed(1))} ${unit}`;
}
