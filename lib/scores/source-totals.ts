// The figure that a runner gives for a job, beside Faultline's for the same runs, and why the two differ.
import { greatest, group } from 'd3-array';
import type { RunFilter } from '@/lib/review/run-filter';
import type { ReportedTotal } from '@/lib/trace/run';
import { formatCount, plural } from '@/lib/words/figures';
import { formatScore, passCondition } from '@/lib/words/grading';
import { percent } from './figures/wording';
import { configurationKey, configurationName, pairKey } from './names';
import type { ScoredRun } from './scored-run';
import { average, hasOutcome, meanScore, points } from './task-means';

/** Half of the last digit that is shown. */
const SAME_WITHIN = 0.0005;

export interface SourceTotal {
  job: string | null;
  /** The job's name, with its configuration where it has only one. */
  name: string;
  /** Selects its runs in the runs table. */
  filter: RunFilter;
  reported: Omit<ReportedTotal, 'reason'>;
  /** The raw score of the job's runs, and how many have an outcome. It is a pass rate without partial credit. */
  ours: { metric: 'pass rate' | 'mean score'; value: number | null; runs: number };
  differs: boolean;
  /** Sentences. There is at least one where the two differ. */
  reasons: string[];
}

type Reporting = ScoredRun & { reported: ReportedTotal };

export function sourceTotals(runs: readonly ScoredRun[]): SourceTotal[] {
  if (!runs.some(({ reported }) => reported)) return [];
  const batches = group(runs, (run) => pairKey(pairKey(run.job, run.suite), configurationKey(run)));
  const reporting = [...batches.values()]
    .flatMap(withLastTotal)
    .filter((run): run is Reporting => Boolean(run.reported));
  const jobs = group(reporting, ({ job, reported: { by, metric, value, runs } }) =>
    JSON.stringify([job, by, metric, value, runs]),
  );
  return [...jobs.values()]
    .flatMap(partLookalikes)
    .map(compare)
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/**
 * Runs that were uploaded while their job ran carry its total so far, or none. The total of most runs is then the job's.
 * Two figures for one count, or more grades than it counted, show two jobs of one name instead.
 */
function withLastTotal(runs: ScoredRun[]): ScoredRun[] {
  const totals = runs.flatMap(({ reported }) => reported ?? []);
  const last = greatest(totals, (total) => total.runs ?? 0);
  const graded = runs.filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
  if (!last || runs[0]?.job === null || graded.length > (last.runs ?? 0)) return runs;
  if (totals.some((total) => total.runs === last.runs && total.value !== last.value)) return runs;
  return runs.map((run) => ({ ...run, reported: last }));
}

/** Where each configuration alone has all the runs that were counted, each has a total, and they happen to be equal. */
function partLookalikes(runs: Reporting[]): Reporting[][] {
  const counted = runs[0]?.reported.runs ?? Infinity;
  const parts = [...group(runs, configurationKey).values()];
  return parts.every((part) => part.length >= counted) ? parts : [runs];
}

function compare(runs: Reporting[]): SourceTotal {
  const first = runs[0] as Reporting;
  const { reason, ...reported } = first.reported;
  const scored = runs.filter(hasOutcome);
  const value = meanScore(scored);
  const differs = value === null || !isSame(value, reported.value);
  const known = differs ? [...new Set(reasonsOf(runs, reported))] : [];
  const single = new Set(runs.map(configurationKey)).size === 1;
  const isPassRate = scored.length > 0 && scored.every((run) => points(run) === passOf(run));
  return {
    job: first.job,
    name: [first.job, single && configurationName(first)].filter(Boolean).join(', ') || 'Unnamed job',
    filter: Object.fromEntries(
      (['job', 'suite', 'harness', 'model'] as const).map((name) => [
        name,
        [...new Set(runs.map((run) => run[name] ?? ''))],
      ]),
    ),
    reported,
    ours: { metric: isPassRate ? 'pass rate' : 'mean score', value, runs: scored.length },
    differs,
    reasons: differs && known.length === 0 ? ['No reason for the difference is known.'] : known,
  };
}

const isSame = (a: number | null, b: number): boolean => a !== null && Math.abs(a - b) < SAME_WITHIN;
const isShare = (value: number): boolean => value >= 0 && value <= 1;
const passOf = (run: ScoredRun): number => (run.outcome === 'passed' ? 1 : 0);

function reasonsOf(runs: Reporting[], { by, value, runs: counted }: SourceTotal['reported']): string[] {
  const unknown = runs.filter((run) => !hasOutcome(run)).length;
  const stated = [
    ...runs.map(({ reported }) => reported.reason),
    counted !== null &&
      counted > runs.length &&
      `Only ${formatCount(runs.length)} of the ${plural(counted, 'run')} that ${by} counted ${runs.length === 1 ? 'is' : 'are'} here.`,
    ...runs.map(
      ({ grading }) =>
        grading && `Faultline gives the share of runs in which ${passCondition(grading)}, as was chosen.`,
    ),
    !isShare(value) && `${by}’s figure is on its own scale, and is no share of full marks.`,
    unknown > 0 && `Faultline leaves out ${plural(unknown, 'run')} of unknown outcome.`,
  ].filter((reason) => typeof reason === 'string');
  if (stated.length > 0) return stated;
  const fewer = counted !== null && counted < runs.length;
  const found =
    recount(runs, value) ??
    (fewer && `${by} counted ${formatCount(counted)} of the ${runs.length} runs here.`);
  return found ? [found] : [];
}

/** Another way to count the same runs that gives the runner's figure. */
function recount(runs: readonly ScoredRun[], value: number): string | undefined {
  const graded = runs.filter((run) => run.outcome !== 'errored');
  const ways: [number | null, string][] = [
    [
      meanScore(graded),
      `Faultline counts ${plural(runs.length - graded.length, 'run')} never graded as 0. Of the graded runs alone, the figures agree.`,
    ],
    [meanScore(runs, passOf), 'Faultline gives partial credit. Counting only passes, the figures agree.'],
    [
      average(runs, points),
      'Faultline counts each task once, however many trials it has. Counting each run once, the figures agree.',
    ],
  ];
  return ways.find(([figure]) => isSame(figure, value))?.[1];
}

/** Each figure by its own name, since the two need not measure one thing. */
export function totalFigures({ reported, ours }: SourceTotal): { theirs: string; ours: string } {
  const over = (runs: number | null): string => (runs === null ? '' : `, ${plural(runs, 'run')}`);
  // Beside no score of ours, nothing shows that a figure within 0–1 is a share.
  const asShare = isShare(reported.value) && ours.value !== null;
  return {
    theirs: `${asShare ? percent(reported.value) : formatScore(reported.value)} (${reported.metric}${over(reported.runs)})`,
    ours: ours.value === null ? 'no score' : `${percent(ours.value)} (${ours.metric}${over(ours.runs)})`,
  };
}

export function totalText(total: SourceTotal): string {
  const { theirs, ours } = totalFigures(total);
  return `${total.name}: ${total.reported.by} reports ${theirs}, and Faultline ${ours}. ${total.reasons.join(' ')}`;
}
