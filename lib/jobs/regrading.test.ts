// One attempt is one run: the cases that the property test's model leaves out.
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { runQuerySchema } from '@/lib/review/run-filter';
import { findBundle, removeBundle } from '@/lib/store/bundles';
import { db } from '@/lib/store/connection';
import { replaceTable } from '@/lib/store/outcome-tables';
import { addReview } from '@/lib/store/reviews';
import { exportBundle, exportCsv } from '@/lib/store/run-export';
import { correctNames } from '@/lib/store/run-names';
import { listRuns } from '@/lib/store/run-list';
import { loadRun } from '@/lib/store/run-load';
import { currentId } from '@/lib/store/run-merge';
import { loadRecords } from '@/lib/store/run-records';
import { findRunView } from '@/lib/store/run-view';
import { csv, harborTrial, tarOfFiles, tracePart, trajectory } from '@/test/attempt-files';
import { importTexts, jsonLines } from '@/test/import-files';
import { chat, otlpRequest, says, TRACE_ID } from '@/test/otlp-requests';
import { acting } from '@/test/reviews';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';

const night = (...scores) =>
  csv(
    'task,model,trial,score',
    scores.map((score, task) => [`t${task}`, 'owl', 1, score]),
  );

const traced = (sessionId, task = 't0') => ({
  faultline: 1,
  run: { sourceId: sessionId, task, spans: [{ id: 's', kind: 'llm', name: 'owl', output: sessionId }] },
});

