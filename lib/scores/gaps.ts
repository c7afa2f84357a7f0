import { greatest, group } from 'd3-array';
import type { Cell } from './cells';
import type { Estimate } from './interval';
import { pairedDifference, type Difference } from './paired';
import { average, estimateDifference } from './task-means';

export const TIERS = ['weak', 'middling', 'strong'] as const;
export type Tier = (typeof TIERS)[number];

/** One model under another harness, less the same model under the baseline, on shared tasks. */
export interface Gap {
  baseline: Cell;
  cell: Cell;
  difference: Difference;
}

export interface TieredGap {
  harness: string | null;
  tiers: { tier: Tier; models: (string | null)[]; members: Gap[]; gap: Estimate }[];
  /** The tier that gains more than both others beyond chance; null where none does. */
  helpsMost: Tier | null;
}

export function harnessGaps(cells: readonly Cell[], baseline: string | null): Gap[] {
  const baselines = new Map(
    cells.filter((cell) => cell.harness === baseline).map((cell) => [cell.model, cell]),
  );
  return cells.flatMap((cell) => {
    const from = baselines.get(cell.model);
    const difference = from && from !== cell && pairedDifference(from.means, cell.means);
    return from && difference ? [{ baseline: from, cell, difference }] : [];
  });
}

/** Each model's gap to its best other harness, largest first. */
export function bestGaps(gaps: readonly Gap[]): Gap[] {
  return [...group(gaps, (gap) => gap.cell.model).values()]
    .flatMap((own) => greatest(own, (gap) => gap.difference.value) ?? [])
    .sort((a, b) => b.difference.value - a.difference.value);
}

/** For each harness that shares at least one model a tier with the baseline. */
export function gapsByTier(gaps: readonly Gap[]): TieredGap[] {
  return [...group(gaps, (gap) => gap.cell.harness)]
    .filter(([, own]) => own.length >= TIERS.length)
    .map(([harness, own]) => tieredGap(harness, own));
}

type Gains = Map<string, { suite: string | null; mean: number }>;

function tieredGap(harness: string | null, gaps: readonly Gap[]): TieredGap {
  // Ranking by the baseline alone would make its unlucky models look both weak and helped.
  const strength = ({ difference }: Gap): number => difference.from + difference.to;
  const ranked = gaps.toSorted((a, b) => strength(a) - strength(b));
  const edge = (index: number): number => Math.round((index * ranked.length) / TIERS.length);
  const thirds = TIERS.map((tier, index) => {
    const members = ranked.slice(edge(index), edge(index + 1));
    return { tier, members, models: members.map((gap) => gap.cell.model), gains: gainsByTask(members) };
  });
  const leader = thirds.find((third) =>
    thirds.every((other) => other === third || exceeds(third.gains, other.gains)),
  );
  return {
    harness,
    tiers: thirds.flatMap(({ gains, ...third }) => {
      const gap = estimateDifference([...gains.values()]);
      return gap ? [{ ...third, gap }] : [];
    }),
    helpsMost: leader?.tier ?? null,
  };
}

/** Each task's gap, averaged over the models. */
function gainsByTask(gaps: readonly Gap[]): Gains {
  const changes = gaps.flatMap(({ baseline, cell }) =>
    [...cell.means].flatMap(([task, { suite, mean }]) => {
      const from = baseline.means.get(task);
      return from ? [{ task, suite, change: mean - from.mean }] : [];
    }),
  );
  return new Map(
    [...group(changes, ({ task }) => task)].map(([task, own]) => [
      task,
      { suite: own[0]?.suite ?? null, mean: average(own, ({ change }) => change) },
    ]),
  );
}

function exceeds(gains: Gains, others: Gains): boolean {
  // Halved, to bring a difference of two differences within −1 to 1.
  const lead = [...gains].flatMap(([task, { suite, mean }]) => {
    const other = others.get(task);
    return other ? [{ suite, mean: (mean - other.mean) / 2 }] : [];
  });
  return (estimateDifference(lead)?.low ?? 0) > 0;
}
