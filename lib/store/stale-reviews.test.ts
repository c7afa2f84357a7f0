import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { attachReviews } from '@/lib/evaluate/attach-labels';
import { bundleLine } from '@/lib/export/bundle';
import { workOne } from '@/lib/jobs/worker';
import { asImported } from '@/lib/review/imported';
import { ALL_FAILURES } from '@/lib/review/queue';
import { readSettings } from '@/lib/settings/settings';
import { crashedRuns, wrongRuns } from '@/test/crashed-runs';
import { importTexts } from '@/test/import-files';
import { acting, aReview } from '@/test/reviews';
import { aRun } from '@/test/run-builder';
import { chunksOf, onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { listAudit } from './audit';
import { receiveBundle } from './bundle-receive';
import { removeBundle } from './bundles';
import { db } from './connection';
import { countOverview } from './overview';
import { createProject } from './project-admin';
import { findProject } from './projects';
import { exportLabels } from './review-export';
import { loadAgreement } from './review-figures';
import { listGroups, settleGroup } from './review-groups';
import { takeCases, takeSchema } from './review-leases';
import { addReview } from './reviews';
import { exportBundle } from './run-export';
import { loadRun } from './run-load';
import { findRunView } from './run-view';

onEachDatabase((context) => {
  const upload = (lines) => uploadAndWork(context, lines);
  const view = async (id, projectId = context.projectId) => (await findRunView(projectId, id))!;
  const review = (id, side, by = 'ada') => addReview(acting(context, by), id, { decision: 'override', side });
  const progress = async () =>
    (await takeCases(acting(context, 'ada'), ALL_FAILURES, takeSchema.parse({ count: 0 })))!.progress;

  let gradedAt = 0;
  async function gradedAgain(id: string, outcome: 'passed' | 'failed') {
    const run = (await loadRun(context.projectId, id))!;
    return { ...run, outcome, score: Number(outcome === 'passed'), gradedAt: ++gradedAt };
  }
  const regrade = async (id, outcome) => upload(bundleLine(await gradedAgain(id, outcome)));

  it('leaves a pass clean that was reviewed as a failure, until the regrade is deleted', async () => {
    await upload(wrongRuns(1));
    await review('wrong-0', 'grader');
    expect(await progress()).toMatchObject({ total: 1, remaining: 0 });
    const clean = {
      verdict: null,
      diagnosis: { unearnedPass: false },
      reviews: [{ side: 'grader', outcome: 'failed', stale: true }],
    };
    const again = chunksOf(bundleLine(await gradedAgain('wrong-0', 'passed')));
    const { id } = await receiveBundle({ ...context, name: 'regrade', labels: {} }, again);
    await workOne('ingest', readSettings({}));
    expect(await view('wrong-0')).toMatchObject({ ...clean, diagnosing: true });
    await workAll();
    expect(await view('wrong-0')).toMatchObject(clean);
    expect(await countOverview(context.projectId)).toMatchObject({ outcomes: { passed: 1 }, unearned: 0 });
    expect(await progress()).toMatchObject({ total: 0, remaining: 0 });
    expect(await text(exportLabels(context.projectId, {}))).toBe('');

    await removeBundle({ ...context, id, name: 'regrade' }, acting(context).actor);
    await workAll();
    expect(await view('wrong-0')).toMatchObject({ verdict: { side: 'grader' }, reviews: [{ stale: false }] });
    expect((await countOverview(context.projectId)).sides.grader).toBe(1);
    expect(await progress()).toMatchObject({ total: 1, remaining: 0 });
  });

  it('gives no secret of a note or an audit entry that was stored as it was typed', async () => {
    const { projectId } = context;
    await upload(wrongRuns(1));
    await review('wrong-0', 'grader');
    const typed = 'It printed DB_PASSWORD=swordfish';
    await db().review.updateMany({ where: { run: { projectId } }, data: { note: typed } });
    await db().auditEntry.updateMany({ where: { projectId }, data: { detail: typed } });
    for (const given of [
      JSON.stringify(await view('wrong-0')),
      JSON.stringify(await listAudit(projectId, { limit: 10 })),
      await text(exportBundle(projectId, {})),
    ]) {
      expect(given).toContain('DB_PASSWORD=[REDACTED');
      expect(given).not.toContain('swordfish');
    }
  });

  it('asks again about a run that is lost in another way, and proposes nothing meanwhile', async () => {
    await upload(crashedRuns(3));
    await review('crash-0', 'environment');
    await regrade('crash-0', 'failed');
    expect((await countOverview(context.projectId)).sides).toMatchObject({ environment: 0, harness: 3 });
    expect(await listGroups(context.projectId)).toMatchObject([{ read: 0, unreviewed: 3, proposed: 0 }]);
    expect((await loadAgreement((await findProject(context.projectId))!)).withEngine.runs).toBe(0);
    expect(await progress()).toMatchObject({ remaining: 3, available: 3 });

    expect(await review('crash-0', 'owner', 'bo')).toMatchObject({
      review: { outcome: 'failed', stale: false },
      verdict: { side: 'owner', state: 'overridden' },
    });
  });

  it('takes a regraded run out of its group verdict', async () => {
    await upload(crashedRuns(5));
    for (const id of ['crash-0', 'crash-1', 'crash-2']) await review(id, 'environment');
    await settleGroup(acting(context), (await listGroups(context.projectId))[0].kin);
    await regrade('crash-4', 'failed');
    expect((await view('crash-4')).reviews).toMatchObject([{ outcome: 'errored', stale: true }]);
    expect(await listGroups(context.projectId)).toMatchObject([{ unreviewed: 1, verdicts: [{ runs: 1 }] }]);
  });

  it('keeps the review of an ungraded run that turns out lost, and not of one that passed', async () => {
    await upload(bundleLine(aRun().user('Sort it.').says('Done.').ungraded()));
    await review('run-1', 'harness');
    await regrade('run-1', 'failed');
    expect((await countOverview(context.projectId)).sides.harness).toBe(1);
    await regrade('run-1', 'passed');
    expect((await countOverview(context.projectId)).unearned).toBe(0);
  });

  it('keeps a review stale through an export, and gives `eval` no label from it', async () => {
    await upload(wrongRuns(1));
    await review('wrong-0', 'grader');
    await regrade('wrong-0', 'passed');
    const bundle = await text(exportBundle(context.projectId, {}));
    const { id: projectId } = await createProject(acting(context).actor, 'Copy');
    await uploadAndWork({ projectId }, bundle);
    expect((await view('wrong-0', projectId)).reviews).toEqual(asImported((await view('wrong-0')).reviews));
    expect((await countOverview(projectId)).unearned).toBe(0);
    const { runs, reviews } = importTexts({ bundle });
    expect(attachReviews(runs, reviews).size).toBe(0);
  });

  it('takes a review that names no outcome to speak of its own line', async () => {
    const story = aRun().user('Sort it.').says('Done.');
    await upload(bundleLine(story.passed()));
    await upload(bundleLine(story.errored(), [aReview('ada', 'harness', { outcome: undefined })]));
    expect((await view('run-1')).reviews).toMatchObject([{ outcome: 'errored', stale: true }]);
    expect((await countOverview(context.projectId)).unearned).toBe(0);
  });
});
