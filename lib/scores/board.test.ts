import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { corpusPath, corpusTable, withoutCorpus } from '@/test/corpus';
import { trials } from '@/test/scored-runs';
import { buildBoard, comparableBoards } from './board';
import { scoredRunOf } from './scored-run';
import { scoresJson } from './scores-json';

describe('a board', () => {
  const apart = [
    ...trials('P P P', { suite: 'large', model: 'a' }),
    ...trials('M M', { suite: 'small', model: 'b' }),
  ];

  it('takes all suites only where every configuration ran them all', () => {
    expect(buildBoard(apart.map((run) => ({ ...run, model: 'a' }))).scope).toBe('all');
    expect(buildBoard(apart)).toMatchObject({
      scope: { suite: 'large' },
      filter: { suite: ['large'] },
      warnings: [],
    });
    const scopes = (scope) => comparableBoards(apart, { scope }).map((board) => board.scope);
    const each = scopes(undefined);
    expect([scopes(each[1]), scopes('all')]).toEqual([[each[1]], ['all', ...each]]);
    expect(comparableBoards(apart).map(({ cells }) => cells.map(({ model }) => model))).toEqual([
      ['a'],
      ['b'],
    ]);
  });

  it('warns when made to mix suites', () => {
    expect(buildBoard(apart, { scope: 'all' }).warnings).toEqual([
      expect.stringContaining('cannot be compared'),
    ]);
  });

  it.each([
    ['version of the harness', { harnessVersion: '2' }],
    ['revision of a task', { taskRevision: 'b' }],
    ['outside 0–1', { score: 3 }],
    ['fewer than all 2 tasks', { model: 'other' }],
  ])('warns of a cell that blends unlike runs: %s', (warning, fields) => {
    const usual = { harnessVersion: '1', taskRevision: 'a' };
    expect(buildBoard([...trials('P P', usual), ...trials('P', { ...usual, ...fields })]).warnings).toEqual([
      expect.stringContaining(warning),
    ]);
  });

  it('warns where some runs name no model, since a cell may then hold only its survivors', () => {
    expect(buildBoard([...trials('P'), ...trials('H', { model: null })]).warnings).toEqual([
      expect.stringContaining('No model is named for 1 run'),
    ]);
  });

  it('gives no score, and not 0, for runs of unknown outcome', () => {
    expect(scoresJson(trials('??'))).toMatchObject({
      cells: [{ runs: 0, unknown: 2, raw: { value: null } }],
    });
  });
});

describe.skipIf(withoutCorpus)('on real runs', () => {
  async function cellsAt(...path: string[]) {
    const { runs } = await readPaths([corpusPath(...path)]);
    return scoresJson(
      runs.map((run) => scoredRunOf(run, { attribution: null, findings: [], unearnedPass: false })),
    ).cells;
  }

  it('reproduces the grid’s published rates', async () => {
    const cells = await cellsAt('grid', 'terminal-bench.csv');
    const facts = corpusTable('grid/facts.tsv');
    expect(cells).toHaveLength(facts.length);
    for (const { harness, model, runs, tasks, no_verdict, published_rate } of facts) {
      expect(cells.find((cell) => cell.harness === harness && cell.model === model)).toMatchObject({
        runs: Number(runs),
        tasks: Number(tasks),
        errored: Number(no_verdict),
        raw: { value: expect.closeTo(Number(published_rate), 10) },
      });
    }
  });

  it('gives each Harbor job its mean reward', async () => {
    const jobs = corpusTable('harbor/facts.tsv');
    expect(jobs.length).toBeGreaterThan(30);
    for (const { job, trials: count, mean_reward } of jobs) {
      const cells = await cellsAt('harbor', job);
      expect(
        cells.map(({ runs, raw }) => [runs, raw.value.toFixed(4)]),
        job,
      ).toEqual([[Number(count), mean_reward]]);
    }
  });
});
