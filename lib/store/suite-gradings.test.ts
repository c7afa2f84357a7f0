import { expect, it } from 'vitest';
import { bundleLine } from '@/lib/export/bundle';
import type { Grading, Run } from '@/lib/trace/run';
import { choice, scoredBy } from '@/test/graded-runs';
import { acting } from '@/test/reviews';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { listAudit } from './audit';
import { loadBoard } from './boards';
import { summariseFolders } from './bundle-folders';
import { db } from './connection';
import { findProject } from './projects';
import { addReview } from './reviews';
import { exportBundle, exportCsv } from './run-export';
import { correctNames } from './run-names';
import { loadOutline, loadRun } from './run-load';
import { viewSuiteGrading } from './suite-grading-view';
import { applySuiteGradings, chooseGrading, hasRunsToGrade } from './suite-gradings';

const essay = (id: string, figures: Record<string, number>, suite: string | null = 'essays') =>
  scoredBy(figures, 'reward', { id, suite });
const RUNS = [
  essay('a', { reward: 1, style: 3 }),
  essay('b', { reward: 0, style: 8 }),
  essay('c', { reward: 1 }),
];
const BY_SOURCE = ['a passed 1', 'b failed 0', 'c passed 1'];
const BY_STYLE = ['a failed 3', 'b passed 8', 'c unknown null'];

onEachDatabase((context) => {
  const project = async () => (await findProject(context.projectId))!;
  const upload = (runs: Run[]) => uploadAndWork(context, runs.map((run) => bundleLine(run)).join(''));
  const rows = () => db().run.findMany({ where: context, orderBy: { id: 'asc' } });
  const exported = async (write = exportBundle) => {
    let text = '';
    for await (const line of write(context.projectId, {})) text += line;
    return text;
  };
  async function choose(chosen: Grading | null, suite = 'essays') {
    await chooseGrading(acting(context), suite, chosen);
    await workAll();
  }

  /** Each run's grade, which its row, the loaded run, its outline and its diagnosis must agree on. */
  async function grades() {
    const found = [];
    for (const { id, outcome, score, side } of await rows()) {
      expect(await loadRun(context.projectId, id)).toMatchObject({ outcome, score });
      expect(await loadOutline(context.projectId, id)).toMatchObject({ outcome, score });
      expect(side !== null).toBe(outcome === 'failed');
      found.push(`${id} ${outcome} ${score}`);
    }
    return found;
  }

  it('grades a suite by the choice, by the next, and by the source again', async () => {
    const bundle = await upload(RUNS);
    await choose(choice('style', 7));
    expect(await grades()).toEqual(BY_STYLE);
    expect((await loadBoard(await project(), {})).cells[0].raw.value).toBe(0.5);
    expect(await summariseFolders(bundle.id)).toMatchObject([{ passed: 1, meanScore: 0.5 }]);
    await choose(choice(null, 0, true));
    expect(await grades()).toEqual(['a failed 1', 'b passed 0', 'c failed 1']);
    await choose(null);
    expect(await grades()).toEqual(BY_SOURCE);
    expect((await rows()).map(({ grading }) => grading)).toEqual([null, null, null]);
    const { entries } = await listAudit(context.projectId, { area: 'setting', cursor: 0, limit: 9 });
    expect(entries.at(-1)?.detail).toBe('essays: a run passes where “style” is 7 or more.');
  });

  it('grades later uploads and regrades, in that suite alone', async () => {
    await choose(choice('style', 7), '');
    await upload([essay('a', { reward: 1, style: 3 }, null), essay('b', { reward: 1, style: 3 })]);
    expect(await grades()).toEqual(['a failed 3', 'b passed 1']);
    await upload([{ ...essay('a', { reward: 0, style: 9 }, null), gradedAt: Date.UTC(2026, 2, 1) }]);
    expect(await grades()).toEqual(['a passed 9', 'b passed 1']);
  });

  it('follows a run from one suite to another', async () => {
    await upload(RUNS);
    await choose(choice('style', 7));
    for (const [suite, expected] of [
      ['other', BY_SOURCE],
      ['essays', BY_STYLE],
    ] as const) {
      await correctNames(context.projectId, {}, { suite });
      await workAll();
      expect(await grades()).toEqual(expected);
    }
  });

  it('exports the source’s grades, so that the bundle comes back as the same runs', async () => {
    await upload(RUNS);
    const before = await exported();
    await choose(choice('style', 7));
    const runsOf = (bundle) =>
      bundle
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).run);
    const after = await exported();
    expect(runsOf(after)).toEqual(runsOf(before));
    await uploadAndWork({ ...context, name: 'again' }, after);
    expect(await grades()).toEqual(BY_STYLE);
    expect((await loadRun(context.projectId, 'a'))?.earlierGrades).toEqual([]);
  });

  it.each([choice('style', 7), choice(null, 0, true)])(
    'takes no regrade from a CSV exported under %j',
    async (chosen) => {
      await upload(RUNS);
      await choose(chosen);
      const again = await uploadAndWork({ ...context, name: 'runs.csv' }, await exported(exportCsv));
      expect(again).toMatchObject({ added: 0, problems: [] });
      await choose(null);
      expect(await grades()).toEqual(BY_SOURCE);
    },
  );

  it('sets a review aside while the choice gives its run another outcome', async () => {
    await upload(RUNS);
    await addReview(acting(context), 'b', { decision: 'override', side: 'grader' });
    await choose(choice('style', 7));
    expect((await rows())[1]).toMatchObject({ side: null, unearnedPass: false });
    await choose(null);
    expect((await rows())[1]).toMatchObject({ side: 'grader' });
  });

  it.each([0.1 + 0.2, 1e23, -0, 5e-324])('writes nothing once the runs follow a mark of %d', async (mark) => {
    await upload(RUNS);
    await chooseGrading(acting(context), 'essays', choice('style', mark));
    expect(await hasRunsToGrade(context.projectId)).toBe(true);
    await workAll();
    const { revision } = await project();
    await applySuiteGradings(context.projectId);
    expect((await project()).revision).toBe(revision);
  });

  it('shows the source’s ranges whatever is chosen, and a choice whose runs have gone', async () => {
    expect(await viewSuiteGrading(await project())).toBeNull();
    await upload(RUNS);
    await choose(choice('style', 7));
    await choose(choice(null, 1), 'gone');
    expect(await viewSuiteGrading(await project())).toMatchObject({
      suite: 'essays',
      suites: [{ runs: 3 }, { suite: 'gone', runs: 0 }],
      ranges: [
        { name: null, runs: 3, high: 1 },
        { name: 'reward' },
        { name: 'style', runs: 2, low: 3, high: 8 },
      ],
      bySource: { passed: 2, failed: 1 },
      inForce: { passed: 1, failed: 1, unknown: 1 },
    });
  });
});
