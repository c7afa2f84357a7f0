import { expect, it } from 'vitest';
import { OUTCOMES } from '@/lib/trace/run';
import { aReview } from '@/test/reviews';
import { isStale, reviewsOn } from './staleness';
import { decidingReview } from './verdict';

it.each([
  ['failed', ['failed']],
  ['errored', ['errored']],
  ['passed', ['passed']],
  ['unknown', ['failed', 'errored', 'unknown']],
] as const)('a review of a run that was %s holds while it is %j', (reviewed, holds) => {
  expect(OUTCOMES.filter((outcome) => !isStale(reviewed, outcome))).toEqual(holds);
});

it('lets each outcome have its own verdict, with no dispute between them', () => {
  const reviews = [aReview('ada', 'harness'), aReview('bo', 'grader', { outcome: 'passed' })];
  expect(decidingReview(reviewsOn('failed', reviews))).toMatchObject({ side: 'harness' });
  expect(decidingReview(reviewsOn('passed', reviews))).toMatchObject({ side: 'grader' });
  expect(decidingReview(reviewsOn('errored', reviews))).toBeNull();
});
