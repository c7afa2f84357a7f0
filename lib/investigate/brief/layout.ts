// What the brief's sections have in common.
import type { Line } from '@/lib/facts/text/log';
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

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');
