import { readdirSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { diagnoseAll } from '@/lib/diagnose/engine';
import { exampleFiles } from '@/test/made-up-jobs/bundle';
import { tarOfTexts } from '@/lib/export/tar';
import { READER_VERSION } from '@/lib/import/version';
import { asImported } from '@/lib/review/imported';
import { runQuerySchema } from '@/lib/review/run-filter';
import { log } from '@/lib/settings/log';
import { readBlob } from '@/lib/store/blobs/blobs';
import { receiveBundle } from '@/lib/store/bundle-receive';
import { failAbandonedBundles, findBundle, removeBundle } from '@/lib/store/bundles';
import { dataDir, db, pool } from '@/lib/store/connection';
import { requestOutdatedDiagnoses } from '@/lib/store/diagnoses';
import { discardOriginal, discardOriginals } from '@/lib/store/originals';
import { countOverview } from '@/lib/store/overview';
import { removeProject } from '@/lib/store/project-admin';
import { endLeases, hasJob, takeJob } from '@/lib/store/queue';
import { addReview } from '@/lib/store/reviews';
import { exportBundle, exportCsv } from '@/lib/store/run-export';
import { listRuns } from '@/lib/store/run-list';
import { loadRun } from '@/lib/store/run-load';
import { saveRecords } from '@/lib/store/run-save';
import { findRunView } from '@/lib/store/run-view';
import { listScoredRuns } from '@/lib/store/scored-runs';
import { importTexts } from '@/test/import-files';
import { acting } from '@/test/reviews';
import { chunksOf, keepUploads, onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { Intake } from './intake';

const trials = (pattern: RegExp) =>
  Object.fromEntries(Object.entries(exampleFiles()).filter(([path]) => pattern.test(path)));
const tar = async (files) => new Uint8Array(await tarOfTexts(files).arrayBuffer());
const CRASHED = trials(/toolsmith-example-large\/total-invoices/);

const session = (id, task = 'Say hello') =>
  JSON.stringify({
    schema_version: 'ATIF-v1.6',
    session_id: id,
    agent: { name: 'plain-loop', version: '1' },
    steps: [
      { step_id: 1, source: 'user', message: task },
      { step_id: 2, source: 'agent', message: 'Hello' },
    ],
  });

onEachDatabase((context) => {
  const send = (name, bytes) => uploadAndWork({ projectId: context.projectId, name }, bytes);
  const sendFiles = async (files) => send('jobs.tar', await tar(files));
  const rows = async (query = {}) => (await listRuns(context.projectId, runQuerySchema.parse(query))).runs;
  const view = (id) => findRunView(context.projectId, id);
  const review = (runId, request) => addReview(acting(context), runId, request);
  // The queue takes a job only after its time, and the clock may not have ticked since.
  const retryNow = () =>
    pool().query(`UPDATE pgboss.job SET start_after = now() - interval '1 second' WHERE state = 'retry'`);

  describe('an upload', () => {
    it('lists a broken file, and takes the rest', async () => {
      const bundle = await sendFiles({ ...CRASHED, 'extra/trace.json': '{"steps": [1, 2' });
      expect(bundle).toMatchObject({ status: 'done', runs: 1, problems: [{ path: 'extra/trace.json' }] });
    });

    it('fails where it holds no run, and can be tried again', async () => {
      const first = await send('notes.txt', 'just some notes');
      expect(first).toMatchObject({ status: 'failed', runs: 0, problems: [{ path: 'notes.txt' }] });
      expect(await send('notes.txt', 'just some notes')).toMatchObject({ status: 'failed', repeated: false });
      expect(await readBlob(first.id)).toBeNull();
    });

    it('adds nothing the second time, and only the new trials of a job that has grown', async () => {
      const first = await sendFiles(CRASHED);
      expect(await sendFiles(CRASHED)).toMatchObject({ id: first.id, repeated: true });
      expect(await sendFiles(trials(/toolsmith-example-large/))).toMatchObject({ runs: 7, added: 6 });
      expect(await rows()).toHaveLength(7);
    });

    it('gives the verdicts of the command line, in whatever parts the runs came', async () => {
      await sendFiles(trials(/toolsmith-example-small/));
      await sendFiles(trials(/plain-loop|toolsmith-example-large/));
      const { runs } = importTexts(exampleFiles());
      const diagnoses = diagnoseAll(runs);
      expect(runs).toHaveLength(28);
      for (const [index, { id }] of runs.entries())
        expect((await view(id)).diagnosis).toEqual(diagnoses[index]);
    });

    it('stores no key, and drops its own bytes', async () => {
      const key = `sk-ant-api03-${'Zq7x'.repeat(12)}`;
      const bundle = await send('run.json', session('s', `Use ${key}`));
      const [{ id }] = await rows();
      expect((await loadRun(context.projectId, id)).taskText).toMatch(/^Use \[REDACTED-\w+\]$/);
      expect(await rows({ q: 'Zq7x' })).toEqual([]);
      expect(await readBlob(bundle.id)).toBeNull();
    });

    it('is kept where that is chosen, also when it comes again, until its original is discarded', async () => {
      const first = await send('run.json', session('s'));
      keepUploads();
      expect(await send('run.json', session('s'))).toMatchObject({
        id: first.id,
        repeated: true,
        kept: true,
      });
      expect(await text((await readBlob(first.id))!)).toBe(session('s'));
      await discardOriginal(acting(context), first);
      expect([await readBlob(first.id), await rows()]).toMatchObject([null, [{ spanCount: 2 }]]);
    });

    it('is still read where its original is discarded first', async () => {
      keepUploads();
      const upload = { projectId: context.projectId, name: 'run.json', labels: {} };
      const { id } = await receiveBundle(upload, chunksOf(session('s')));
      await discardOriginals(acting(context));
      await workAll();
      expect([await findBundle(id), await readBlob(id)]).toMatchObject([{ status: 'done', runs: 1 }, null]);
    });

    it('leaves no bytes where its project has gone before it is stored', async () => {
      const blobs = () => readdirSync(path.join(dataDir(), 'blobs'));
      const before = blobs();
      await expect(
        receiveBundle({ projectId: 'gone', name: 'a', labels: {} }, chunksOf('a')),
      ).rejects.toThrow();
      expect(blobs()).toEqual(before);
    });

    it.each([
      ['it is', 'traces', (bundle) => removeBundle(bundle, acting(context).actor)],
      ['it is', 'a table', (bundle) => removeBundle(bundle, acting(context).actor)],
      ['its project is', 'traces', () => removeProject(acting(context), () => undefined)],
    ])('ends quietly where %s removed in mid-read of %s', async (_, kind, remove) => {
      const errors = vi.spyOn(log(), 'error');
      const upload = {
        projectId: context.projectId,
        name: kind === 'traces' ? 'a.json' : 'a.csv',
        labels: {},
      };
      const bytes = kind === 'traces' ? session('s') : 'task,score\ngreet,1\n';
      const { id } = await receiveBundle(upload, chunksOf(bytes));
      const adding = vi.spyOn(Intake.prototype, 'add').mockImplementationOnce(async function (
        this: Intake,
        event,
      ) {
        await remove({ ...upload, id });
        return this.add(event);
      });
      onTestFinished(() => void vi.restoreAllMocks());
      await workAll();
      expect(adding).toHaveBeenCalled();
      expect(errors).not.toHaveBeenCalled();
      expect([await rows(), await readBlob(id), await hasJob('ingest', { bundleId: id })]).toEqual([
        [],
        null,
        false,
      ]);
    });

    it.each([undefined, READER_VERSION])(
      'is the run that reader %s stored under other patterns',
      async (readerVersion) => {
        const file = session('s', `ALL_PASS=Failed with sk-${'Zq7x'.repeat(8)} and Uid=sa;Pwd=swordfish;`);
        const [run] = importTexts({ 'run.json': file }).runs;
        const input = 'ALL_PASS=[REDACTED] with [REDACTED] and Uid=sa;Pwd=swordfish;';
        const spans = run.spans.map((span) => (span.kind === 'user' ? { ...span, input } : span));
        await saveRecords(context.projectId, [
          { record: { run: { ...run, spans, taskText: input, readerVersion } } },
        ]);
        await send('run.json', file);
        expect((await rows()).map(({ id }) => id)).toEqual([run.id]);
        expect((await loadRun(context.projectId, run.id)).taskText).toBe(run.taskText);
      },
    );

    it('takes with it, when removed, only the runs that no other upload holds', async () => {
      keepUploads();
      await sendFiles(CRASHED);
      const job = await sendFiles(trials(/toolsmith-example-large/));
      await removeBundle(job, acting(context).actor);
      await workAll();
      expect(await rows()).toMatchObject([{ task: 'total-invoices' }]);
      expect(await readBlob(job.id)).toBeNull();
    });

    it('is taken up again after its worker died, and set aside when that keeps happening', async () => {
      const receive = (id) =>
        receiveBundle({ projectId: context.projectId, name: 'run.json', labels: {} }, chunksOf(session(id)));
      const dieOnNextJob = async (ofTheJob = false) => {
        const job = await takeJob('ingest');
        await endLeases(job && ofTheJob ? [job.id] : undefined);
        await retryNow();
        return job;
      };

      const recovered = await receive('killed');
      for (let kills = 0; kills < 10; kills++) await dieOnNextJob();
      await failAbandonedBundles();
      await workAll();
      expect(await findBundle(recovered.id)).toMatchObject({ status: 'done', runs: 1 });

      for (const [ofTheJob, allowed] of [
        [true, 4],
        [false, 16],
      ]) {
        const poisoned = await receive(`always-${allowed}`);
        let attempts = 0;
        while (await dieOnNextJob(ofTheJob)) attempts++;
        expect(attempts).toBe(allowed);
        await failAbandonedBundles();
        expect(await findBundle(poisoned.id)).toMatchObject({
          status: 'failed',
          problems: [{ message: expect.stringMatching(/every attempt/) }],
        });
        await workAll();
        expect(await readBlob(poisoned.id)).toBeNull();
      }
    });
  });

  describe('a table of outcomes', () => {
    const trace = () => send('greet.json', session('greeting-1'));
    const table = (extra = '') =>
      send('grades.csv', `task,harness,model,trial,score\ngreet,plain-loop,big,1,0\n${extra}`);

    it.each([
      ['after', [trace, table]],
      ['before', [table, trace]],
    ])('grades a trace when it comes %s it', async (_, uploads) => {
      for (const upload of uploads) await upload();
      expect(await rows()).toMatchObject([{ task: 'greet', model: 'big', outcome: 'failed', spanCount: 2 }]);
    });

    it('holds its grade when either comes again', async () => {
      await trace();
      await table();
      await table('other,plain-loop,big,1,1\n');
      await send('greet.json', ` ${session('greeting-1')}`);
      expect(await rows({ sort: 'task', order: 'asc' })).toMatchObject([
        { outcome: 'failed', spanCount: 2 },
        { task: 'other' },
      ]);
    });
  });

  describe('a review', () => {
    async function overridden() {
      await sendFiles(CRASHED);
      const [{ id }] = await rows();
      await review(id, { decision: 'override', side: 'environment', note: 'disk\0full \ud83d' });
      return id;
    }

    it('moves every figure', async () => {
      const id = await overridden();
      expect((await countOverview(context.projectId)).sides).toMatchObject({ harness: 0, environment: 1 });
      expect(await rows({ side: 'environment', review: 'overridden' })).toMatchObject([
        { id, confidence: null },
      ]);
      expect(await listScoredRuns(context.projectId)).toMatchObject([{ side: 'environment', mode: null }]);
      expect(await text(exportCsv(context.projectId, {}))).toContain(',environment,,overridden,');
      expect((await view(id)).reviews).toMatchObject([{ note: 'disk\uFFFDfull \uFFFD' }]);
    });

    it('outlives a new upload and a new engine', async () => {
      const id = await overridden();
      await sendFiles(exampleFiles());
      const where = { run: { projectId: context.projectId } };
      await db().diagnosis.updateMany({ where, data: { engineVersion: 'older', body: null } });
      await requestOutdatedDiagnoses();
      await workAll();
      expect(await view(id)).toMatchObject({
        diagnosis: { attribution: { side: 'harness' } },
        verdict: { side: 'environment' },
      });
      expect(await rows({ side: 'environment', source: 'review' })).toMatchObject([{ id }]);
    });

    it('is refused on an attribution that is no longer the run’s', async () => {
      const id = await overridden();
      expect(await review(id, { decision: 'confirm', attributionId: 'older' })).toMatchObject({
        refusal: 'stale',
      });
      expect((await view(id)).reviews).toHaveLength(1);
    });

    it('travels with an export, once', async () => {
      const id = await overridden();
      const own = await view(id);
      const exported = await text(exportBundle(context.projectId, {}));
      await db().project.create({ data: { id: `${context.projectId}-copy`, name: 'Copy' } });
      for (const projectId of [`${context.projectId}-copy`, context.projectId]) {
        await uploadAndWork({ projectId, name: 'runs.faultline.jsonl' }, exported);
        const { reviews, verdict } = await findRunView(projectId, id);
        const imported = projectId !== context.projectId;
        expect({ reviews, verdict }).toEqual({
          reviews: imported ? asImported(own.reviews) : own.reviews,
          verdict: { ...own.verdict, imported },
        });
      }
    });
  });
});