onEachDatabase((context) => {
  const send = (name, content, labels = {}) =>
    uploadAndWork(
      { projectId: context.projectId, name, labels },
      typeof content === 'string' ? content : JSON.stringify(content),
    );
  const sendFiles = async (files) =>
    uploadAndWork({ projectId: context.projectId, name: 'files.tar' }, await tarOfFiles(files));
  const rows = async () =>
    (await listRuns(context.projectId, runQuerySchema.parse({ sort: 'task', order: 'asc' }))).runs;
  const outcomes = async () => (await rows()).map(({ outcome }) => outcome[0]).join('');
  const only = async () => {
    const all = await rows();
    expect(all).toHaveLength(1);
    return (await loadRun(context.projectId, all[0].id))!;
  };
  const review = (id) =>
    addReview(acting(context), id, { decision: 'override', side: 'grader', note: 'Too strict.' });
  const remove = (bundle) => removeBundle(bundle, acting(context).actor).then(() => workAll());
  const replace = async (bundle) => {
    const replaced = await replaceTable(bundle, bundle.replaceable[0].path, acting(context).actor);
    await workAll();
    return replaced;
  };

  describe('names', () => {
    const namesOf = ({ suite, harness, model }) => ({ suite, harness, model });
    /** As the list and the run's page have them, which must agree. */
    const shown = async () => {
      const [row] = await rows();
      expect(namesOf(await only())).toEqual(namesOf(row));
      return namesOf(row);
    };
    const restore = () => correctNames(context.projectId, {}, { suite: null, harness: null, model: null });
    const moveToNewProject = async () => {
      context.projectId += '-new';
      await db().project.create({ data: { id: context.projectId, name: 'New' } });
    };

    it('of an upload fill only what the trace leaves out, in a new run and in a stored one', async () => {
      await send('run.json', trajectory('one'), { model: 'other' });
      expect(await shown()).toMatchObject({ suite: null, model: 'owl-2' });
      await send('run.json', trajectory('one'), { suite: 'nightly', model: 'third' });
      expect(await shown()).toMatchObject({ suite: 'nightly', model: 'owl-2' });
      const files = { 'run.json': trajectory('one') };
      const labels = { suite: 'nightly', model: 'other' };
      expect(importTexts(files, { labels }).runs).toMatchObject([{ suite: 'nightly', model: 'owl-2' }]);
      expect(importTexts(files, { corrections: labels }).runs).toMatchObject([labels]);
    });

    it('that a trace and its table were both uploaded with do not keep the two apart', async () => {
      await send('run.json', traced('one'), { model: 'other' });
      await send('results.csv', 'task,score\nt0,1\n', { model: 'other' });
      expect(await outcomes()).toBe('p');
    });

    const withoutNames = (line) => JSON.stringify({ ...JSON.parse(line), names: undefined });
    it.each([
      ['a bundle', async () => text(exportBundle(context.projectId, {}))],
      [
        'a bundle of the first release',
        async () => withoutNames(await text(exportBundle(context.projectId, {}))),
      ],
      ['a CSV', async () => text(exportCsv(context.projectId, {}))],
    ])('outlast %s and the original after it, and can still be taken back', async (_, exported) => {
      await send('run.json', trajectory('one'), { suite: 'nightly' });
      await correctNames(context.projectId, {}, { model: 'merged' });
      const [copy, named] = [await exported(), await shown()];
      const name = copy.startsWith('{') ? 'copy.jsonl' : 'copy.csv';
      await moveToNewProject();
      await send(name, copy);
      await send('run.json', trajectory('one', 2), { model: 'other' });
      expect(await shown()).toEqual(named);
      expect(importTexts({ [name]: copy, 'run.json': trajectory('one') }).runs).toMatchObject([named]);
      await restore();
      expect(await shown()).toEqual({ ...named, model: 'owl-2' });
    });

    it('of a bundle reach a stored run, but for those that were corrected here', async () => {
      await send('run.json', trajectory('one'));
      await correctNames(context.projectId, {}, { model: 'theirs', harness: 'theirs' });
      const copy = await text(exportBundle(context.projectId, {}));
      await moveToNewProject();
      await send('run.json', trajectory('one'));
      await correctNames(context.projectId, {}, { harness: 'ours' });
      await send('copy.jsonl', copy);
      expect(await shown()).toMatchObject({ model: 'theirs', harness: 'ours' });
    });
  });

  describe('tables with no ids', () => {
    it('are other rounds under other names, even byte for byte', async () => {
      await send('monday.csv', night(1, 0));
      const tuesday = await send('tuesday.csv', night(1, 0));
      expect(tuesday).toMatchObject({
        added: 2,
        replaceable: [{ message: expect.stringContaining('monday.csv') }],
      });
      expect(await send('tuesday (1).csv', night(1, 0))).toMatchObject({ id: tuesday.id, repeated: true });
      expect(await outcomes()).toBe('ppff');
    });

    it('add only what is new as they grow, by a row or by a grade', async () => {
      await send('results.csv', night(1, 'pending'));
      expect(await send('results.csv', night(1, 0))).toMatchObject({ added: 0, replaceable: [] });
      expect(await send('results.csv', night(1, 0, 1))).toMatchObject({ added: 1, replaceable: [] });
      expect(await outcomes()).toBe('pfp');
    });

    it('are both kept under one name, until a person says that one corrects the other', async () => {
      const first = await send('results.csv', night(0, 1, 1, 0));
      const [reviewed, , , extra] = await rows();
      await review(reviewed.id);
      await review(extra.id);
      const second = await send('results.csv', night(1, 1));
      expect(second.replaceable).toMatchObject([{ path: 'results.csv', earlierId: first.id }]);
      expect(await rows()).toHaveLength(6);

      expect(await replace(second)).toEqual({ merged: 2, removed: 1 });
      expect(await outcomes()).toBe('ppf');
      expect((await findBundle(second.id))!.replaceable).toEqual([]);
      expect(await findRunView(context.projectId, reviewed.id)).toMatchObject({
        run: { outcome: 'passed', earlierGrades: [{ outcome: 'failed', path: 'results.csv' }] },
        reviews: [{ stale: true }],
        verdict: null,
      });
      expect(await send('results.csv', night(1, 1, 0, 0, 0).replace(/t[23].*\n/g, ''))).toMatchObject({
        added: 1,
      });
    });

    it('are no corrections of each other where their uploads name other models', async () => {
      await send('results.csv', 'task,score\na,1\n', { model: 'owl' });
      const other = await send('results.csv', 'task,score\na,1\nb,1\n', { model: 'wren' });
      expect(other).toMatchObject({ added: 2, replaceable: [] });
    });

    it('grade each night’s own traces, though they are equal', async () => {
      for (const session of ['monday', 'tuesday']) {
        const bundle = await sendFiles({ 'run.jsonl': traced(session), 'results.csv': night(1) });
        expect(bundle).toMatchObject({ added: 1, replaceable: [] });
      }
      expect(await outcomes()).toBe('pp');
    });

    it('correct the grades of the traces that they come with', async () => {
      await sendFiles({ 'run.jsonl': traced('one'), 'results.csv': night(0) });
      const corrected = await sendFiles({ 'run.jsonl': traced('one'), 'results.csv': night(1) });
      expect(corrected).toMatchObject({ added: 0, replaceable: [] });
      expect(await only()).toMatchObject({ outcome: 'passed', earlierGrades: [{ outcome: 'failed' }] });
    });

    it('are about graded trials only where they say the same of them all', async () => {
      await sendFiles({ ...harborTrial('job', 't0', 1), ...harborTrial('job', 't1', 0) });
      expect(await send('summary.csv', 'task,score\nt0,1\nt1,0\n')).toMatchObject({ runs: 2, added: 0 });
      await sendFiles(harborTrial('other-job', 't2', 1));
      expect(await send('later.csv', 'task,score\nt2,0\n')).toMatchObject({ added: 1 });
      expect(await outcomes()).toBe('pfpf');
    });

    it('are not about a graded trial that one of their rows happens to agree with', async () => {
      await sendFiles(harborTrial('job', 't0', 0));
      expect(await send('many.csv', 'task,model,score\nt0,owl-2,0\nt1,owl-2,1\n')).toMatchObject({
        added: 2,
      });
      expect(await send('one.csv', 'task,score\nt0,0\n')).toMatchObject({ added: 1 });
    });
  });

  describe('a grade that comes before its trace', () => {
    it('takes its review and its address along', async () => {
      await send('results.csv', night(0));
      const row = await only();
      await review(row.id);
      await send('run.jsonl', traced('one'));
      const run = await only();
      expect(run).toMatchObject({ sourceId: 'one', outcome: 'failed', gradedBy: { path: 'results.csv' } });
      expect(await currentId(context.projectId, row.id)).toBe(run.id);
      expect((await rows())[0].verdict).toMatchObject({ side: 'grader' });
    });
  });

  describe('a table that names a graded run by its id', () => {
    it('does not overrule the run’s own grader, and the run says so', async () => {
      await send('run.jsonl', { faultline: 1, run: { ...traced('one').run, outcome: 'failed', score: 0 } });
      await send('results.csv', 'run_id,score\none,1\n');
      expect(await only()).toMatchObject({
        outcome: 'failed',
        warnings: [expect.stringContaining('results.csv')],
      });
    });

    it('corrects a row where it is our own export, edited', async () => {
      await send('results.csv', night(0));
      const exported = await text(exportCsv(context.projectId, {}));
      await send('export.csv', exported.replace('failed,0', 'passed,1'));
      expect(await only()).toMatchObject({ outcome: 'passed', earlierGrades: [{ outcome: 'failed' }] });
    });
  });

  describe('two jobs with one folder name', () => {
    it('stay two, even where their traces are equal', async () => {
      const job = harborTrial('job', 'sort', 0);
      await sendFiles(job);
      await sendFiles(
        JSON.parse(JSON.stringify(job).replaceAll('"job"', '"copy"').replaceAll('job-sort__a', 'copy-a')),
      );
      expect(await outcomes()).toBe('ff');
    });
  });

  describe('a trace in parts', () => {
    const steps = ({ spans }) =>
      spans.map(({ id, kind, parentId, input, output }) => [id, kind, parentId, input, output]);

    it('is the run that the whole trace gives', async () => {
      await send('late.json', tracePart(TRACE_ID, [0, 3]));
      await send('early.json', tracePart(TRACE_ID, [1, 2]));
      const [whole] = importTexts({ whole: tracePart(TRACE_ID) }).runs;
      const run = await only();
      expect(steps(run)).toEqual(steps(whole));
      expect(run).toMatchObject({ id: whole.id, tokens: whole.tokens, warnings: [] });
    });

    it('is the same run as its export', async () => {
      await send('early.json', tracePart(TRACE_ID, [1, 2]));
      await send('late.json', tracePart(TRACE_ID, [0, 2, 3]));
      const exported = await text(exportBundle(context.projectId, {}));
      expect(await send('export.jsonl', exported)).toMatchObject({ added: 0 });
      expect(importTexts({ 'a.jsonl': exported, 'b.json': tracePart(TRACE_ID, [3]) }).runs).toHaveLength(1);
    });

    it('may have a LangSmith run’s start in one upload and its end in the next', async () => {
      const run = { id: 'r1', trace_id: 'r1', run_type: 'tool', name: 'search' };
      await send(
        '1.jsonl',
        jsonLines([{ post: [{ ...run, start_time: '2026-01-05T09:00:00Z', inputs: { input: 'owls' } }] }]),
      );
      await send(
        '2.jsonl',
        jsonLines([{ patch: [{ ...run, end_time: '2026-01-05T09:00:02Z', outputs: { output: '3 hits' } }] }]),
      );
      expect((await only()).spans).toMatchObject([
        { input: 'owls', output: '3 hits', startedAt: Date.UTC(2026, 0, 5, 9) },
      ]);
    });

    it('is kept with its secrets redacted', async () => {
      const secret = `ghp_${'a1B2'.repeat(9)}`;
      await send('1.json', otlpRequest([chat('b', 'a', { sent: [says('user', `Use ${secret}`)] })]));
      await send('2.json', tracePart(TRACE_ID, [0]));
      const { key } = await db().run.findFirstOrThrow({ where: { projectId: context.projectId } });
      const kept = JSON.stringify(await loadRecords(context.projectId, key));
      expect(kept).toContain('Use [REDACTED');
      expect(kept).not.toContain(secret);
    });
  });

  describe('deleting an upload', () => {
    it('takes its grade and the names from its table off a trace', async () => {
      await send('run.jsonl', traced('one'));
      const table = await send('results.csv', 'task,suite,score\nt0,ledger,0\n');
      expect(await only()).toMatchObject({ outcome: 'failed', suite: 'ledger' });
      await remove(table);
      expect(await only()).toMatchObject({ outcome: 'unknown', suite: null, gradedBy: null });
      expect((await rows())[0]).toMatchObject({ suite: null, verdict: null });
    });

    it('takes its trace off a grade, and out of the search', async () => {
      const trace = await send('run.json', trajectory('quince'));
      await send('results.csv', 'run_id,task,score\nquince,t0,0\n');
      const found = async () =>
        (await listRuns(context.projectId, runQuerySchema.parse({ q: 'Step 0' }))).total;
      expect(await found()).toBe(1);
      await remove(trace);
      expect(await only()).toMatchObject({ outcome: 'failed', spans: [], harness: null });
      expect(await found()).toBe(0);
    });

    it('takes back the names that it was given, but not those set on the run', async () => {
      await send('run.json', trajectory('one'), { suite: 'first' });
      const second = await send('run.json', trajectory('one'), {
        suite: 'second',
        model: 'm2',
        harness: 'h2',
      });
      await correctNames(context.projectId, {}, { harness: 'mine' });
      await remove(second);
      const names = { suite: 'first', model: 'owl-2', harness: 'mine' };
      expect(await only()).toMatchObject(names);
      expect(await rows()).toMatchObject([names]);
    });
  });
});
