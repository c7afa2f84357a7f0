import { greatest, group, min, rollup } from 'd3-array';
import type { Board } from './board';
import type { Cell } from './cells';
import { runsByDay } from './days';
import type { Estimate } from './interval';
import { pairedDifference, type Difference } from './paired';
import { narrow, ofCell, type RunSet } from './run-set';
import { estimateScore, taskMeans, type TaskMeans } from './task-means';

/** A year has 66,000 pairs of days, so a quick measure picks the few that get an interval. */
const SHORT_LIST = 5;

export interface TrendPoint extends RunSet {
  /** The day, or the harness's version. */
  label: string;
  /** When its first run started. */
  time: number | null;
  means: TaskMeans;
  score: Estimate;
}

/** A later point less an earlier one, on the tasks that they share. */
export interface Change {
  from: TrendPoint;
  to: TrendPoint;
  difference: Difference;
}

export interface Trend {
  cell: Cell;
  points: TrendPoint[];
  /** How many pairs of its points share a task. */
  pairs: number;
  /** The clearest of each, between any two points. */
  fall: Change | null;
  rise: Change | null;
}

export function trendOverTime(board: Board, cell: Cell): Trend {
  return trendOf(cell, runsByDay(ofCell(board, cell)));
}

export function trendOverVersions(board: Board, cell: Cell): Trend {
  const versions = [...group(cell.runs, (run) => run.harnessVersion)];
  const all = ofCell(board, cell);
  return trendOf(
    cell,
    new Map(
      versions.flatMap(([version, runs]) =>
        version ? [[version, narrow(all, { version: [version] }, runs)]] : [],
      ),
    ),
  );
}

/** How far a change lies beyond its own uncertainty, so that a swing on two tasks does not lead. */
export function clarity({ difference: { value, low, high } }: Change): number {
  return Math.abs(value) / (high - low);
}

/** Numbered versions go by their numbers, and others, such as commits, by when they first ran. */
function inOrder(points: TrendPoint[]): TrendPoint[] {
  const numbered = points.every(({ label }) => /^v?\d+(?:[.-]|$)/.test(label));
  const byLabel = (a: TrendPoint, b: TrendPoint): number =>
    a.label.localeCompare(b.label, 'en', { numeric: true });
  return points.sort((a, b) => (numbered ? 0 : (a.time ?? 0) - (b.time ?? 0)) || byLabel(a, b));
}

function trendOf(cell: Cell, sets: Map<string, RunSet>): Trend {
  const points = inOrder(
    [...sets].flatMap(([label, set]) => {
      const means = taskMeans(set.runs);
      const score = estimateScore([...means.values()]);
      return score
        ? [{ ...set, label, time: min(set.runs, (run) => run.startedAt) ?? null, means, score }]
        : [];
    }),
  );
  let pairs = 0;
  const [falls, rises]: [Pair[], Pair[]] = [[], []];
  for (const pair of pairsOf(points)) {
    pairs++;
    if (pair.lean !== 0) shortList(pair.lean < 0 ? falls : rises, pair);
  }
  const changes = [...falls, ...rises].flatMap(({ from, to }) => {
    const difference = pairedDifference(from.means, to.means);
    return difference ? [{ from, to, difference }] : [];
  });
  const clearest = (sign: number): Change | null =>
    greatest(
      changes.filter(({ difference }) => sign * difference.value > 1e-9),
      clarity,
    ) ?? null;
  return { cell, points, pairs, fall: clearest(-1), rise: clearest(1) };
}

interface Pair extends Omit<Change, 'difference'> {
  /** The sum of the tasks' changes over their spread, much as in a sign test. */
  lean: number;
  /** How many steps lie between the two. */
  steps: number;
}

/** Each two points that share a task. */
function* pairsOf(points: readonly TrendPoint[]): Generator<Pair> {
  const visits = rollup(
    points.flatMap(({ means }, index) => [...means].map(([task, { mean }]) => ({ task, index, mean }))),
    (own) => own.reverse(),
    ({ task }) => task,
  );
  for (const [start, from] of points.entries()) {
    const sums = new Map<number, { total: number; squares: number }>();
    for (const [task, { mean }] of from.means) {
      for (const later of visits.get(task) ?? []) {
        if (later.index <= start) break;
        const sum = sums.get(later.index) ?? { total: 0, squares: 0 };
        sum.total += later.mean - mean;
        sum.squares += (later.mean - mean) ** 2;
        sums.set(later.index, sum);
      }
    }
    for (const [end, { total, squares }] of sums)
      yield { from, to: points[end] as TrendPoint, lean: total / Math.sqrt(squares + 1), steps: end - start };
  }
}

/** Of equal changes, that between the nearest points says best when it happened. */
function shortList(list: Pair[], pair: Pair): void {
  list.unshift(pair);
  list.sort((a, b) => Math.abs(b.lean) - Math.abs(a.lean) || a.steps - b.steps).splice(SHORT_LIST);
}
