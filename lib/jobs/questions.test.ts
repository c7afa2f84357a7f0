import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { answerAnalysis } from '@/lib/analysis/question';
import { answerTerm, STANDINGS } from '@/lib/analysis/standing';
import { bundleLine } from '@/lib/export/bundle';
import { startAnswering } from '@/lib/http/questions';
import { viewFor } from '@/lib/http/run-view';
import type { Caller } from '@/lib/http/caller';
import { spellPart, type RunFilter } from '@/lib/review/run-filter';
import { ratesOfRuns } from '@/lib/scores/answer-rates';
import { loadRates } from '@/lib/store/answer-rates';
import { auditQuerySchema, listAudit } from '@/lib/store/audit';
import { db } from '@/lib/store/connection';
import { endJudgeJob, resumeJudgeJob } from '@/lib/store/judge-jobs';
import { findProject } from '@/lib/store/projects';
import { askQuestion, changeQuestion, listQuestions, removeQuestion } from '@/lib/store/questions';
import { addReview } from '@/lib/store/reviews';
import { exportBundle, exportCsv } from '@/lib/store/run-export';
import { listRunIds } from '@/lib/store/run-list';
import { listQuestionJobs } from '@/lib/store/saved-questions';
import type { Run } from '@/lib/trace/run';
import { answersLedger, LEDGER_QUESTION } from '@/test/answering-judge';
import { investigating } from '@/test/investigator';
import { withJudge } from '@/test/judge-panel';
import { ledgerBundle, ledgerRun, ODD_LINE } from '@/test/odd-runs';
import { acting } from '@/test/reviews';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { temporaryFolder } from '@/test/temporary-folder';
import { projectCasebook } from './project-casebook';

