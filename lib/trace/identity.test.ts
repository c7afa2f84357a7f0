import { expect, it } from 'vitest';
import { aRun } from '@/test/run-builder';
import { alternativeId, isFurther, isSameAttempt } from './identity';

const start = (fields = {}) => aRun(fields).user('Fix it');
const both = (a, b) => [isSameAttempt(a, b), isSameAttempt(b, a)];

it.each([
  ['another step', start().ungraded(), start().says('Done').ungraded()],
  ['a grade', start().ungraded(), start().failed()],
  ['a grade after an error', start().errored(), start().passed()],
  [
    "a call's result",
    start().calls('ls', {}, null, { status: 'pending' }).ungraded(),
    start().calls('ls', {}, 'a').ungraded(),
  ],
  ['the rest of a reply', start().says('Do').ungraded(), start().says('Done').ungraded()],
  [
    'an end, and a rewritten trace',
    start()
      .says('x')
      .shell('a', 'b')
      .ungraded({ ending: { kind: 'open', name: null } }),
    start().shell('c', 'd').failed(),
  ],
])('a run has grown when it has %s', (_, early, late) => {
  expect(both(early, late)).toEqual([true, true]);
  expect([isFurther(late, early), isFurther(early, late)]).toEqual([true, false]);
});

it('a run is the same after its labels are corrected', () => {
  const [known, corrected] = [
    start().failed(),
    start({ model: 'other', harness: 'other', suite: 's' }).failed(),
  ];
  expect(both(known, corrected)).toEqual([true, true]);
  expect([isFurther(corrected, known), isFurther(known, corrected)]).toEqual([false, false]);
});

it('a run is not a different one under other redaction patterns', () => {
  expect(both(start().says('a badge-7 b').failed(), start().says('a [REDACTED] b').failed())).toEqual([
    true,
    true,
  ]);
});

it.each([
  ['[REDACTED]', 'sk-learn-pipeline-v2-regression-01', true],
  ['use [REDACTED] here', 'use [REDACTED-bcdfghjk] here', true],
  ['use [REDACTED-kjhgfdcb] here', 'use [REDACTED-bcdfghjk] here', false],
  ['use [REDACTED] here', 'use it there too', false],
])('the tasks %j and %j may be one: %s', (one, other, isSame) => {
  expect(both(start({ task: one }).failed(), start({ task: other }).failed())).toEqual([isSame, isSame]);
});

it.each([
  ['task', start({ task: 'other' }).says('Done').failed()],
  ['reply', start().says('No').failed()],
])('a run is a different one with another %s, and gets an id of its own', (_, other) => {
  const known = start().says('Done').failed();
  expect(both(known, other)).toEqual([false, false]);
  expect(alternativeId(other)).not.toBe(known.id);
});

it('a run with another score is the same run, graded again', () => {
  expect(both(start().says('Done').failed(), start().says('Done').passed())).toEqual([true, true]);
});

it('runs with no steps are different where they started apart', () => {
  const [monday, tuesday] = [1, 2].map((day) => aRun().failed({ startedAt: day * 86_400_000 }));
  expect(both(monday, tuesday)).toEqual([false, false]);
});
