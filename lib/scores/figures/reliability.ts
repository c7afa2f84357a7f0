import { greatest, group, sum } from 'd3-array';
import { EDGES } from '@/lib/taxonomy/edges';
import { findMode } from '@/lib/taxonomy/modes';
import { isLost, LOST_OUTCOMES } from '@/lib/trace/run';
import { formatCount, plural } from '@/lib/words/figures';
import type { Board } from '../board';
import { harnessName } from '../names';
import {
  componentOf,
  HARNESS_COMPONENTS,
  harnessReliability,
  isHarnessFault,
  type Bounds,
  type Reliability,
} from '../reliability';
import { except, narrow, ofAttempts, ofLoss, type RunSet, type Terms } from '../run-set';
import type { BarRow, Figure, Segment } from './figure';
import { opening } from './opening';
import {
  countCell,
  cutNote,
  lossLegend,
  MOST_ROWS,
  percent,
  runsCell,
  shareCell,
  withoutPlot,
} from './wording';

const NO_TRACES =
  'These runs have no traces, so nothing can be said of the harness: upload the full job folders.';

export function boundsText({ low, high }: Bounds): string {
  return percent(low) === percent(high) ? percent(low) : `${(low * 100).toFixed(1)}–${percent(high)}`;
}

const VOIDED: Terms = { outcome: LOST_OUTCOMES, blame: ['environment'] };
const OPEN: Terms = { outcome: LOST_OUTCOMES, blame: ['unexplained', 'undetermined'] };
const FAULTS: Terms = { blame: ['harness'] };

const attemptsUnder = (board: Board, harness: string | null): RunSet =>
  narrow(ofAttempts(board), { harness: [harness] });

/** A share that counts each model equally is no share of all the runs, so the title gives both. */
function partTitle(what: string, set: RunSet, share: number, { runs, models }: Reliability): string {
  const mean = models > 1 ? ` as a mean over ${models} models` : '';
  return `${what} in ${formatCount(set.runs.length)} of ${plural(runs, 'run')}, ${percent(share)}${mean}`;
}

/** The runs that are known to have no harness fault: the low end of the harness's reliability. */
export function soundSegment(board: Board, reliability: Reliability): Segment {
  const set = except(attemptsUnder(board, reliability.harness), FAULTS, OPEN, VOIDED);
  const value = reliability.shares?.sound.low ?? 0;
  const title = `${harnessName(reliability.harness)}: ${partTitle('no harness fault', set, value, reliability)}`;
  return { value, paint: 'passed', title, ...opening(set) };
}

const hasRetries = ({ attempts, runs }: Board): boolean => attempts.length > runs.length;

function retriesNote(board: Board): string {
  const lost = board.attempts.length - board.runs.length;
  return hasRetries(board)
    ? ` ${plural(lost, 'lost attempt counts as a run', 'lost attempts count as runs')} here, though in no score.`
    : '';
}

/** A share of three runs must not look like one of three hundred. */
function counted({ harness, runs }: Pick<Reliability, 'harness' | 'runs'>): string {
  return `${harnessName(harness)} (${plural(runs, 'run')})`;
}

export function reliabilityBars(board: Board): Figure {
  const head = { id: 'reliability', title: 'Harness reliability', definition: 'Harness reliability' };
  const all = harnessReliability(board.attempts);
  const measured = all.flatMap(({ shares, ...rest }) => (shares ? [{ name: counted(rest), ...shares }] : []));
  const [best, worst] = [measured[0], measured.at(-1)];
  if (!best || !worst)
    return withoutPlot(
      head,
      board.attempts.some((run) => run.traced)
        ? 'The environment voided every run that has a trace.'
        : NO_TRACES,
    );
  const finding =
    best === worst
      ? `The reliability of ${best.name} is ${boundsText(best.sound)}, and ${boundsText(best.clean)} of its runs have no harness-side finding at all.`
      : `Reliability goes from ${boundsText(worst.sound)} for ${worst.name} to ${boundsText(best.sound)} for ${best.name}.`;
  return {
    ...head,
    finding,
    note: `The share of runs with no harness-side root. Each model counts equally, and runs that the environment voided are left out. Unexplained and undetermined failures could be the harness’s, so they make a range.${retriesNote(board)}${cutNote(all.length)}`,
    plot: {
      kind: 'bars',
      axis: 'share',
      end: 1,
      legend: [
        { label: 'No harness fault', paint: 'passed' },
        lossLegend('unexplained'),
        lossLegend('undetermined'),
        { label: 'Harness fault', paint: 'harness' },
      ],
      rows: all.slice(0, MOST_ROWS).map((reliability) => reliabilityRow(board, reliability)),
    },
    table: {
      columns: [
        'Harness',
        'Models',
        'Runs',
        'Voided',
        'Harness faults',
        'Unexplained',
        'Undetermined',
        'Reliability, low',
        'Reliability, high',
        'No finding, low',
        'No finding, high',
        'Lost attempts',
      ],
      rows: all.map(({ harness, shares, models }) => {
        const own = attemptsUnder(board, harness);
        return [
          harnessName(harness),
          countCell(models),
          ...[
            except(own, VOIDED),
            narrow(own, VOIDED),
            narrow(own, FAULTS),
            ofLoss(own, 'unexplained'),
            ofLoss(own, 'undetermined'),
          ].map(runsCell),
          ...[shares?.sound.low, shares?.sound.high, shares?.clean.low, shares?.clean.high].map((share) =>
            shareCell(share),
          ),
          runsCell(narrow(own, { flag: ['retried'] })),
        ];
      }),
    },
  };
}

