import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { bundleLine } from '@/lib/export/bundle';
import { scoredBy } from '@/test/graded-runs';
import { faultline } from '@/test/server';
import { temporaryFolder } from '@/test/temporary-folder';

/** One run for each mark out of 10, from a runner that gives their mean as 6. */
function essays(marks: number[]) {
  const file = path.join(temporaryFolder(), 'essays.faultline.jsonl');
  const reported = { by: 'Runner', metric: 'mean style', value: 6, runs: marks.length, reason: null };
  const runs = marks.map((style, at) => scoredBy({ style, copied: 0 }, null, { id: `e${at}`, reported }));
  writeFileSync(file, runs.map((run) => bundleLine(run)).join(''));
  return file;
}
const BY_STYLE = ['--score', 'style', '--pass-mark', '7'];

it('names the options where the grader does not say what passes', () => {
  const { status, stdout, stderr } = faultline(['scores', essays([3, 9])]);
  expect([status, stderr]).toEqual([
    0,
    expect.stringContaining('2 runs. Choose with --score and --pass-mark'),
  ]);
  expect(stdout).toContain('Runner reports 6 (mean style, 2 runs), and Faultline no score');
});

it('diagnoses by the choice, and gives the source’s grade beside it', () => {
  const { stdout } = faultline(['diagnose', essays([3]), '--json', ...BY_STYLE, '--lower-is-better']);
  expect(JSON.parse(stdout)).toMatchObject({
    outcome: 'passed',
    score: 3,
    scoreName: 'style',
    grading: { choice: { passMark: 7, lowerIsBetter: true }, source: { outcome: 'unknown' } },
  });
});

it('scores and reports the share that pass, beside the runner’s total', () => {
  const file = essays([3, 9]);
  expect(JSON.parse(faultline(['scores', file, '--json', ...BY_STYLE]).stdout)).toMatchObject({
    cells: [{ raw: { value: 0.5 } }],
    totals: [{ reported: { value: 6 }, ours: { metric: 'pass rate', value: 0.5 }, differs: true }],
  });
  const { stdout } = faultline(['report', file, '--out', '-', ...BY_STYLE]);
  expect(stdout).toMatch(/passes where “style” is 7 or more[^]*Runner reports 6 /);
});

it('gates both sides by the choice', () => {
  const [good, poor] = [9, 3].map((mark) => essays(Array(30).fill(mark)));
  expect(faultline(['gate', good, poor, ...BY_STYLE]).status).toBe(1);
});

it.each([
  [['--score', 'stile'], 'Choose from copied and style'],
  [['--score', 'style'], 'needs a pass mark'],
  [['--pass-mark', 'high'], 'Give a number'],
])('takes %j as a wrong call', (options, cause) => {
  const { status, stderr } = faultline(['scores', essays([3, 9]), ...options]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
