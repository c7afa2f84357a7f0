// The reading cases of Inspect and SWE-bench, against the right values that come with them.
import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { diagnoseAll } from '@/lib/diagnose/engine';
import { corpusPath, withoutCorpus } from '@/test/corpus';

async function read(name: string) {
  const imported = await readPaths([corpusPath('..', 'cases', 'reading', name)]);
  expect(imported.problems).toEqual([]);
  return imported;
}

describe.skipIf(withoutCorpus)('the reading cases of evaluation runners', () => {
  it.each([
    ['eval-set-retry-twice', ['passed', 'passed']],
    ['inspect-retry', ['passed', 'passed']],
    ['inspect-agentdojo', ['passed', 'passed']],
    ['inspect-headline-key-null', ['unknown', 'unknown']],
    ['swebench-patch-apply', ['failed']],
  ])('%s has the outcomes %j', async (name, outcomes) => {
    expect((await read(name)).runs.map(({ outcome }) => outcome)).toEqual(outcomes);
  });

  it("inspect-grader-cost has the agent's usage alone", async () => {
    expect((await read('inspect-grader-cost')).runs).toMatchObject([
      { tokens: { input: 100 }, costUsd: 0.01 },
    ]);
  });

  it("inspect-reducer has Inspect's figure, and the reason for it", async () => {
    const { runs } = await read('inspect-reducer');
    expect(runs[0]?.reported).toMatchObject({ value: 1, reason: expect.stringContaining('"max"') });
  });

  it('inspect-score-reasons blames the grader for its failures, and passes nothing', async () => {
    const { runs } = await read('inspect-score-reasons');
    const sides = diagnoseAll(runs).map(({ attribution }) => attribution?.side);
    expect(runs.filter((_, at) => sides[at] === 'grader').map(({ task }) => task)).toEqual([
      'grader_failed-nan',
      'grader_failed-I',
    ]);
    expect(runs.filter(({ outcome }) => outcome === 'passed')).toEqual([]);
  });

  it('swebench-summary names its incomplete instance', async () => {
    expect((await read('swebench-summary')).notices).toMatchObject([
      { message: expect.stringContaining('a__a-4') },
    ]);
  });
});
