import { expect, it } from 'vitest';
import type { ReportedTotal } from '@/lib/trace/run';
import { choice } from '@/test/graded-runs';
import { aScoredRun, trials } from '@/test/scored-runs';
import { sourceTotals, totalText } from './source-totals';

const says = (value: number, rest: Partial<ReportedTotal> = {}) => ({
  job: 'night',
  reported: { by: 'Runner', metric: 'mean reward', value, runs: null, reason: null, ...rest },
});

it('gives both figures by their own names, with the reader’s reason', () => {
  const [total] = sourceTotals(trials('P M E E', says(0.5, { runs: 2, reason: 'It leaves out two.' })));
  expect(totalText(total)).toBe(
    'night, harness · model: Runner reports 50.0% (mean reward, 2 runs), and Faultline 25.0% (pass rate, 4 runs). It leaves out two.',
  );
});

it('gives no reason where the two agree but for rounding', () => {
  const runs = [...trials('P P M', says(0.667, { reason: 'It might.' })), ...trials('M')];
  expect(sourceTotals(runs)).toMatchObject([{ differs: false, reasons: [] }]);
});

it.each([
  ['Only 2 of the 10 runs', trials('P M', says(0.9, { runs: 10 }))],
  ['Of the graded runs alone', trials('P E', says(1))],
  ['Counting each run once', trials('PPP M', says(0.75))],
  ['Counting only passes', [aScoredRun(says(0.5)), ...trials('M', { ...says(0.5), score: 0.6 })]],
  ['Runner counted 2 of the 3', trials('P M M', says(0.5, { runs: 2 }))],
  ['1 run of unknown outcome', trials('P ?', says(0.5))],
  ['“style” is 7 or more', trials('P', { ...says(0.5), score: 8, grading: choice('style', 7) })],
  ['No reason for the difference is known', trials('P M', says(0.9))],
])('finds the reason “%s”', (reason, runs) => {
  expect(sourceTotals(runs)).toMatchObject([{ differs: true, reasons: [expect.stringContaining(reason)] }]);
});

it('shows a figure on another scale as no percentage', () => {
  const [total] = sourceTotals(trials('? ?', says(6.5)));
  expect(totalText(total)).toContain(
    '6.5 (mean reward), and Faultline no score. Runner’s figure is on its own scale',
  );
});

it('takes the last total of a job that was uploaded as it ran', () => {
  const parts = [{ job: 'night' }, says(1, { runs: 2 }), says(0.5, { runs: 4 })];
  const runs = trials('P P M M').map((run, at) => ({ ...run, ...parts[Math.min(at, 2)] }));
  expect(sourceTotals(runs)).toMatchObject([{ reported: { runs: 4 }, ours: { runs: 4 }, differs: false }]);
  const rerun = trials('M M', says(0, { runs: 2 }));
  expect(sourceTotals([...trials('P P P', says(1, { runs: 3 })), ...rerun])).toHaveLength(2);
});

it('keeps apart jobs of one name, and joins the configurations that one total spans', () => {
  const pair = (value: number, runs: number) =>
    ['small', 'large'].flatMap((model) => trials('P M', { ...says(value, { runs }), model }));
  const counts = (runs: ReturnType<typeof pair>) => sourceTotals(runs).map(({ ours }) => ours.runs);
  expect(counts([...trials('P', says(1)), ...trials('M', says(0))])).toEqual([1, 1]);
  expect(counts(pair(0.5, 2))).toEqual([2, 2]);
  expect(counts(pair(0.5, 4))).toEqual([4]);
});

it('keeps the runs of one suite’s total apart from another’s in the same job', () => {
  const totalOf = (suite: string, value: number) =>
    trials('P M', {
      job: 'night',
      suite,
      reported: { by: 'Inspect', metric: 'accuracy', value, runs: 2, reason: null },
    });
  const totals = sourceTotals([...totalOf('maths', 0.1), ...totalOf('code', 0.2)]);
  expect(totals.map(({ filter }) => filter.suite)).toEqual([['maths'], ['code']]);
});
