import { expect, it } from 'vitest';
import { bundleLine } from '@/lib/export/bundle';
import { namedGrade } from '@/lib/import/grading';
import { choice, scoredBy } from '@/test/graded-runs';
import { aRun } from '@/test/run-builder';
import { awaitsChoice, chosenGrade, gradedByChoice, gradedBySource } from './grading';

const run = scoredBy({ reward: 1, style: 7, leaks: 0, judge: null }, 'reward');

it.each([
  [choice('style', 7), 'passed', 7],
  [choice('style', 7.5), 'failed', 7],
  [choice('style', 6, true), 'failed', 7],
  [choice('leaks', 0, true), 'passed', 0],
  [choice(null, 2), 'failed', 1],
  [choice('judge', 0), 'unknown', null],
  [choice('speed', 0), 'unknown', null],
])('grades by %j', (chosen, outcome, score) => {
  expect(chosenGrade(run, chosen)).toEqual({ outcome, score, scoreName: chosen.scoreName ?? 'reward' });
});

it('allows for a sum’s rounding, and for no more', () => {
  const outcome = (value: number, ...rest: [number, boolean?]) =>
    chosenGrade(scoredBy({ value }), choice('value', ...rest)).outcome;
  expect([outcome(0.1 + 0.7, 0.8), outcome(0.1 + 0.2, 0.3, true)]).toEqual(['passed', 'passed']);
  expect([outcome(9_999_999, 1e7), outcome(1e-8, 1e-9, true)]).toEqual(['failed', 'failed']);
});

it('leaves a crash errored, a bare trace unknown, and a pass with no number a pass', () => {
  expect(chosenGrade(aRun().errored(), choice('style', 1)).outcome).toBe('errored');
  expect(chosenGrade(aRun().ungraded(), choice('style', 1)).outcome).toBe('unknown');
  expect(chosenGrade(aRun().passed({ score: null }), choice(null, 5)).outcome).toBe('passed');
});

it('grades by another score where only the headline’s scorer failed', () => {
  expect(chosenGrade(scoredBy({ judge: null, exact: 1 }, 'judge'), choice('exact', 1)).outcome).toBe(
    'passed',
  );
});

it.each(['errored', 'unknown'] as const)('keeps a grade %s that the source does not stand by', (outcome) => {
  const voided = { ...run, outcome, score: null };
  expect(chosenGrade(voided, choice('style', 1))).toMatchObject({ outcome, score: null });
  expect(awaitsChoice(voided)).toBe(false);
});

it('asks for no choice where the source names a score and leaves it empty', () => {
  expect(awaitsChoice({ ...scoredBy({ judge: null, style: 7 }, 'judge'), outcome: 'unknown' })).toBe(false);
});

it('stops asking for a choice once there is one', () => {
  for (const headline of [null, 'style']) {
    const open = aRun().ungraded(namedGrade([{ name: 'style', value: 7 }], headline));
    const graded = gradedByChoice(open, choice('style', 5));
    expect([awaitsChoice(open), open.warnings.length]).toEqual([true, 1]);
    expect([awaitsChoice(graded), graded.warnings.length]).toEqual([false, 0]);
  }
});

it('starts each choice from the source’s grade, and exports that', () => {
  const open = scoredBy({ style: 7, leaks: 2 }, 'style');
  const twice = gradedByChoice(gradedByChoice(open, choice('leaks', 0, true)), choice(null, 5));
  expect(twice).toMatchObject({ outcome: 'passed', score: 7, grading: { source: { outcome: 'unknown' } } });
  expect(gradedBySource(twice)).toStrictEqual(open);
  expect(bundleLine(twice)).toBe(bundleLine(open));
});
