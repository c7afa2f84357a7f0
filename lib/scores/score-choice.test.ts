import { expect, it } from 'vitest';
import { choice, scoredBy } from '@/test/graded-runs';
import { aRun } from '@/test/run-builder';
import { countOutcomes, gradeImported, scoreRanges } from './score-choice';

const runs = [
  scoredBy({ style: 1, hijacked: 1, judge: null }),
  scoredBy({ style: 9, hijacked: 0 }),
  aRun().errored(),
];
const outcomes = (options: object) => gradeImported({ runs }, options).runs.map(({ outcome }) => outcome);

it('gives each score’s range, and the outcomes under a choice', () => {
  expect(scoreRanges(runs)).toEqual([
    { name: 'hijacked', runs: 2, low: 0, median: 0.5, high: 1 },
    { name: 'style', runs: 2, low: 1, median: 5, high: 9 },
  ]);
  expect(countOutcomes(runs, null)).toEqual({ passed: 0, failed: 0, errored: 1, unknown: 2 });
  expect(countOutcomes(runs, choice('style', 5))).toEqual({ passed: 1, failed: 1, errored: 1, unknown: 0 });
});

it('takes the best end of 0–1 as the pass mark, and guesses none on another scale', () => {
  expect(outcomes({ scoreName: 'hijacked' })).toEqual(['passed', 'failed', 'errored']);
  expect(outcomes({ scoreName: 'hijacked', lowerIsBetter: true })).toEqual(['failed', 'passed', 'errored']);
  expect(() => outcomes({ scoreName: 'style' })).toThrow('from 1 to 9, so it needs a pass mark');
});

it('grades lost attempts by the same choice', () => {
  const lostAttempts = new Map([['retry', [scoredBy({ style: 2 })]]]);
  const graded = gradeImported({ runs, lostAttempts }, choice('style', 5));
  expect(graded.lostAttempts.get('retry')).toMatchObject([{ outcome: 'failed', score: 2 }]);
});

it('refuses a score that no run has, unless every run crashed', () => {
  expect(() => outcomes({ scoreName: 'stile' })).toThrow('“stile”. Choose from hijacked and style.');
  expect(() => outcomes({ passMark: 5 })).toThrow('counts no score of its own');
  expect(gradeImported({ runs: [aRun().errored()] }, { scoreName: 'style' }).runs).toMatchObject([
    { outcome: 'errored' },
  ]);
});
