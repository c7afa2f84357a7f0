// Every line of one run that matches, with repeats folded.
import type { RE2JS } from 're2js';
import { paceUntil } from '@/lib/diagnose/rules/pace';
import type { Run } from '@/lib/trace/run';
import { formatCount, plural } from '@/lib/words/figures';
import { cut } from '../elastic';
import { goOn, leading, offsetOf } from '../listing';
import { sizeOf, type Reply, type Section } from '../reply';
import { hitsIn, HOW_TO_MATCH, type Hit } from './hits';

/** A pattern that matches this many different lines needs narrowing, not paging. */
const MOST_HITS = 5000;
const HITS_A_PAGE = 30;
const MOST_PLACES = 4;

export interface Showing {
  context?: number | null;
  cursor?: string | null;
}

interface Folded {
  hit: Hit;
  times: number;
  places: Set<string>;
}

export async function searchRun(run: Run, pattern: RE2JS, asked: Showing, room: number): Promise<Reply> {
  const byLine = new Map<string, Folded>();
  let count = 0;
  for await (const hit of hitsIn(run, pattern, paceUntil())) {
    const same = byLine.get(hit.line) ?? { hit, times: 0, places: new Set<string>() };
    byLine.set(hit.line, same);
    same.times += 1;
    same.places.add(hit.place);
    count += 1;
    if (byLine.size === MOST_HITS) break;
  }
  if (count === 0) return { note: `No match. ${HOW_TO_MATCH}` };

  const from = offsetOf(asked.cursor, byLine.size);
  const next = [...byLine.values()].slice(from, from + HITS_A_PAGE);
  const data = leading(
    next.map((same) => sectionOf(same.hit, asked, room, repeatsOf(same))),
    sizeOf,
    room,
  );
  const more = byLine.size - from - data.length;
  const notes = [
    `${plural(count, 'matching line')}${count > byLine.size ? `, ${formatCount(byLine.size)} different` : ''}.`,
    byLine.size === MOST_HITS && 'The search stopped there: narrow the pattern.',
    next.slice(0, data.length).some(({ hit }) => !hit.quotable) &&
      'Only the text of a span or an artifact can be quoted in a diagnosis.',
    more > 0 && 'Steps come before artifacts, and "within" keeps to one of either.',
    more > 0 && `${formatCount(more)} more. ${goOn('search', from + data.length)}`,
  ];
  return { data, note: notes.filter(Boolean).join(' ') };
}

/** The first few places of a repeated line, and the last, which is often the one that counts. */
function repeatsOf({ times, places }: Folded): string {
  if (times === 1) return '';
  const others = [...places].slice(1);
  const listed =
    others.length > MOST_PLACES ? [...others.slice(0, MOST_PLACES - 1), '…', others.at(-1)] : others;
  return `; ${formatCount(times)} times${listed.length > 0 ? `, also in ${listed.join(', ')}` : ''}`;
}

export function sectionOf(hit: Hit, { context }: Showing, room: number, repeats = ''): Section {
  const heading = `${hit.place} (${hit.part}${cut(repeats, 500)})`;
  const text = hit.around(context ?? 0);
  return { heading, text: sizeOf({ heading, text }) <= room ? text : hit.line };
}
