// The sections of a reply that has to fit on one page.
import { sum } from 'd3-array';
import { cut, joined, share, type Elastic } from './elastic';
import { sizeOf, type Section } from './reply';

/** A section, before it knows its room. */
export interface Part {
  heading: string;
  body: Elastic;
  /** The share of the page that it gets before the weights count, if it needs that much. */
  assured?: number;
}

const LONGEST_HEADING = 200;
const ASSURED = 0.03;

export const part = (heading: string, weight: number, lines: readonly Elastic[]): Part => ({
  heading,
  body: joined(lines, { weight }),
});

/** Those that have something to say, within `room` together. */
export function fitted(all: readonly Part[], room: number): Section[] {
  const parts = all
    .filter(({ body }) => body.size > 0)
    .map((each) => ({ ...each, heading: cut(each.heading, LONGEST_HEADING) }));
  const left = room - sum(parts, ({ heading }) => sizeOf({ heading, text: '' }));
  const rooms = share(
    parts.map(({ body, assured = ASSURED }) => ({
      ...body,
      least: Math.min(body.size, Math.floor(left * assured)),
    })),
    left,
  );
  return parts.map(({ heading, body }, index) => ({ heading, text: body.within(rooms[index] ?? 0) }));
}
