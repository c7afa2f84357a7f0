// When runs started, as a filter spells it: a day in UTC, or two times with a slash between them.
import { z } from 'zod';

export const DAY_MS = 86_400_000;

/** Milliseconds since the epoch. Both ends are inside. */
export interface Period {
  first: number;
  last: number;
}

const day = z.iso.date();
const times = z.tuple([z.iso.datetime(), z.iso.datetime()]);

/** Null where the text is neither. */
export function readPeriod(text: string): Period | null {
  if (day.safeParse(text).success) return { first: Date.parse(text), last: Date.parse(text) + DAY_MS - 1 };
  const ends = times.safeParse(text.split('/')).data;
  return ends ? { first: Date.parse(ends[0]), last: Date.parse(ends[1]) } : null;
}

export function spellPeriod({ first, last }: Period): string {
  return [first, last].map((time) => new Date(time).toISOString().replace('.000', '')).join('/');
}

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);
