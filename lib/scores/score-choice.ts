// What a person needs in order to choose a suite's score, and that choice applied to runs that are in no store.
import { extent, group, median } from 'd3-array';
import { chosenGrade, gradedByChoice, gradedBySource, isVoided } from '@/lib/trace/grading';
import type { Attempts } from '@/lib/trace/retries';
import type { Grading, Outcome, Run, SourceGrade } from '@/lib/trace/run';
import { formatScore } from '@/lib/words/grading';
import { listText } from './figures/wording';

const MOST_NAMES = 30;

export interface ScoreRange {
  /** Null for the score that the source itself counts. */
  name: string | null;
  /** How many runs have a value for it. */
  runs: number;
  low: number;
  median: number;
  high: number;
}

export type OutcomeCounts = Record<Outcome, number>;

/** The source's own score, and then each named one by name. One that no run has a value for is left out. */
export function scoreRanges(runs: readonly SourceGrade[]): ScoreRange[] {
  const figures = runs
    .filter((run) => !isVoided(run))
    .flatMap(({ score, scores }) => [{ name: null, value: score }, ...scores]);
  return [...group(figures, ({ name }) => name)]
    .flatMap(([name, own]) => {
      const values = own.flatMap(({ value }) => value ?? []);
      const [low, high] = extent(values);
      return low === undefined
        ? []
        : [{ name, runs: values.length, low, median: median(values) ?? low, high }];
    })
    .sort((a, b) => (a.name ?? '').localeCompare(b.name ?? '', 'en', { numeric: true }));
}

/** The outcomes that the runs have under `choice`, or by their source with none. */
export function countOutcomes(runs: readonly SourceGrade[], choice: Grading | null): OutcomeCounts {
  const counts = { passed: 0, failed: 0, errored: 0, unknown: 0 };
  for (const run of runs) counts[(choice ? chosenGrade(run, choice) : run).outcome] += 1;
  return counts;
}

/** The best end of 0–1. Null for a score on another scale, where only a person knows what passes. */
export function defaultPassMark(
  { low, high }: Pick<ScoreRange, 'low' | 'high'>,
  lowerIsBetter: boolean,
): number | null {
  if (low < 0 || high > 1) return null;
  return lowerIsBetter ? 0 : 1;
}

export class UnfitGrading extends Error {}

/** The runs, graded by a choice. Throws where no run has that score, or its scale calls for a pass mark. */
export function gradeImported<Read extends Attempts>(read: Read, options: Partial<Grading>): Read {
  const own = read.runs.map(gradedBySource);
  // A job in which every run crashed has no scores, and that is its result.
  if (own.every(({ outcome, scores }) => outcome === 'errored' && scores.length === 0)) return read;
  const choice = completeChoice(scoreRanges(own), options);
  const grade = (runs: readonly Run[]): Run[] => runs.map((run) => gradedByChoice(run, choice));
  const lost = read.lostAttempts && [...read.lostAttempts].map(([id, runs]) => [id, grade(runs)] as const);
  return { ...read, runs: grade(own), ...(lost && { lostAttempts: new Map(lost) }) };
}

function completeChoice(ranges: readonly ScoreRange[], options: Partial<Grading>): Grading {
  const { scoreName = null, lowerIsBetter = false } = options;
  const range = ranges.find(({ name }) => name === scoreName);
  if (!range) {
    const names = ranges.flatMap(({ name }) => name ?? []);
    throw new UnfitGrading(
      `${scoreName === null ? 'The source counts no score of its own' : `No run has a value for the score “${scoreName}”`}. ` +
        (names.length > 0
          ? `Choose from ${listText(names, MOST_NAMES)}.`
          : 'These runs have no named scores.'),
    );
  }
  const passMark = options.passMark ?? defaultPassMark(range, lowerIsBetter);
  if (passMark === null) {
    throw new UnfitGrading(
      `The score runs from ${formatScore(range.low)} to ${formatScore(range.high)}, so it needs a pass mark.`,
    );
  }
  if (!Number.isFinite(passMark)) throw new UnfitGrading('The pass mark is not a number.');
  return { scoreName, passMark, lowerIsBetter };
}
