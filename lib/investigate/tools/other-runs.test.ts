import { describe, expect, it } from 'vitest';
import type { Run } from '@/lib/trace/run';
import { investigating } from '@/test/investigator';
import { aRun } from '@/test/run-builder';

const attempt = (id: string, formula: string) =>
  aRun({ id })
    .user('Write the mean.')
    .shell('ls', 'prices.csv')
    .calls('write_file', { path: '/app/mean.py', content: `import csv\nprint(${formula})` }, 'ok');

const failed = attempt('own', 'max(rows)')
  .says('It is 9.')
  .test('test_mean', 'off')
  .test('test_lint', 'bad')
  .failed();
const passed = attempt('good', 'mean(rows)')
  .shell('python /app/mean.py', '4')
  .says('It is 4.')
  .test('test_mean')
  .passed();
const alike = attempt('bad', 'min(rows)').test('test_mean', 'off').test('test_lint', 'bad').failed();

const compare = async (runs: Run[], input: object = {}) =>
  (await investigating(runs).call('other_runs', { runId: 'own', ...input })).text;

describe('other_runs', () => {
  it('says how the others fared on each failed test, and assumes no pass', async () => {
    const text = await compare([failed, alike, passed, aRun({ id: 'far', task: 'another' }).passed()]);
    expect(text).toContain(
      'test_mean: 1 passed, 1 failed\ntest_lint: 1 failed, 1 passed the task without naming it',
    );
    expect(text).toContain('The task has 2 other runs: 1 passed, 1 failed.');
  });

  it('says why the checks may count fewer passes', async () => {
    const many = attempt('many', 'sum(rows)');
    for (let n = 0; n < 200; n++) many.test(`test_${n}`);
    expect(await compare([failed, many.test('test_mean').failed()])).toContain(
      'brief may count fewer passes',
    );
    expect(await compare([failed, passed])).not.toContain('fewer passes');
  });

  it('shows what a passing run did differently, and nothing that both did', async () => {
    const text = await compare([failed, alike, passed]);
    expect(text).toMatch(/only the other run has, last written in span s2\nprint\(mean\(rows\)\)\n/);
    expect(text).toMatch(/only this run has, last written in span s2\nprint\(max\(rows\)\)\n/);
    expect(text).toContain('the other run, span s3 (bash)\npython /app/mean.py');
    expect(text).toContain('It is 4.');
    expect(text).not.toMatch(/import csv|^ls$/m);
  });

  it('compares the diffs where both runs have one', async () => {
    const patched = (id: string, line: string) =>
      aRun({ id })
        .shell('git diff', '')
        .artifact('diff', `--- a/sum.py\n+++ b/sum.py\n@@ -1 +1 @@\n-total = 1\n+${line}\n`);
    const text = await compare([patched('own', 'total = 2').failed(), patched('good', 'total = 0').passed()]);
    expect(text).toContain('only the other run has, artifact diff.txt\n+total = 0\n');
    expect(text).not.toContain('total = 1');
  });

  it('takes a call as the same whatever the order of its arguments', async () => {
    const own = aRun({ id: 'own' }).calls('refund', { order: 'A', cents: 1 }, 'ok').failed();
    const other = aRun({ id: 'good' }).calls('refund', { cents: 1, order: 'A' }, 'ok').passed();
    expect(await compare([own, other])).toContain('show no difference');
  });

  it('compares with a failed run only where asked', async () => {
    expect(await compare([failed, alike])).toMatch(/None is known to have passed/);
    expect(await compare([failed, alike])).not.toContain('min(rows)');
    expect(await compare([failed, alike], { otherId: 'bad' })).toContain('min(rows)');
  });

  it('prefers a pass on the same revision with recorded steps, and counts other revisions apart', async () => {
    const text = await compare([
      { ...failed, taskRevision: '1' },
      { ...passed, id: 'later', taskRevision: '2' },
      aRun({ id: 'oracle' }).test('test_mean').passed(),
      { ...passed, model: 'other', taskRevision: '1' },
    ]);
    expect(text).toContain('compared with the other run, good');
    expect(text).toContain('3 passed. Of these, on another revision of the task: 1 passed.');
  });

  it('says where there is nothing to compare', async () => {
    expect(await compare([failed])).toMatch(/^No other run of this task/);
    expect(await compare([{ ...failed, task: null }, passed])).toMatch(/^This run names no task/);
    expect(await compare([failed, aRun({ id: 'bare' }).passed()])).toContain('has no recorded steps');
  });
});
