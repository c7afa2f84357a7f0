import { greatest, group, sum } from 'd3-array';
import { EDGES } from '@/lib/taxonomy/edges';
import { findMode } from '@/lib/taxonomy/modes';
import { isLost, LOST_OUTCOMES } from '@/lib/trace/run';
import { formatCount, plural } from '@/lib/words/figures';
import type { Board } from '../board';
import { narrow, ofAttempts } from '../run-set';
import type { Figure } from './figure';
import { opening } from './opening';
import { retriesNote } from './reliability';
import { lossLegend, lossName, runsCell, withoutPlot } from './wording';

export function edgeFaults(board: Board): Figure {
  const head = { id: 'edges', title: 'Faults by edge', definition: 'Faults by edge' };
  const lost = board.attempts.filter((run) => isLost(run.outcome));
  const byEdge = group(lost, (run) => findMode(run.mode)?.edge);
  const edges = EDGES.flatMap(({ id, name }) => {
    const runs = byEdge.get(id) ?? [];
    const [side] =
      greatest(
        group(runs, (run) => run.side),
        ([, own]) => own.length,
      ) ?? [];
    const mode = [...new Set(runs.map((run) => run.mode))];
    const set = narrow(ofAttempts(board), { outcome: LOST_OUTCOMES, mode }, runs);
    return side
      ? [{ id, name, runs: runs.length, paint: side, title: `${name}: ${plural(runs.length, 'run')}`, set }]
      : [];
  }).sort((a, b) => b.runs - a.runs);
  const [worst] = edges;
  if (!worst)
    return withoutPlot(
      head,
      lost.length > 0 ? 'No failure has a known mode, so none can be placed on an edge.' : 'No run was lost.',
    );
  return {
    ...head,
    finding: `The edge between ${worst.name.toLowerCase()} breaks most often: ${formatCount(worst.runs)} of the ${plural(
      sum(edges, (edge) => edge.runs),
      'failure',
    )} with a known mode.`,
    note: `A line’s width and number are the runs that broke there. Its colour is the side that has most of them to repair.${retriesNote(board)}`,
    plot: {
      kind: 'edges',
      edges: edges.map(({ set, ...edge }) => ({ ...edge, ...opening(set) })),
      legend: [...new Set(edges.map(({ paint }) => paint))].map(lossLegend),
    },
    table: {
      columns: ['Edge', 'Runs', 'Side with most of them'],
      rows: edges.map(({ name, set, paint }) => [name, runsCell(set), lossName(paint)]),
    },
  };
}
