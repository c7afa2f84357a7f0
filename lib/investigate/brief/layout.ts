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

/** A log's text, less the middle of each stretch of lines that say the same but for their names and numbers. */
export function foldedTextOf(lines: readonly Line[]): string {
  const stretches: { key: string; texts: string[] }[] = [];
  for (const { text } of lines) {
    const key = wording(text);
    const last = stretches.at(-1);
    if (last?.key === key) last.texts.push(text);
    else stretches.push({ key, texts: [text] });
  }
  return stretches
    .flatMap(({ texts }) =>
      texts.length > 3 ? [texts[0], `[…${texts.length - 2} like lines…]`, texts.at(-1)] : texts,
    )
    .join('\n');
}

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');
