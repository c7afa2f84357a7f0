// Grading a run by a person's choice of score and pass mark, and taking that grade off again.
import type { Grade, Grading, Run, SourceGrade } from './run';

/** The margin for a score that was summed from parts. It shrinks with a pass mark below 1. */
const ROUNDING = 1e-6;

/** How the warnings end with which a reader asks for a choice. */
const ASKS_FOR_CHOICE = /(Choose the suite's score|Set the suite's pass mark)\.$/;

type Gradable = SourceGrade & Pick<Run, 'warnings' | 'grading'>;

/** The grade that `choice` gives in place of the source's own. No other score stands in for one that is missing. */
export function chosenGrade(source: SourceGrade, choice: Grading): Grade {
  const { outcome, score, scoreName, scores } = source;
  if (isVoided(source) || (choice.scoreName === null && score === null)) return { outcome, score, scoreName };
  const name = choice.scoreName ?? scoreName;
  const value = choice.scoreName === null ? score : scores.find((each) => each.name === name)?.value;
  if (typeof value === 'number')
    return { outcome: passes(value, choice) ? 'passed' : 'failed', score: value, scoreName: name };
  // Nothing says that the run lost its point, unless its source does.
  return { outcome: outcome === 'errored' ? 'errored' : 'unknown', score: null, scoreName: name };
}

/** The source has figures and does not stand by them, as where the runner calls a reward invalid. */
export function isVoided({ outcome, score, scoreName, scores }: SourceGrade): boolean {
  const valued = scores.filter(({ value }) => value !== null);
  if (outcome === 'errored' && (score !== null || (scoreName === null && valued.length > 0))) return true;
  const isGraded = outcome === 'passed' || outcome === 'failed';
  return !isGraded && score === null && valued.some(({ name }) => name === scoreName);
}

function passes(value: number, { passMark, lowerIsBetter }: Grading): boolean {
  const margin = ROUNDING * Math.min(1, Math.abs(passMark));
  return lowerIsBetter ? value <= passMark + margin : value >= passMark - margin;
}

/** The run with the grade that `choice` gives it, and the source's own in `grading`. */
export function gradedByChoice<Graded extends Gradable>(run: Graded, choice: Grading): Graded {
  const own = gradedBySource(run);
  const { outcome, score, scoreName, warnings } = own;
  return {
    ...own,
    ...chosenGrade(own, choice),
    warnings: warnings.filter((warning) => !ASKS_FOR_CHOICE.test(warning)),
    grading: { choice, source: { outcome, score, scoreName, warnings } },
  };
}

/** The run as it was before any choice. */
export function gradedBySource<Graded extends Gradable>(run: Graded): Graded {
  const { grading, ...rest } = run;
  return grading ? ({ ...rest, ...grading.source } as Graded) : run;
}

/** Whether the run has figures, and nobody has said which of them counts or what passes. */
export function awaitsChoice(run: SourceGrade & Pick<Run, 'grading'>): boolean {
  if (run.grading || run.outcome !== 'unknown') return false;
  return run.score !== null || (run.scoreName === null && run.scores.some(({ value }) => value !== null));
}
