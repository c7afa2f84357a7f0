// What the brief's sections have in common.
import type { Line } from '@/lib/facts/text/log';
import { wording } from '@/lib/facts/text/signature';
import type { Quote } from '@/lib/trace/quote';
import { spanMark } from '../span-ids';

/** Their claims on the room. A cause is mostly found between the task, the failed check and the work. */
export const WEIGHTS = {
  run: 2,
  task: 2,
  checks: 4,
  ending: 1.2,
  found: 1.2,
  missing: 1,
  files: 0.3,
  patch: 2.5,
  steps: 8,
};

/** Where a text stands: `[id]` for a span, and `{path}` for an artifact. */
export function placeOf({ spanId, artifact }: Pick<Quote, 'spanId' | 'artifact'>): string {
  return artifact === null ? spanMark(spanId ?? '') : `{${artifact}}`;
}

/** The lines, less the middle of each stretch of at least `fewest` that have the same key. */
function folded(
  lines: readonly string[],
  keyOf: (line: string) => string,
  fewest: number,
  kept: number,
): string {
  const stretches: { key: string; texts: string[] }[] = [];
  for (const text of lines) {
    const key = keyOf(text);
    const last = stretches.at(-1);
    if (last?.key === key) last.texts.push(text);
    else stretches.push({ key, texts: [text] });
  }
  return stretches
    .flatMap(({ texts }) =>
      texts.length < fewest
        ? texts
        : [...texts.slice(0, kept), `[…${texts.length - 2 * kept} like lines…]`, ...texts.slice(-kept)],
    )
    .join('\n');
}

/** A log's text, where lines are alike that say the same but for their names and numbers. */
export const foldedTextOf = (lines: readonly Line[]): string =>
  folded(
    lines.map(({ text }) => text),
    wording,
    4,
    1,
  );

/** A line that loses more than this share with its numbers is a row of data. */
const DATA_SHARE = 0.4;

/** A result's figures may be what matters, so only long stretches of them are folded. */
export function foldedResult(text: string): string {
  const keyOf = (line: string): string => {
    const words = line.replace(/\d[\d.]*/g, '');
    return words.length < line.length * (1 - DATA_SHARE) ? '' : words;
  };
  return folded(text.split('\n'), keyOf, 20, 3);
}

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');
