import { describe, expect, it } from 'vitest';
import { bundleLine } from '@/lib/export/bundle';
import { dismissalOf } from '@/lib/review/edits';
import { asImported } from '@/lib/review/imported';
import { queueSchema } from '@/lib/review/queue';
import { crashedRuns, wrongRuns } from '@/test/crashed-runs';
import { acting } from '@/test/reviews';
import { aRun } from '@/test/run-builder';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { db } from './connection';
import { muteCheck } from './muted-checks';
import { countOverview } from './overview';
import { createProject } from './project-admin';
import { findProject } from './projects';
import { listHiddenRuns } from './review-cases';
import { exportLabels, exportRegressionSet } from './review-export';
import { loadCheckPrecision, loadTrueShares } from './review-figures';
import { listGroups, settleGroup } from './review-groups';
import { takeCases, takeSchema } from './review-leases';
import { saveQueue } from './review-queues';
import { addReview, withdrawReviews } from './reviews';
import { exportBundle } from './run-export';
import { findRunView } from './run-view';

async function textOf(lines: AsyncIterable<string>) {
  let text = '';
  for await (const line of lines) text += line;
  return text;
}

onEachDatabase((context) => {
  const upload = (text) => uploadAndWork(context, text);
  const project = async () => (await findProject(context.projectId))!;
  const view = async (id) => (await findRunView(context.projectId, id))!;
  const review = (by, id, side, rest = {}) =>
    addReview(acting(context, by), id, { decision: 'override', side, ...rest });
  const take = async (by, queue, options = {}) =>
    (await takeCases(acting(context, by), queue, takeSchema.parse(options)))!;
  const queue = async (settings) =>
    (await saveQueue(acting(context), queueSchema.parse({ name: 'q', ...settings })))!.id;
  const kin = async () => (await listGroups(context.projectId))[0].kin;

  describe('an override', () => {
    it('flags a pass, and “undetermined” clears it', async () => {
      await upload(bundleLine(aRun({ id: 'pass' }).user('Fix it').shell('make', 'ok').says('Done').passed()));
      await review('ada', 'pass', 'grader');
      expect((await countOverview(context.projectId)).unearned).toBe(1);
      await review('ada', 'pass', 'undetermined');
      expect((await countOverview(context.projectId)).unearned).toBe(0);
    });
  });

  it('settles a group from three samples, and undoes that as one', async () => {
    await upload(crashedRuns(8));
    for (const id of ['crash-0', 'crash-1']) await review('ada', id, 'harness');
    expect(await settleGroup(acting(context, 'ada'), await kin())).toMatchObject({
      message: expect.stringContaining('1 more run'),
    });
    await review('ada', 'crash-2', 'harness');
    const id = await queue({ randomShare: 0 });
    const settled = await settleGroup(acting(context, 'ada'), await kin());
    expect(await view('crash-7')).toMatchObject({
      verdict: { source: 'group', state: 'confirmed' },
      reviews: [{ kind: 'group' }],
    });
    expect((await take('ada', id)).progress.remaining).toBe(0);
    expect((await take('ada', await queue({ randomShare: 1 }))).progress.remaining).toBe(5);
    expect(await withdrawReviews(acting(context, 'ada'), settled.id)).toEqual({ withdrawn: 5 });
    expect((await take('ada', id)).progress.remaining).toBe(5);
  });

  describe('a queue', () => {
    it('gives each run to as many people as it asks for, when all ask and answer at once', async () => {
      await upload(wrongRuns(6));
      const id = await queue({ reviewsPerRun: 2 });
      async function work(by) {
        for (let hand = await take(by, id); hand.cases.length > 0; hand = await take(by, id)) {
          await review(by, hand.cases[0].id, 'model', { queue: id });
        }
      }
      await Promise.all(['ada', 'bo', 'cy', 'di'].map(work));
      const counts = await db().review.groupBy({ by: ['runKey'], where: { run: context }, _count: true });
      expect(counts.map(({ _count }) => _count)).toEqual([2, 2, 2, 2, 2, 2]);
      expect((await take('ada', id)).progress.remaining).toBe(0);
    });

    it('deals the runs with no trace last', async () => {
      await upload('task,harness,model,score\na,h,m,0\nb,h,m,0\nc,h,m,0\n');
      await upload(wrongRuns(1));
      const [first] = (await take('ada', await queue({ randomShare: 0 }))).cases;
      expect((await view(first.id)).run.spans).not.toEqual([]);
    });

    it('is not done while runs are held, skipped, in dispute or new', async () => {
      await upload(wrongRuns(2));
      const id = await queue({ filter: { review: ['unreviewed'] } });
      const [held] = (await take('ada', id)).cases;
      const [other] = (await take('bo', id)).cases;
      expect(await take('bo', id, { skip: other.id })).toMatchObject({
        cases: [],
        progress: { remaining: 2, skipped: 1, heldByOthers: 1 },
      });

      await db().lease.updateMany({ where: { reviewerId: 'ada' }, data: { expiresAt: new Date(0) } });
      expect((await take('bo', id)).cases).toMatchObject([{ id: held.id }]);
      await Promise.all([review('ada', held.id, 'grader'), review('bo', held.id, 'owner')]);
      await review('bo', (await take('bo', id, { unskip: true })).cases[0].id, 'model');
      expect((await take('bo', id)).progress).toMatchObject({ remaining: 1, disputed: 1 });

      expect(await review('ada', held.id, 'grader', { adjudicate: true })).toMatchObject({
        refusal: 'forbidden',
      });
      expect([
        (await take('ada', 'disputes')).cases.length,
        (await take('cy', 'disputes')).cases.length,
      ]).toEqual([0, 1]);
      expect(await review('cy', held.id, 'owner', { adjudicate: true })).toMatchObject({
        verdict: { state: 'adjudicated' },
      });
      expect((await take('bo', id)).progress.remaining).toBe(0);
      await upload(crashedRuns(1));
      expect((await take('bo', id)).progress.remaining).toBe(1);
    });

    it('hides its runs from a blind assignee, new ones too, and records how each answer came about', async () => {
      await upload(wrongRuns(2));
      const id = await queue({ blind: true, assignees: ['ada'], randomShare: 1 });
      await upload(crashedRuns(1));
      const hidden = async (by) => (await listHiddenRuns(await project(), by)).size;
      expect([await hidden('ada'), await hidden('bo'), (await take('bo', id)).cases]).toEqual([3, 0, []]);
      const [next] = (await take('ada', id)).cases;
      expect(await review('ada', next.id, 'owner')).toMatchObject({ review: { blind: true, random: true } });
      expect(await review('ada', next.id, 'model', { queue: id })).toMatchObject({
        review: { blind: false },
      });
      expect([await hidden('ada'), (await loadTrueShares(await project())).reviews]).toEqual([2, 1]);
    });
  });

  it('keeps reviews and a check’s record through a new diagnosis and a re-import', async () => {
    await upload(crashedRuns(2) + wrongRuns(1));
    const { attribution, findings } = (await view('crash-0')).diagnosis;
    await review('ada', 'crash-0', 'environment', { note: 'The disk', edits: [dismissalOf(findings[0])] });
    const { reviews } = await view('crash-0');

    await muteCheck(acting(context), attribution.check, true);
    await workAll();
    const after = await view('crash-0');
    expect(after).toMatchObject({ reviews, verdict: { side: 'environment' } });
    expect(after.diagnosis.attribution.check).not.toBe(attribution.check);
    expect((await loadCheckPrecision(await project()))[0]).toMatchObject({
      check: attribution.check,
      muted: true,
      precision: { value: 0, runs: 1 },
      dismissedFindings: 1,
    });

    const exported = await textOf(exportBundle(context.projectId, {}));
    const { id: projectId } = await createProject(acting(context).actor, 'Copy');
    for (const into of [context, { projectId }]) {
      await uploadAndWork(into, exported);
      expect((await findRunView(into.projectId, 'crash-0'))?.reviews).toEqual(
        into === context ? reviews : asImported(reviews),
      );
    }
    expect(JSON.parse(await textOf(exportLabels(projectId, {})))).toMatchObject({
      id: 'crash-0',
      label: { side: 'environment', note: 'The disk', imported: true },
    });
    expect(JSON.parse(await textOf(exportRegressionSet(projectId, {})))).toMatchObject({
      run: { id: 'crash-0' },
      reviews: asImported(reviews),
    });
  });
});
