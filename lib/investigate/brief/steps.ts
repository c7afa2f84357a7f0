// The digest: as many steps as the room holds, the weightiest first, shown in their order.
import { rollups, sum } from 'd3-array';
import { toolOf } from '@/lib/facts/ending/budget';
import { excerpt } from '@/lib/trace/quote';
import { plainLine } from '@/lib/words/plain-text';
import type { Case } from '../casebook';
import { LINE_BREAK, share, type Elastic } from '../elastic';
import type { Part } from '../part';
import { MOST_REPLY } from '../reply';
import { WEIGHTS } from './layout';
import { entriesOf, type Entry } from './step-entries';
import { stepLine } from './step-line';
import { weighed } from './step-weights';

/** No reply holds more lines than this, so the other steps' texts are never read. */
const MOST_LINES = 400;
const GAP_LENGTH = 44;
/** Where steps have to be left out anyway, some room is kept to show the weightiest at length. */
const LISTING_SHARE = 0.75;

interface Line extends Elastic {
  index: number;
}

export function stepsPart(opened: Case): Part {
  const entries = weighed(opened, entriesOf(opened.view));
  const lines = [...entries.entries()]
    .sort(([, a], [, b]) => b.weight - a.weight)
    .slice(0, MOST_LINES)
    .map(([index, entry]): Line => ({ ...stepLine(opened.view, entry), index }));
  const size = lines.length < entries.length ? MOST_REPLY : sum(lines, (line) => line.size + 1);
  return {
    heading: `The steps (→ is a result, ${LINE_BREAK} a line break)`,
    body: {
      size,
      least: Math.min(size, 600),
      weight: WEIGHTS.steps,
      within: (room) => digest(entries, lines, room),
    },
  };
}

function digest(entries: readonly Entry[], lines: readonly Line[], room: number): string {
  const fitsAll = lines.length === entries.length && sum(lines, ({ least }) => least + 1) <= room;
  const chosen = (fitsAll ? lines : choose(lines, entries.length, room)).toSorted(
    (a, b) => a.index - b.index,
  );
  const gaps = [...chosen, { index: entries.length }].map(({ index }, place) =>
    gapLine(entries.slice((chosen[place - 1]?.index ?? -1) + 1, index)),
  );
  const rooms = share(chosen, room - chosen.length - sum(gaps, (gap) => (gap ? gap.length + 1 : 0)));
  const texts = gaps.flatMap((gap, place) => [gap, chosen[place]?.within(rooms[place] ?? 0)]);
  return excerpt(texts.filter(Boolean).join('\n'), room);
}

function choose(lines: readonly Line[], count: number, room: number): Line[] {
  const taken = new Set([-1, count]);
  let left = room - GAP_LENGTH;
  return lines.filter(({ index, least, size }) => {
    // A line splits a gap in two, shortens one or closes one.
    const gaps = 1 - Number(taken.has(index - 1)) - Number(taken.has(index + 1));
    const cost = Math.min(size, least / LISTING_SHARE) + 1 + gaps * GAP_LENGTH;
    if (cost > left) return false;
    left -= cost;
    taken.add(index);
    return true;
  });
}

function gapLine(entries: readonly Entry[]): string {
  if (entries.length === 0) return '';
  const names = rollups(
    entries.flatMap(({ action }) => (action ? toolOf(action) : [])),
    ({ length }) => length,
    (name) => name,
  )
    .sort(([, a], [, b]) => b - a)
    .map(([name]) => plainLine(excerpt(name, GAP_LENGTH)));
  const count = sum(entries, ({ folded }) => folded + 1);
  let line = `… ${count} more`;
  for (const [index, name] of names.slice(0, 4).entries())
    if (line.length + name.length + 2 < GAP_LENGTH)
      line += `${index > 0 && line.includes(':') ? ',' : ':'} ${name}`;
  return line;
}
