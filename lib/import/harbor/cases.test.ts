// The cases that were made from Harbor's own source.
import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { countToolCalls } from '@/lib/trace/run';
import { corpusPath, withoutCorpus } from '@/test/corpus';

async function read(name: string) {
  const { runs, problems } = await readPaths([corpusPath('..', 'cases', 'reading', `harbor-${name}`)]);
  expect(problems).toEqual([]);
  return runs;
}

describe.skipIf(withoutCorpus)("Harbor's reading cases", () => {
  it('a job has the mean of its valid rewards', async () => {
    const runs = await read('job-mean');
    expect(runs.map(({ outcome }) => outcome)).toEqual(['passed', 'failed', 'errored', 'errored']);
    for (const { reported } of runs) expect(reported).toMatchObject({ value: 0.5, runs: 2 });
  });

  it('no trial passes by a mean of keys, or by a reward beyond 1', async () => {
    const runs = await read('reward-keys');
    expect(runs.map(({ outcome, scores }) => `${outcome} ${scores.length}`)).toEqual([
      'unknown 2',
      'unknown 2',
      'unknown 2',
      'unknown 1',
    ]);
  });

  it('a regraded trial is one run, with the later grade', async () => {
    expect(await read('regrade')).toMatchObject([
      { outcome: 'passed', earlierGrades: [{ outcome: 'failed' }] },
    ]);
  });

  it('a resumed step counts only what it adds', async () => {
    const runs = await read('multistep-resume');
    expect(runs.map((run) => [countToolCalls(run), run.tokens.input])).toEqual([[3, 3000]]);
  });

  it('a trial whose first step timed out and passed has finished', async () => {
    expect(await read('multistep-early-timeout')).toMatchObject([
      { score: 0.5, ending: { kind: 'finished' } },
    ]);
  });
});
