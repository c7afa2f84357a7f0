import { expect, it } from 'vitest';
import { LIKELY, TENTATIVE } from '@/lib/diagnose/confidence';
import { aReview } from '@/test/reviews';
import { aRun } from '@/test/run-builder';
import { asImported } from './imported';
import { groupVerdictHolds, holds, kinOf, proposalOf } from './kin';

const failing = (task, test = 'test_sum') => aRun({ task }).test(test, 'no').failed();
const said = (side, confidence) => ({ side, confidence, cause: { signature: 'c' } });

it('joins a named cause across tasks, and a guess only where the same tests fail', () => {
  const [crash, guess] = [said('harness', 0.9), said('model', 0.6)];
  expect(kinOf(failing('a'), crash)).toBe(kinOf(failing('b'), crash));
  expect(kinOf(failing('a'), guess)).toBe(kinOf(failing('a'), guess));
  expect(
    new Set([failing('a'), failing('b'), failing('a', 'test_other')].map((run) => kinOf(run, guess))).size,
  ).toBe(3);
  expect(kinOf(aRun().failed(), guess)).toBeNull();
});

it('joins no tasks by a tentative cause or a judge’s, and nothing at all to an unexplained run', () => {
  for (const weak of [said('grader', TENTATIVE), { ...said('grader', LIKELY), basis: 'judged' }])
    expect(kinOf(failing('a'), weak)).not.toBe(kinOf(failing('b'), weak));
  expect(kinOf(failing('a'), said('grader', LIKELY))).toBe(kinOf(failing('b'), said('grader', LIKELY)));
  expect(kinOf(failing('a'), { side: 'model', basis: 'elimination', cause: null })).toBeNull();
});

it.each([
  ['an override of the side', [aReview('a', 'grader')], 'grader'],
  ['nothing where another run’s review differs', [aReview('a', 'model'), aReview('a', 'grader')], undefined],
  ['nothing for a change of mode or root alone', [aReview('a', 'model')], undefined],
  ['nothing for “cannot tell”', [aReview('a', 'undetermined')], undefined],
  ['nothing once withdrawn', [aReview('a', 'grader', { proposes: false })], undefined],
])('proposes %s', (_, reviews, side) => {
  expect(proposalOf(reviews.map((review) => ({ attributedSide: 'model', reviews: [review] })))?.side).toBe(
    side,
  );
});

it('proposes an imported override only until a member has read a run of the cause', () => {
  const run = (reviews) => ({ attributedSide: 'model', reviews });
  const imported = run(asImported([aReview('a', 'grader')]));
  expect(proposalOf([imported])?.side).toBe('grader');
  expect(proposalOf([run([aReview('a', 'owner')]), imported])?.side).toBe('owner');
  expect(proposalOf([run([aReview('a', 'model')]), imported])).toBeNull();
});

it.each([
  ['a spare sample is undone', (last) => [{ ...last, withdrawnAt: '2026-01-01' }], null, true],
  ['a second reviewer agrees', (last) => [last, aReview('b', 'grader')], null, true],
  ['a spare sample is contradicted', (last) => [last, aReview('a', 'model')], null, false],
  ['the one sample with its mode takes another', (last) => [last, aReview('a', 'grader')], 'm', false],
])('a group verdict, where %s', (_, history, mode, stands) => {
  const histories = [
    [aReview('a', 'grader')],
    [aReview('a', 'grader')],
    history(aReview('a', 'grader', { mode })),
  ];
  const samples = histories.map((reviews, index) => ({ review: reviews[0], reviews, runId: `${index}` }));
  expect(groupVerdictHolds({ side: 'grader', mode, needed: 2 }, samples)).toBe(stands);
});

it('lets an adjudication speak for other runs after a review by the adjudicator that changed nothing', () => {
  const review = aReview('a', 'grader', { kind: 'adjudication' });
  expect(holds({ review, reviews: [review, aReview('a', 'owner')] })).toBe(true);
});
