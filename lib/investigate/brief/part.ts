import type { Citation } from '@/lib/facts/text/passage';
import type { Line } from '@/lib/facts/text/log';
import { joined, type Elastic } from '../elastic';

/** A section of the brief, before it knows its room. */
export interface Part {
  heading: string;
  body: Elastic;
}

/** The sections' claims on the room. A cause is mostly found between the task, the failed check and the work. */
export const WEIGHTS = {
  run: 2,
  task: 5,
  checks: 4.5,
  ending: 1.5,
  found: 1.3,
  missing: 1,
  files: 0.6,
  patch: 2.5,
  steps: 8,
};

export const part = (heading: string, weight: number, lines: readonly Elastic[]): Part => ({
  heading,
  body: joined(lines, { weight }),
});

/** Where a text stands: `[id]` for a span, and `{path}` for an artifact. */
export function placeOf({ spanId, artifact }: Pick<Citation['quote'], 'spanId' | 'artifact'>): string {
  return artifact === null ? `[${spanId ?? ''}]` : `{${artifact}}`;
}

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');
