// Shows a long run of sections a page at a time. One offset, in characters, says where a page starts.
import { z } from 'zod';
import { excerpt } from '@/lib/trace/quote';
import { cut } from './elastic';
import { sizeOf, type Reply, type Section } from './reply';
import { shownText } from './shown-text';
import { Refusal } from './tool';

const LONGEST_HEADING = 700;
/** A section that would show less than this starts on the next page. */
const SHORTEST_START = 200;

export const offsetInput = z
  .number()
  .int()
  .min(0)
  .nullish()
  .describe('Where to go on, as the last reply said');

/** The page that starts at `offset`. Each section's end counts as a character, so that an empty one has a place. */
export function paged(sections: Iterable<Section>, offset: number, room: number): Reply {
  const data: Section[] = [];
  let [reached, left] = [0, room];
  const upTo = (next: number): Reply => ({
    data,
    note: `There is more. Call again with the same arguments and "offset": ${next}.`,
  });
  for (const section of sections) {
    const whole = shownText(section.text);
    const start = reached;
    reached += whole.length + 1;
    if (reached <= offset) continue;
    const from = excerpt(whole, Math.max(0, offset - start)).length;
    const heading = cut(section.heading, LONGEST_HEADING) + (from > 0 ? `, from character ${from}` : '');
    const space = left - sizeOf({ heading, text: '' });
    if (space < Math.min(SHORTEST_START, whole.length - from)) return upTo(start);
    const text = fitting(whole.slice(from), space);
    data.push({ heading, text });
    if (from + text.length < whole.length) return upTo(start + from + text.length);
    left = space - text.length;
  }
  if (data.length === 0)
    throw new Refusal(`The offset is past the end, which is at ${Math.max(0, reached - 1)}.`);
  return { data };
}

/** Ends with a whole line where that wastes little. */
function fitting(text: string, space: number): string {
  if (text.length <= space) return text;
  const start = excerpt(text, space);
  const lineEnd = start.lastIndexOf('\n') + 1;
  return lineEnd > space * 0.9 ? start.slice(0, lineEnd) : start;
}
