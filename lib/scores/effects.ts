import { greatest, group, intersection, sum } from 'd3-array';
import { fitAdditive, type Factor } from './additive-fit';
import type { Cell } from './cells';
import type { Configuration } from './names';
import type { Estimate } from './interval';
import { average } from './task-means';

export interface Effect {
  level: string | null;
  /** Against the reference; null where the grid cannot separate it from the other factor or from the tasks. */
  estimate: Estimate | null;
}

export interface Effects {
  reference: Configuration;
  /** Largest first, without the reference. */
  harness: Effect[];
  model: Effect[];
  /** The fewest new cells that would link every harness and model to the rest of the grid. */
  cellsToRun: Configuration[];
}

/** The harness that met the most models, and of those the lowest scoring, which is usually the barest. */
export function defaultBaseline(cells: readonly Cell[]): string | null {
  return mostConnected(cells, 'harness');
}

/** `cells` must not be empty. */
export function estimateEffects(cells: readonly Cell[], baseline: string | null): Effects {
  const islands = linkedGroups(cells);
  const home = islands.find((island) => island.some((cell) => cell.harness === baseline)) ?? cells;
  const reference = { harness: baseline, model: mostConnected(home, 'model') };
  const fit = fitAdditive(cells);
  const effectsOf = (factor: Factor): Effect[] =>
    [...new Set(cells.map((cell) => cell[factor]))]
      .filter((level) => level !== reference[factor])
      .map((level) => ({ level, estimate: fit.contrast(factor, level, reference[factor]) }))
      .sort((a, b) => (b.estimate?.value ?? -9) - (a.estimate?.value ?? -9));
  return {
    reference,
    harness: effectsOf('harness'),
    model: effectsOf('model'),
    cellsToRun: islands.filter((island) => island !== home).map((island) => bridge(reference, island)),
  };
}

/** The keys of the tasks that each of these harnesses, or models, ran. */
export function tasksSharedBy(
  cells: readonly Cell[],
  factor: Factor,
  levels: readonly (string | null)[],
): Set<string> {
  const tasksOf = (level: string | null): string[] =>
    cells.flatMap((cell) => (cell[factor] === level ? [...cell.means.keys()] : []));
  return intersection(...levels.map(tasksOf));
}

/** A cell that joins an island to the reference. It can only be run where both of its names are known. */
function bridge(reference: Configuration, island: readonly Cell[]): Configuration {
  const model = mostConnected(island, 'model');
  return model !== null && reference.harness !== null
    ? { harness: reference.harness, model }
    : { harness: mostConnected(island, 'harness'), model: reference.model };
}

function mostConnected(cells: readonly Cell[], factor: Factor): string | null {
  const runs = (own: readonly Cell[]): number => sum(own, (cell) => cell.runs.length);
  const score = (own: readonly Cell[]): number => average(own, (cell) => cell.raw.value);
  const levels = group(cells, (cell) => cell[factor]);
  const best = greatest(
    levels,
    ([, a], [, b]) => a.length - b.length || score(b) - score(a) || runs(a) - runs(b),
  );
  return best?.[0] ?? null;
}

/** The cells in groups, where a shared harness or model links two cells. */
export function linkedGroups(cells: readonly Cell[]): Cell[][] {
  const byHarness = group(cells, (cell) => cell.harness);
  const byModel = group(cells, (cell) => cell.model);
  const groups: Cell[][] = [];
  for (const first of cells) {
    if (!byHarness.has(first.harness)) continue;
    const linked = new Set([first]);
    for (const { harness, model } of linked) {
      for (const cell of byHarness.get(harness) ?? []) linked.add(cell);
      for (const cell of byModel.get(model) ?? []) linked.add(cell);
      byHarness.delete(harness);
      byModel.delete(model);
    }
    groups.push([...linked]);
  }
  return groups;
}
