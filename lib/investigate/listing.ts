// Lists that fit a reply: their lines, how many of them fit, and the call that gives the rest.
import { rollup } from 'd3-array';
import { z } from 'zod';
import type { ScoredRun } from '@/lib/scores/scored-run';
import { OUTCOMES } from '@/lib/trace/run';
import { formatCount } from '@/lib/words/figures';
import { plainLine } from '@/lib/words/plain-text';
import { cut } from './elastic';
import { Refusal } from './tool';

export const clipLine = (text: string, most = 120): string => cut(plainLine(text), most);

/** `suite=a job=b`, in the words of a filter. Unknown names are left out. */
export function namesText<Field extends string>(
  named: Record<NoInfer<Field>, string | null>,
  fields: readonly Field[],
): string {
  return fields.flatMap((field) => (named[field] ? `${field}=${clipLine(named[field])}` : [])).join(' ');
}

/** The parts that are not empty, on one line. */
export const row = (...parts: (string | null | undefined | false)[]): string =>
  parts.filter(Boolean).join(' | ');

/** `3 passed, 1 failed`. */
export function countsText<Item, Key extends string>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
  order: readonly Key[],
): string {
  const counts = rollup(items, ({ length }) => length, keyOf);
  return order
    .flatMap((key) => (counts.has(key) ? `${formatCount(counts.get(key) ?? 0)} ${key}` : []))
    .join(', ');
}

export const outcomesText = (runs: readonly Pick<ScoredRun, 'outcome'>[]): string =>
  countsText(runs, ({ outcome }) => outcome, OUTCOMES);

/** As many as fit, and at least one, so that paging moves on. No single item may be larger than the room. */
export function leading<Item>(items: Iterable<Item>, sizeOf: (item: Item) => number, room: number): Item[] {
  const taken: Item[] = [];
  let used = 0;
  for (const item of items) {
    used += sizeOf(item);
    if (used > room && taken.length > 0) break;
    taken.push(item);
  }
  return taken;
}

export const leadingLines = (lines: Iterable<string>, room: number): string[] =>
  leading(lines, ({ length }) => length + 1, room);

export const cursorInput = z.string().max(250).nullish().describe('As the reply before gave it');

/** The arguments may hold a user's text, which no note repeats. */
export const goOn = (toolName: string, cursor: string | number): string =>
  `To go on, call ${toolName} with the same arguments and "cursor": "${cursor}".`;

export const BAD_CURSOR = 'This is no cursor of this call. Leave it out to start again.';

/** The place that a cursor names in a list of this length. */
export function offsetOf(cursor: string | null | undefined, length: number): number {
  if (!cursor) return 0;
  if (!/^\d+$/.test(cursor) || Number(cursor) >= Math.max(1, length)) throw new Refusal(BAD_CURSOR);
  return Number(cursor);
}
