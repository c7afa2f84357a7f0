import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STANDINGS, type Standing } from '@/lib/analysis/standing';
import { aScoredRun } from '@/test/scored-runs';
import { rateOf, ratesOfRuns } from './answer-rates';
import { estimateScore } from './task-means';

const NONE = { yes: 0, no: 0, unclear: 0, unanswered: 0 };

describe('the rate of yes', () => {
  it('counts neither an unclear run nor an unanswered one as a no', () => {
    expect(rateOf([{ yes: 1, no: 3, unclear: 5, unanswered: 7, tasks: 2 }])).toMatchObject({
      ...{ runs: 32, yes: 2, no: 6, unclear: 10, unanswered: 14 },
      rate: { value: 0.25 },
    });
    expect(rateOf([{ ...NONE, unclear: 2, unanswered: 1, tasks: 1 }]).rate).toBeNull();
  });

  it('has a score’s interval where each task has one trial', () => {
    const { rate } = rateOf([
      { ...NONE, yes: 1, tasks: 6 },
      { ...NONE, no: 1, tasks: 14 },
    ]);
    const score = estimateScore(
      Array.from({ length: 20 }, (_, at) => ({ suite: null, mean: Number(at < 6) })),
    )!;
    expect(rate!.low).toBeCloseTo(score.low, 9);
    expect(rate!.high).toBeCloseTo(score.high, 9);
  });

  it('grows no surer from trials that only repeat their task’s answer', () => {
    const withTrials = (trials: number) =>
      rateOf([
        { ...NONE, yes: trials, tasks: 3 },
        { ...NONE, no: trials, tasks: 5 },
      ]).rate!;
    expect(withTrials(10).low).toBeCloseTo(withTrials(1).low, 9);
  });

  it('lies within its interval, and the configurations add up to the whole', () => {
    const name = fc.constantFrom('a', 'b', null);
    const asked = fc.record({ task: name, model: name, standing: fc.constantFrom(...STANDINGS) });
    fc.assert(
      fc.property(fc.array(asked, { maxLength: 40 }), (given) => {
        const standings = new Map(given.map(({ standing, ...names }) => [aScoredRun(names), standing]));
        const { all, configurations } = ratesOfRuns(
          [...standings.keys()],
          (run) => standings.get(run) as Standing,
        );
        for (const standing of STANDINGS) {
          expect(all[standing]).toBe(given.filter((each) => each.standing === standing).length);
          expect(configurations.reduce((total, each) => total + each[standing], 0)).toBe(all[standing]);
        }
        for (const { low, value, high } of [all, ...configurations].flatMap(({ rate }) => rate ?? []))
          expect(0 <= low && low <= value + 1e-12 && value <= high && high <= 1 && low < high).toBe(true);
      }),
    );
  });
});