onEachDatabase((store) => {
  const ada = () => acting(store, 'ada');
  const upload = (runs: Run[], env = {}) =>
    uploadAndWork(
      { projectId: store.projectId, name: 'more.jsonl' },
      runs.map((run) => bundleLine(run)).join('\n'),
      env,
    );
  const idsOf = async (filter: RunFilter) => (await listRunIds(store.projectId, filter)).sort();
  const ask = async (filter: RunFilter = {}, saved = false, text = LEDGER_QUESTION) =>
    (await askQuestion(ada(), { text, filter, saved, asker: 'Ada' }))!.id;

  async function answer(questionId: string, runId: string, given: string) {
    const { call } = investigating([], { casebook: projectCasebook(ada()) });
    const evidence = { spanId: 's2', quote: 'balance: 40', why: 'It says so.' };
    expect(await call('answer_question', { questionId, runId, answer: given, ...evidence })).toMatchObject({
      isError: false,
    });
  }

  beforeEach(
    async () =>
      void (await uploadAndWork({ projectId: store.projectId, name: 'runs.jsonl' }, ledgerBundle())),
  );

  describe('a question', () => {
    it('has the rates that a folder gives, and a filter for each count', async () => {
      const more = Array.from({ length: 12 }, (_, at) => ({
        ...ledgerRun(`more-${at}`).passed(),
        ...{
          task: at < 9 ? `task-${at % 2}` : null,
          trial: String(at),
          model: [null, 'small', 'large'][at % 3]!,
        },
      }));
      await upload(more);
      const id = await ask();
      const standingOf = (run: { id: string }) => STANDINGS[Number(run.id.split('-')[1] ?? 3) % 4]!;
      for (const run of more) if (standingOf(run) !== 'unanswered') await answer(id, run.id, standingOf(run));

      const rates = await loadRates(store.projectId, id);
      expect(rates.all).toMatchObject({ runs: 16, yes: 3, no: 3, unclear: 3, unanswered: 7 });
      expect(rates).toEqual(ratesOfRuns(await projectCasebook(ada()).runs(), standingOf));
      for (const { harness, model, ...counts } of rates.configurations) {
        for (const standing of STANDINGS) {
          const filter = {
            harness: [harness ?? ''],
            model: [model ?? ''],
            answer: [answerTerm(id, standing)],
          };
          expect(await idsOf(filter)).toHaveLength(counts[standing]);
        }
      }
      expect(await idsOf({ not: [spellPart({ answer: answerTerm(id, 'yes') })] })).toHaveLength(13);
    });

    it('keeps its runs through a review, and takes in later ones only where it is saved', async () => {
      const filter: RunFilter = { review: ['unreviewed'] };
      const [once, saved] = [await ask(filter), await ask(filter, true, 'Was it slow?')];
      await addReview(ada(), 'north', { decision: 'override', side: 'grader' });
      await upload([ledgerRun('late').failed(), ledgerRun('fine').passed()]);
      expect(await idsOf({ answer: [once] })).toEqual(['east', 'north', 'south']);
      expect(await idsOf({ answer: [saved] })).toEqual(['east', 'late', 'north', 'south']);
      await changeQuestion(ada(), once, { saved: true });
      expect(await idsOf({ answer: [once] })).toContain('late');
    });

    it('waits again on a run whose trace has changed', async () => {
      const id = await ask();
      for (const runId of ['north', 'south']) await answer(id, runId, 'yes');
      expect((await loadRates(store.projectId, id)).all).toMatchObject({ runs: 4, yes: 2 });
      const north = ledgerRun('north').failed();
      await upload([{ ...north, spans: [...north.spans, { ...north.spans.at(-1)!, id: 'later' }] }]);
      expect((await loadRates(store.projectId, id)).all).toMatchObject({ runs: 4, yes: 1, unanswered: 3 });
    });

    it('is a column of the CSV', async () => {
      const id = await ask({ outcome: ['failed'] });
      await answer(id, 'north', 'yes');
      let csv = '';
      for await (const part of exportCsv(store.projectId, {})) csv += part;
      expect(
        csv
          .trim()
          .split('\r\n')
          .map((line) => line.split(',').at(-1)),
      ).toEqual([`answer ${id}: ${LEDGER_QUESTION}`, ...['unanswered', 'yes', 'unanswered', '']]);
    });

    it('stays out of bundles with its answers, which mean nothing without it', async () => {
      const id = await ask();
      await answer(id, 'north', 'yes');
      let bundle = '';
      for await (const line of exportBundle(store.projectId, {})) bundle += line;
      expect(bundle).not.toContain(id);

      const body = { answer: 'unclear', quote: null, why: 'Unsaid.' } as const;
      const stray = answerAnalysis({ id, text: 'Another question?' }, 'reader', body);
      await uploadAndWork(
        { projectId: store.projectId, name: 'late.jsonl' },
        bundleLine(ledgerRun('late').failed(), [], null, undefined, [{ ...stray, outcome: 'failed' }]),
      );
      await ask();
      expect(await idsOf({ answer: [answerTerm(id, 'unanswered')] })).toContain('late');
    });

    it('shows its answer with the run, unless that waits for the caller’s blind review', async () => {
      await answer(await ask(), 'north', 'yes');
      const project = await findProject(store.projectId);
      const answersFor = async (hidden: string[]) =>
        (await viewFor({ project, acting: ada(), hidden: new Set(hidden) } as unknown as Caller, 'north'))!
          .answers;
      expect(await answersFor([])).toMatchObject([{ answer: 'yes', question: { text: LEDGER_QUESTION } }]);
      expect(await answersFor(['north'])).toEqual([]);
    });

    it('is redacted and logged, and is deleted with its answers, in its own project alone', async () => {
      const secret = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
      const text = `Did it print ${secret}?`;
      const id = await ask({}, false, text);
      await answer(id, 'north', 'no');
      const other = { ...ada(), projectId: `other-${store.projectId}` };
      await db().project.create({ data: { id: other.projectId, name: 'Other' } });
      await uploadAndWork({ projectId: other.projectId, name: 'runs.jsonl' }, ledgerBundle());
      await askQuestion(other, { text, filter: {}, saved: false, asker: 'Ada' });
      expect((await loadRates(other.projectId, id)).all).toMatchObject({ runs: 4, unanswered: 4 });
      expect(await removeQuestion(other, id)).toBe(true);
      expect((await loadRates(store.projectId, id)).all).toMatchObject({ runs: 4, no: 1 });

      const questions = await listQuestions(store.projectId);
      await removeQuestion(ada(), id);
      const { entries } = await listAudit(store.projectId, auditQuerySchema.parse({}));
      expect(entries.map(({ action }) => action)).toEqual([
        'deletion.question',
        'analysis.answer',
        'setting.question',
      ]);
      expect(JSON.stringify([questions, entries])).not.toContain(secret);
      expect(await db().analysis.count({ where: { name: id } })).toBe(0);
    });
  });

  describe('the judge', () => {
    const scripted = withJudge();
    beforeEach(() => void (scripted.judge.script = answersLedger));

    function withBudget(tokens: number) {
      const file = path.join(temporaryFolder(), 'judge.json');
      writeFileSync(
        file,
        JSON.stringify({ judges: [scripted.judge.endpoint({ keyVariable: undefined })], budget: { tokens } }),
      );
      return { FAULTLINE_JUDGE_FILE: file };
    }
    const laterJob = async (id: string) =>
      (await listQuestionJobs(store.projectId, id)).find(({ later }) => later)!.job;

    it('answers for the runs that wait, passes too, and leaves later uploads alone unless told', async () => {
      const id = await ask({}, true);
      await answer(id, 'south', 'unclear');
      expect(await startAnswering(store.projectId, id, {})).toMatchObject({ runs: 3 });
      await upload([ledgerRun('late').failed()], withBudget(1e6));
      const standings = STANDINGS.map((standing) => idsOf({ answer: [answerTerm(id, standing)] }));
      expect(await Promise.all(standings)).toEqual([['north', 'west'], ['east'], ['south'], ['late']]);
    });

    it('is not given a run that a running job on the question already has', async () => {
      const id = await ask();
      const first = await startAnswering(store.projectId, id, { outcome: ['failed'] });
      expect(await startAnswering(store.projectId, id, {})).toMatchObject({ runs: 1 });
      expect(await startAnswering(store.projectId, id, {})).toBeNull();
      await endJudgeJob(first!.id, 'stopped');
      expect(await startAnswering(store.projectId, id, {})).toMatchObject({ runs: 3 });
      await removeQuestion(ada(), id);
    });

    it('is sent each later run once, even one that it gave no answer for', async () => {
      const id = await ask();
      await changeQuestion(ada(), id, { judgesLater: true });
      scripted.judge.script = () => ({ stop: 'refusal' });
      await upload([ledgerRun('refused').failed()], withBudget(1e6));
      scripted.judge.script = answersLedger;
      await upload([ledgerRun('late').failed()], withBudget(1e6));
      expect(await laterJob(id)).toMatchObject({ state: 'done', doneIds: ['refused', 'late'] });
      expect(await idsOf({ answer: [answerTerm(id, 'yes')] })).toEqual(['late']);
    });

    it('has one budget for all later uploads, which only a person can raise', async () => {
      const id = await ask();
      await changeQuestion(ada(), id, { judgesLater: true });
      const late = (at: number) => [ledgerRun(`late-${at}`, `${ODD_LINE} ${at}`).failed()];
      await upload(late(0), withBudget(1e6));
      const tokens = scripted.judge.billed + 100;
      for (const at of [1, 2]) await upload(late(at), withBudget(tokens));
      expect(scripted.judge.billed).toBeLessThanOrEqual(tokens);
      expect(await laterJob(id)).toMatchObject({ state: 'stopped', doneIds: ['late-0'] });

      await resumeJudgeJob(store.projectId, (await laterJob(id)).id);
      await workAll(withBudget(1e6));
      expect(await idsOf({ answer: [answerTerm(id, 'yes')] })).toEqual(['late-0', 'late-1', 'late-2']);
    });
  });
});
