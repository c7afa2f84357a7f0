import type { Grading } from '@/lib/trace/run';

const figure = new Intl.NumberFormat('en-US', {
  maximumFractionDigits: 3,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});

/** A score on its grader's own scale. */
export const formatScore = (score: number): string => figure.format(score);

/** `“style” is 7 or more`, as in "a run passes where …". */
export function passCondition({ scoreName, passMark, lowerIsBetter }: Grading): string {
  const name = scoreName === null ? 'the source’s own score' : `“${scoreName}”`;
  return `${name} is ${passMark} or ${lowerIsBetter ? 'less' : 'more'}`;
}
