import { fsum, group } from 'd3-array';
import { differenceInterval, scoreInterval, type Estimate, type Sample } from './interval';
import { pairKey } from './names';
import type { ScoredRun } from './scored-run';

/** A task that flips shows the variation of two scores, so it counts for more than one. Chosen by simulation. */
const FLIP_EVIDENCE = 1.6;

/** One task's mean over its trials. */
export interface TaskMean {
  suite: string | null;
  task: string | null;
  mean: number;
  runs: ScoredRun[];
}

/** Keyed by `taskKey`. */
export type TaskMeans = Map<string, TaskMean>;

export type Measure = (run: ScoredRun) => number;

export function average<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return fsum(items, valueOf) / items.length;
}

/** A run of unknown outcome has no part in any score. */
export function hasOutcome(run: ScoredRun): boolean {
  return run.outcome !== 'unknown';
}

/** A run's score in 0–1. One that was never graded counts as 0, and a chosen pass mark gives all or nothing. */
export function points(run: ScoredRun): number {
  if (run.outcome === 'errored') return 0;
  if (run.grading) return run.outcome === 'passed' ? 1 : 0;
  return Math.min(1, Math.max(0, run.score ?? (run.outcome === 'passed' ? 1 : 0)));
}

/** A run that names no task is a task of its own, shared with no other run. */
export function taskKey(run: ScoredRun): string {
  return run.task === null ? `run ${run.id}` : pairKey(run.suite, run.task);
}

export function taskMeans(runs: readonly ScoredRun[], measure: Measure = points): TaskMeans {
  const means: TaskMeans = new Map();
  for (const [key, trials] of group(runs.filter(hasOutcome), taskKey)) {
    const { suite, task } = trials[0] as ScoredRun;
    means.set(key, { suite, task, mean: average(trials, measure), runs: trials });
  }
  return means;
}

type TaskValue = Pick<TaskMean, 'suite' | 'mean'>;

/** The mean over tasks, then over suites. There must be a task. */
export function meanOverSuites(tasks: Iterable<TaskValue>): number {
  return average(bySuite(tasks), (suite) => average(suite, ({ mean }) => mean));
}

/** The mean over trials, then tasks, then suites; null where no run has an outcome. */
export function meanScore(runs: readonly ScoredRun[], measure: Measure = points): number | null {
  const means = taskMeans(runs, measure);
  return means.size === 0 ? null : meanOverSuites(means.values());
}

export function estimateScore(tasks: readonly TaskValue[]): Estimate | null {
  if (tasks.length === 0) return null;
  const sample = summarise(tasks);
  const evidence = sample.size * Math.min(sample.mean, 1 - sample.mean);
  return { ...scoreInterval({ ...sample, evidence }), ...precision(sample, tasks) };
}

/** As `estimateScore`, for each task's difference between two scores. */
export function estimateDifference(
  tasks: readonly TaskValue[],
  tail?: number,
  mostEvidence = Infinity,
): Estimate | null {
  if (tasks.length === 0) return null;
  const sample = summarise(tasks);
  const evidence = Math.min(
    mostEvidence,
    sample.size * average(tasks, ({ mean }) => differenceEvidence(mean)),
  );
  return { ...differenceInterval({ ...sample, evidence }, tail), ...precision(sample, tasks) };
}

/** A small difference counts too, since it shows the noise. */
export function differenceEvidence(difference: number): number {
  return FLIP_EVIDENCE * Math.sqrt(Math.min(1, Math.abs(difference)));
}

/** Each run's share in the score of all these runs. The shares add up to 1. */
export function runWeights(means: TaskMeans): Map<ScoredRun, number> {
  const suites = bySuite(means.values());
  const weights = new Map<ScoredRun, number>();
  for (const tasks of suites) {
    for (const { runs } of tasks) {
      for (const run of runs) weights.set(run, 1 / (suites.length * tasks.length * runs.length));
    }
  }
  return weights;
}

function bySuite<T extends TaskValue>(tasks: Iterable<T>): T[][] {
  return [...group(tasks, ({ suite }) => suite).values()];
}

/** Suites are fixed strata of equal weight, and tasks are drawn within them. */
function summarise(tasks: readonly TaskValue[]): Omit<Sample, 'evidence'> {
  const suites = bySuite(tasks);
  const mean = meanOverSuites(tasks);
  const variance = fsum(suites, (suite) => {
    // A suite of one task has no spread of its own, so its distance from the others stands in.
    const centre = suite.length > 1 ? average(suite, (task) => task.mean) : mean;
    return fsum(suite, (task) => (task.mean - centre) ** 2) / Math.max(1, suite.length - 1) / suite.length;
  });
  const size = suites.length ** 2 / fsum(suites, (suite) => 1 / suite.length);
  return { mean, error: Math.sqrt(variance) / suites.length, size };
}

function precision(
  { error }: Pick<Sample, 'error'>,
  tasks: readonly unknown[],
): Pick<Estimate, 'error' | 'tasks'> {
  return { error: tasks.length > 1 ? error : null, tasks: tasks.length };
}
