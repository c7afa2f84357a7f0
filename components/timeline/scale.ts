import { durationOf, type Span } from '@/lib/trace/span';

import { childrenOf, rollUp, type SpanTree } from '@/lib/trace/tree';

type Timed = Pick<Span, 'startedAt' | 'endedAt'>;

export type Axis = 'time' | 'steps';

/** A stretch of the axis: milliseconds from the first recorded time, or steps. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Extent extends Stretch {
  /** The source gives it no time, so it stands between its neighbours by step order. */
  placed: boolean;
}

export interface Scale {
  axis: Axis;
  whole: Stretch;
  /** One for each node of the tree. */
  extents: Extent[];
}

/** Each span takes one step, and covers the steps of its descendants. */
export function stepScale(tree: SpanTree<unknown>): Scale {
  const extents = tree.nodes.map(({ end }, index) => ({ from: index, to: end, placed: false }));
  return { axis: 'steps', whole: { from: 0, to: Math.max(1, extents.length) }, extents };
}

/** Null where the source records no passing of time. */
export function timeScale(tree: SpanTree<Timed>): Scale | null {
  const own = tree.nodes.map(({ span }) => recorded(span));
  const covered = rollUp(tree, own, cover);
  const all = covered.reduce(cover, null);
  if (!all || all.to === all.from) return null;

  const whole = { from: 0, to: all.to - all.from };
  const known = tree.nodes.map(({ span }, index): Extent | null => {
    const stretch = durationOf(span) === null ? covered[index] : own[index];
    return stretch ? { from: stretch.from - all.from, to: stretch.to - all.from, placed: false } : null;
  });
  for (let parent = -1; parent < tree.nodes.length; parent++) {
    placeBetweenNeighbours(childrenOf(tree, parent), known, known[parent] ?? whole);
  }
  return { axis: 'time', whole, extents: known.map((extent) => extent ?? { ...whole, placed: true }) };
}

function recorded({ startedAt, endedAt }: Timed): Stretch | null {
  const from = startedAt ?? endedAt;
  return from === null ? null : { from, to: Math.max(from, endedAt ?? from) };
}

function cover(a: Stretch | null, b: Stretch | null): Stretch | null {
  return a && b ? { from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) } : (a ?? b);
}

/** Shares each gap between timed siblings evenly among the untimed ones that stand in it. */
function placeBetweenNeighbours(siblings: number[], extents: (Extent | null)[], within: Stretch): void {
  let waiting: number[] = [];
  let from = within.from;
  const placeUntil = (to: number): void => {
    const start = Math.min(from, to);
    const width = (to - start) / waiting.length;
    waiting.forEach((index, place) => {
      extents[index] = { from: start + place * width, to: start + (place + 1) * width, placed: true };
    });
    waiting = [];
  };
  for (const index of siblings) {
    const extent = extents[index];
    if (!extent) {
      waiting.push(index);
      continue;
    }
    placeUntil(extent.from);
    from = extent.to;
  }
  placeUntil(within.to);
}