function reliabilityRow(board: Board, reliability: Reliability): BarRow {
  const { harness, shares } = reliability;
  const label = counted(reliability);
  if (!shares) return { label, text: 'No traces', segments: [] };
  const { low, high } = shares.sound;
  const own = attemptsUnder(board, harness);
  const segment = (value: number, paint: Segment['paint'], what: string, set: RunSet): Segment => ({
    value,
    paint,
    title: `${harnessName(harness)}: ${partTitle(what, set, value, reliability)}`,
    ...opening(set),
  });
  const segments = [
    soundSegment(board, reliability),
    segment(shares.unexplained, 'unexplained', 'an unexplained failure', ofLoss(own, 'unexplained')),
    segment(
      high - low - shares.unexplained,
      'undetermined',
      'an undetermined failure',
      ofLoss(own, 'undetermined'),
    ),
    segment(1 - high, 'harness', 'a harness fault', narrow(own, FAULTS)),
  ];
  return { label, text: boundsText(shares.sound), segments: segments.filter(({ value }) => value > 1e-9) };
}

export function componentFaults(board: Board): Figure {
  const head = { id: 'components', title: 'Harness faults by component', definition: 'Harness reliability' };
  const faults = group(
    board.attempts.filter(isHarnessFault),
    (run) => run.harness,
    (run) => componentOf(run.mode),
  );
  const measured = harnessReliability(board.attempts).flatMap(({ harness, shares }) =>
    shares ? [{ harness, shares }] : [],
  );
  const parts = measured.flatMap(({ harness, shares }) =>
    HARNESS_COMPONENTS.map((component) => {
      const runs = faults.get(harness)?.get(component) ?? [];
      const mode = [...new Set(runs.map((run) => run.mode))];
      const set = narrow(ofAttempts(board), { harness: [harness], ...FAULTS, mode }, runs);
      return {
        name: harnessName(harness),
        component,
        share: shares.components[component],
        runs: runs.length,
        set,
      };
    }),
  );
  const faulty = parts.filter(({ runs }) => runs > 0).sort((a, b) => b.share - a.share);
  const [worst] = faulty;
  if (!worst)
    return withoutPlot(head, measured.length > 0 ? 'No failure has its root in a harness.' : NO_TRACES);
  return {
    ...head,
    finding: `The weakest component is ${worst.name}’s ${worst.component}, the root of failure in ${percent(worst.share)} of its runs.`,
    note: `Set-up, loop, tools, context and memory; those with no fault are in the table only.${retriesNote(board)}${cutNote(faulty.length)}`,
    plot: {
      kind: 'bars',
      axis: 'share',
      rows: faulty.slice(0, MOST_ROWS).map(({ name, component, share, runs, set }) => ({
        label: `${name} · ${component}`,
        text: percent(share),
        segments: [
          {
            value: share,
            paint: 'harness',
            title: `${name}, ${component}: ${plural(runs, 'run')}`,
            ...opening(set),
          },
        ],
      })),
    },
    table: {
      columns: ['Harness', 'Component', 'Runs', 'Share of runs'],
      rows: parts
        .filter(({ component, runs }) => runs > 0 || component !== 'unspecified')
        .map(({ name, component, share, set }) => [name, component, runsCell(set), shareCell(share)]),
    },
  };
}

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
      columns: ['Edge', 'Runs'],
      rows: edges.map(({ name, set }) => [name, runsCell(set)]),
    },
  };
}
