// Text that can be shown at any length, so that a reply's room goes to where it is needed.
import { sum } from 'd3-array';
import { excerpt } from '@/lib/trace/quote';
import { shownText } from './shown-text';

export interface Elastic {
  /** Its length when nothing is cut. */
  size: number;
  /** With less room than this it says nothing of use. */
  least: number;
  /** Its claim on spare room, beside its neighbours. */
  weight: number;
  /** Never longer than `room`. */
  within(room: number): string;
}

export interface Cutting {
  weight?: number;
  least?: number;
  /** It takes no more than this, however much room is spare. */
  most?: number;
  /** The share of a cut text that comes from its start. The rest is its end. */
  head?: number;
  /** Whether line breaks are shown as `LINE_BREAK`. */
  inline?: boolean;
}

export const LINE_BREAK = '⏎';

/** A shorter end says less than the same characters add to the start. */
const SHORTEST_END = 24;

/** An image or a key in base64, which nobody reads. */
const ENCODED = /[A-Za-z0-9+/]{200,}/g;
const ENCODED_KEPT = 40;

/** At most `room` characters, with a mark that says how many are left out. */
export function cut(text: string, room: number, head = 1): string {
  if (text.length <= room) return text;
  const kept = room - `[…${text.length}…]`.length;
  if (kept <= 0) return room > 0 ? '…' : '';
  const wanted = Math.floor(kept * (1 - head));
  const end = text.slice(excerpt(text, text.length - wanted + 1).length);
  const tail = wanted < SHORTEST_END && head >= 0.5 ? '' : end;
  const start = head === 0 ? '' : excerpt(text, Math.max(0, kept - tail.length));
  return `${start}[…${text.length - start.length - tail.length}…]${tail}`;
}

/** A text after its label, which is cut last. A blank text takes no room, and nor does its label. */
export function elastic(label: string, source: string | null | undefined, cutting: Cutting = {}): Elastic {
  const { weight = 1, least = 60, most = Infinity, head = 0.7, inline = false } = cutting;
  const shown = shownText(source ?? '')
    .replace(ENCODED, (run) => cut(run, ENCODED_KEPT))
    .replace(/^\n+/, '')
    .trimEnd();
  const text = inline ? shown.trimStart().replace(/\n+/g, LINE_BREAK) : shown;
  const size = text === '' ? 0 : label.length + Math.min(most, text.length);
  return {
    size,
    least: size <= label.length + least + SHORTEST_END ? size : label.length + least,
    weight,
    within: (room) =>
      excerpt(label + cut(text, Math.min(size, room) - label.length, head), Math.min(size, room)),
  };
}

/** A line of names and figures, which is shown whole if it is of any ordinary length. */
export const fixed = (text: string | null | undefined | false): Elastic =>
  elastic('', text || '', { least: 400, most: 400, head: 1, inline: true });

/** Each gets its least. The rest goes by weight, and what one does not need goes to the others. */
export function share(parts: readonly Omit<Elastic, 'within'>[], room: number): number[] {
  const leasts = sum(parts, ({ least }) => least);
  if (leasts > room) return parts.map(({ least }) => Math.floor((least * Math.max(0, room)) / leasts));
  const rooms = parts.map(({ least }) => least);
  let [spare, weights] = [room - leasts, sum(parts, ({ weight }) => weight)];
  const need = ({ size, least, weight }: Omit<Elastic, 'within'>): number => (size - least) / weight;
  for (const [index, { size, least, weight }] of [...parts.entries()].sort(
    ([, a], [, b]) => need(a) - need(b),
  )) {
    const more = Math.min(size - least, spare, Math.floor((spare * weight) / weights + 1e-6));
    rooms[index] = least + more;
    spare -= more;
    weights -= weight;
  }
  return rooms;
}

const leftOff = (count: number): string => `[…${count} more…]`;

/** The parts in order. Where the room does not hold them all, the last are left off. */
export function joined(all: readonly Elastic[], { separator = '\n', weight = 1 } = {}): Elastic {
  const parts = all.filter(({ size }) => size > 0);
  const total = (some: readonly Elastic[], of: 'size' | 'least'): number =>
    sum(some, (part) => part[of]) + separator.length * Math.max(0, some.length - 1);
  const least = total(parts, 'least');
  return {
    size: total(parts, 'size'),
    least,
    weight,
    within(room) {
      let left = least <= room ? room : room - separator.length - leftOff(parts.length).length;
      const limit = left;
      const over = parts.findIndex((part, index) => (left -= part.least + (index && separator.length)) < 0);
      const kept = over === -1 ? parts : parts.slice(0, Math.max(1, over));
      const rooms = share(kept, limit - separator.length * (kept.length - 1));
      const texts = kept.map((part, index) => part.within(rooms[index] ?? 0));
      if (kept.length < parts.length) texts.push(leftOff(parts.length - kept.length));
      return excerpt(texts.join(separator), room);
    },
  };
}
