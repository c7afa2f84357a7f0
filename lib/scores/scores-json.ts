// What `faultline scores --json` prints. Outside programs rely on it: add to it, and never rename or remove.
import { group } from 'd3-array';
import { buildBoard, type Board } from './board';
import { estimateEffects } from './effects';
import { usualTrials } from './figures/performance';
import { harnessGaps } from './gaps';
import { configurationKey } from './names';
import { passAtK } from './pass-at-k';
import { harnessReliability } from './reliability';
import type { ScoredRun } from './scored-run';
import { rankCells } from './standings';
import { agentRuns } from './trial-runs';
import { varianceShares } from './variance';

export function scoresJson(runs: readonly ScoredRun[], baseline?: string): object {
  const all = buildBoard(runs, { scope: 'all', baseline });
  const bySuite = group(runs, (run) => run.suite);
  const { cells, ...figures } = boardJson(all);
  return {
    cells: [...cells, ...unscoredCells(agentRuns(runs))],
    ...figures,
    floors: all.floors.map(({ harness, raw }) => ({ harness, raw })),
    probes: all.card,
    suites: all.suites.map(({ suite }) => ({
      suite,
      ...boardJson(buildBoard(bySuite.get(suite) ?? [], { baseline })),
    })),
  };
}

function boardJson({
  cells,
  attempts,
  baseline,
  totals,
  warnings,
}: Board): { cells: object[] } & Record<string, unknown> {
  return {
    cells: rankCells(cells).map(({ cell, standing }) => {
      const { runs: own, means, weights, raw, harness, model, ...counts } = cell;
      const { tasks, ...estimate } = raw;
      const suites = [...new Set(own.map((run) => run.suite))];
      return {
        harness,
        model,
        runs: own.length,
        tasks,
        raw: estimate,
        ...counts,
        passAtK: passAtK(means, usualTrials(cell)),
        standing,
        suites,
      };
    }),
    reliability: harnessReliability(attempts),
    gaps: harnessGaps(cells, baseline).map(({ cell: { harness, model }, difference }) => ({
      baseline,
      harness,
      model,
      ...difference,
    })),
    effects: cells.length > 0 ? estimateEffects(cells, baseline) : null,
    variance: varianceShares(cells),
    totals,
    warnings,
  };
}

/** Configurations with only runs of unknown outcome: they are counted, and have no score. */
function unscoredCells(runs: readonly ScoredRun[]): object[] {
  return [...group(runs, configurationKey).values()]
    .filter((own) => own.every((run) => run.outcome === 'unknown'))
    .map((own) => ({
      harness: own[0]?.harness,
      model: own[0]?.model,
      runs: 0,
      tasks: 0,
      raw: { value: null, low: null, high: null, error: null },
      unknown: own.length,
    }));
}
