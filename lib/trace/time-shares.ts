// Gives each moment of a run to one span, or to parallel work, so that the shares add up to the run's time.
import type { RunOutline, SpanOutline } from './outline';
import { durationOf } from './span';
import type { SpanTree } from './tree';

type Period = Pick<RunOutline, 'startedAt' | 'endedAt'>;

export interface TimeShares<Key> {
  /** How long each key was the only one at work. */
  alone: Map<Key, number>;
  /** How long each key had a call running beside another call. */
  beside: Map<Key, number>;
  /** How long several calls ran at once. */
  parallelMs: number;
}

/** A span that lies wholly outside its run was timed by another clock, and says nothing of the run's time. */
export function isTimedWithin(run: Period, span: Period): boolean {
  if (durationOf(span) === null) return false;
  if (durationOf(run) === null) return true;
  return (span.endedAt ?? 0) >= (run.startedAt ?? 0) && (span.startedAt ?? 0) <= (run.endedAt ?? 0);
}

/** A delegation only waits for the agent that it started, whose spans need not hang below it. */
const isCall = ({ kind, role }: SpanOutline): boolean =>
  kind === 'llm' || kind === 'memory' || (kind === 'tool' && role !== 'delegation');

/**
 * A call has the time in which no call below it runs. Any other span, such as an agent or an HTTP request, has only the
 * time in which no call runs at all: producers often link it to the wrong parent, or to none.
 */
export function shareTime<Key>(
  run: Period,
  tree: SpanTree<SpanOutline>,
  keys: readonly Key[],
): TimeShares<Key> {
  const shares: TimeShares<Key> = { alone: new Map(), beside: new Map(), parallelMs: 0 };
  const calls = new RunningCalls(tree, keys);
  const others: number[] = [];
  let reached = 0;
  for (const { time, index, starts, call } of edgesOf(run, tree)) {
    const elapsed = time - reached;
    reached = time;
    if (elapsed > 0) {
      const innermost = others.at(-1);
      if (calls.count > 1) shares.parallelMs += elapsed;
      for (const key of calls.byKey.keys())
        increase(calls.count > 1 ? shares.beside : shares.alone, key, elapsed);
      if (calls.count === 0 && innermost !== undefined)
        increase(shares.alone, keys[innermost] as Key, elapsed);
    }
    if (call) calls.set(index, starts);
    else if (starts) others.splice(placeOf(others, index), 0, index);
    else others.splice(placeOf(others, index), 1);
  }
  return shares;
}

interface Edge {
  time: number;
  index: number;
  starts: boolean;
  call: boolean;
}

/** Every start and end, in order, of the part of each span that lies within the run. */
function edgesOf(run: Period, tree: SpanTree<SpanOutline>): Edge[] {
  const bounds = durationOf(run) === null ? null : run;
  return tree.nodes
    .flatMap(({ span }, index): Edge[] => {
      const from = Math.max(span.startedAt ?? Infinity, bounds?.startedAt ?? -Infinity);
      const to = Math.min(span.endedAt ?? -Infinity, bounds?.endedAt ?? Infinity);
      if (from >= to) return [];
      const call = isCall(span);
      return [
        { time: from, index, starts: true, call },
        { time: to, index, starts: false, call },
      ];
    })
    .sort((a, b) => a.time - b.time);
}

/** Counts the running calls that have no running call below them. */
class RunningCalls<Key> {
  count = 0;
  readonly byKey = new Map<Key, number>();
  /** In the tree's order, so a call with any running call below it has one as its next. */
  private readonly indexes: number[] = [];

  constructor(
    private readonly tree: SpanTree<unknown>,
    private readonly keys: readonly Key[],
  ) {}

  set(index: number, isRunning: boolean): void {
    const place = placeOf(this.indexes, index);
    this.tally(place - 1, -1);
    if (isRunning) {
      this.indexes.splice(place, 0, index);
      this.tally(place, 1);
    } else {
      this.tally(place, -1);
      this.indexes.splice(place, 1);
    }
    this.tally(place - 1, 1);
  }

  private tally(place: number, change: number): void {
    const index = this.indexes[place];
    if (index === undefined) return;
    if ((this.indexes[place + 1] ?? Infinity) < (this.tree.nodes[index]?.end ?? 0)) return;
    const key = this.keys[index] as Key;
    this.count += change;
    if (increase(this.byKey, key, change) === 0) this.byKey.delete(key);
  }
}

function increase<Key>(totals: Map<Key, number>, key: Key, amount: number): number {
  const total = (totals.get(key) ?? 0) + amount;
  totals.set(key, total);
  return total;
}

/** Where a number stands, or would stand, in an ascending list. */
function placeOf(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? Infinity) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
