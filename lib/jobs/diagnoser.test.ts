import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { randomLcg } from 'd3-random';
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { opinionBy } from '@/lib/analysis/analysis';
import * as places from '@/lib/diagnose/rules/places';
import { ruleMatcher } from '@/lib/diagnose/rules/match';
import { ruleSchema } from '@/lib/diagnose/rules/rule';
import { bundleLine } from '@/lib/export/bundle';
import { withFile, withoutRule, withRule } from '@/lib/http/rules';
import { dismissalOf } from '@/lib/review/edits';
import { findOpinion, findRunVersion, listOpinionDigests } from '@/lib/store/analyses';
import { db } from '@/lib/store/connection';
import { findDiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { endJudgeJob, findJudgeJob, resumeJudgeJob, startJudgeJob } from '@/lib/store/judge-jobs';
import * as diagnoses from '@/lib/store/diagnoses';
import { muteCheck, withMuted } from '@/lib/store/muted-checks';
import { findProject } from '@/lib/store/projects';
import { answerProposal } from '@/lib/store/proposal-answers';
import { findProposal, listProposals } from '@/lib/store/proposals';
import { markRepair } from '@/lib/store/repair-standings';
import { findIncident, loadRepairs } from '@/lib/store/repairs';
import { loadCheckPrecision } from '@/lib/store/review-figures';
import { addReview } from '@/lib/store/reviews';
import { changeRules } from '@/lib/store/rules';
import { exportBundle } from '@/lib/store/run-export';
import { loadRun } from '@/lib/store/run-load';
import { findRunView } from '@/lib/store/run-view';
import { chooseGrading } from '@/lib/store/suite-gradings';
import type { Run } from '@/lib/trace/run';
import { investigating } from '@/test/investigator';
import { withJudge } from '@/test/judge-panel';
import { ledgerBundle, ledgerDiagnosis, ledgerRun, ODD_LINE, ODD_RULE } from '@/test/odd-runs';
import { acting } from '@/test/reviews';
import { calls, JUDGE_ENV, refusal } from '@/test/scripted-judge';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { aTrialThatBroke } from '@/test/trial-builder';
import * as diagnoser from './diagnoser';
import { diagnoseProject } from './diagnose';
import { previewChange, type PreviewOptions } from './preview';
import { projectCasebook } from './project-casebook';
import { discardOpinion, recordAnalysis } from './record-analysis';

const rule = ruleSchema.parse(ODD_RULE);
const folder = mkdtempSync(path.join(tmpdir(), 'faultline-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

onEachDatabase((store) => {
  const view = async (id: string) => (await findRunView(store.projectId, id))!;
  const sideOf = async (id: string) => (await view(id)).verdict?.side;

  const project = async () => (await findProject(store.projectId))!;
  const preview = (draft: typeof rule, options?: PreviewOptions) =>
    previewChange(store.projectId, ({ rules }) => ({ rules: withRule(rules, draft) }), { draft, ...options });

  async function setRules(...rules: (typeof rule)[]) {
    await changeRules(store.projectId, (known) => withFile(known, rules));
    await workAll();
  }

  beforeEach(
    async () =>
      void (await uploadAndWork({ projectId: store.projectId, name: 'runs.jsonl' }, ledgerBundle())),
  );

  describe('rules', () => {
    it('do what their preview says, and are undone by their removal', async () => {
      const before = await sideOf('north');
      const { matches, searched, next } = await preview(rule);
      expect([searched, next]).toEqual([4, null]);
      expect(matches.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
        { id: 'north', before, after: 'environment', effect: 'explains' },
        { id: 'south', effect: 'explains' },
        { id: 'west', before: null, effect: 'finding' },
      ]);
      expect(await sideOf('north')).not.toBe('environment');

      await setRules(rule);
      expect([await sideOf('north'), await sideOf('east')]).toEqual(['environment', before]);
      await setRules();
      expect(await sideOf('north')).toBe(before);
    });

    it('are previewed as changing a disputed run, and no adjudicated one', async () => {
      const review = (by, side, adjudicate = false) =>
        addReview(acting(store, by), 'north', { decision: 'override', side, adjudicate });
      const effect = async () => (await preview(rule)).matches.find(({ id }) => id === 'north')!.effect;
      await review('ada', 'grader');
      await review('bo', 'owner');
      expect(await effect()).toBe('explains');
      await review('cy', 'owner', true);
      expect(await effect()).toBe('reviewed');
    });

    it('are not previewed as outranked by a muted check', async () => {
      const run = aTrialThatBroke('agent', 'KeyError', ODD_LINE, { id: 'crashed' }).errored();
      await uploadAndWork({ projectId: store.projectId, name: 'more.jsonl' }, bundleLine(run));
      const anywhere = { ...rule, place: 'anywhere' as const };
      const effect = async () => (await preview(anywhere)).matches.find(({ id }) => id === 'crashed')!.effect;
      expect(await effect()).toBe('outranked');
      await muteCheck(acting(store, 'ada'), (await view('crashed')).diagnosis.attribution!.check!, true);
      await workAll();
      expect(await effect()).toBe('explains');
    });

    it('are previewed within bounds, behind the rules that come first', async () => {
      const first = await preview(rule, { limits: { runs: 3, ms: 60_000 } });
      const rest = await preview(rule, { from: first.next! });
      expect([first.searched, rest.searched, first.matches.length + rest.matches.length]).toEqual([3, 1, 3]);
      expect(await preview(rule, { limits: { runs: 3, ms: -1 } })).toMatchObject({
        searched: 0,
        next: expect.any(Number),
      });
      await setRules({ ...rule, name: 'Earlier' });
      const { matches } = await preview(rule);
      expect(matches.find(({ id }) => id === 'north')!.effect).toBe('outranked');
    });
  });

  describe('a preview', () => {
    const OTHER_LINE = 'ledgerd: quota is spent';
    const other = {
      ...rule,
      name: 'Quota',
      pattern: 'ledgerd: quota',
      side: 'owner',
      mode: 'task-defect',
    } as const;

    /** Crashes and odd lines under two harnesses, with a chosen pass mark, a judge's opinion and reviews. */
    async function fill(random: () => number, accepts: boolean) {
      const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
      const runs = Array.from({ length: 16 }, (_, index) => {
        const line = [ODD_LINE, OTHER_LINE, 'connected', ODD_LINE][index % 4];
        const names = {
          id: `run-${index}`,
          suite: 'ledger',
          task: pick(['a', 'b']),
          harness: pick(['otter', 'wren']),
        };
        return index < 4
          ? aTrialThatBroke('agent', 'KeyError', line!, names).errored()
          : ledgerRun(names.id, line).passed({ ...names, score: pick([0.1, 0.2, 0.3, 1]) });
      });
      await chooseGrading(acting(store), 'ledger', { scoreName: null, passMark: 0.5, lowerIsBetter: false });
      await uploadAndWork(
        { projectId: store.projectId, name: 'more.jsonl' },
        runs.map((run) => bundleLine(run)).join('\n'),
      );
      const [report] = await ruleMatcher([rule])((await loadRun(store.projectId, 'north'))!);
      const judged = { ...report!, check: 'judge', side: 'harness' as const, mode: 'mistranslation' };
      const reports = [
        { ...judged, explanation: { basis: 'judged' as const, confidence: 0.7, summary: 'Misread.' } },
      ];
      await recordAnalysis(
        acting(store),
        (await findRunVersion(store.projectId, 'north'))!,
        opinionBy('judge', { side: 'harness', votes: [], reports }),
      );
      await workAll();
      await addReview(acting(store, 'ada'), `run-${pick([0, 3])}`, {
        decision: 'override',
        side: 'grader',
      });
      const [{ kin }] = (await listProposals(store.projectId)).pending;
      const { id } = (await findProposal(store.projectId, kin))!;
      if (accepts) await answerProposal(acting(store), kin, { id, answer: 'accept' });
      await addReview(acting(store, 'ada'), 'south', { decision: 'override', side: 'grader' });
      await addReview(acting(store, 'bo'), 'south', {
        decision: 'override',
        side: pick(['grader', 'owner'] as const),
      });
    }

    async function verdicts() {
      const runs = await db().run.findMany({ where: { projectId: store.projectId } });
      return new Map(
        runs.map((run) => [run.id, [run.blame, run.mode, run.causeSignature, run.unearnedPass].join()]),
      );
    }

    async function previewAll(change: Parameters<typeof previewChange>[1], from?: number) {
      const { changes, next } = await previewChange(store.projectId, change, {
        from,
        limits: { runs: 12, ms: 60_000 },
      });
      return next === null ? changes : changes.concat(await previewAll(change, next));
    }

    /** Gives how many verdicts changed. */
    async function expectForetold(change: Parameters<typeof previewChange>[1], make: () => Promise<unknown>) {
      const [before, { revision }] = [await verdicts(), await project()];
      const foretold = await previewAll(change);
      expect([await verdicts(), (await project()).revision]).toEqual([before, revision]);
      await make();
      await workAll();
      const changed = [...(await verdicts())].filter(([id, verdict]) => verdict !== before.get(id));
      expect(
        Object.fromEntries(foretold.map(({ id, after }) => [id, `${after.blame ?? ''},${after.mode ?? ''}`])),
      ).toEqual(Object.fromEntries(changed.map(([id, verdict]) => [id, verdict.split(',', 2).join()])));
      return changed.length;
    }

    const ofRules = (change: Parameters<typeof changeRules>[1]) =>
      expectForetold(
        ({ rules }) => ({ rules: change(rules) }),
        () => changeRules(store.projectId, change),
      );
    const ofMuting = (check: string, muted: boolean) =>
      expectForetold(
        ({ mutedChecks }) => ({ mutedChecks: withMuted(mutedChecks, check, muted) }),
        () => muteCheck(acting(store), check, muted),
      );

    it.each([11, 222, 3333])('names exactly the verdicts that then change, in set-up %i', async (seed) => {
      await fill(randomLcg(seed), seed % 2 === 0);
      const crash = (await view('run-0')).diagnosis.attribution!.check!;
      const anywhere = { ...rule, place: 'anywhere' as const };
      const counts = [
        await ofMuting(crash, true),
        await ofRules((rules) => withRule(rules, anywhere)),
        await ofRules((rules) => withRule(rules, { ...anywhere, pattern: 'quota' }, rules[0]!.id)),
        await ofMuting(crash, false),
        await ofRules((rules) =>
          withFile(rules, [{ ...rule, side: 'grader', mode: 'wrong-verdict' }, other]),
        ),
        await ofRules((rules) => withoutRule(rules, rules[0]!.id)),
      ];
      // An accepted proposal holds the crashes in place, so that muting their check changes nothing.
      expect(counts.filter((count) => count > 0).length).toBeGreaterThanOrEqual(4);
    });

    it('leaves out what an earlier change has yet to do', async () => {
      await changeRules(store.projectId, (rules) => withRule(rules, rule));
      expect((await preview(other)).changes).toEqual([]);
      const removal = await previewAll(({ rules }) => ({ rules: withoutRule(rules, rules[0]!.id) }));
      expect(removal.map(({ id }) => id).sort()).toEqual(['north', 'south']);
    });
  });

  describe('diagnosing', () => {
    it('goes on where the rules change during a pass', async () => {
      await changeRules(store.projectId, (rules) => withRule(rules, rule));
      const { loadEvidence } = diagnoser;
      const spy = vi.spyOn(diagnoser, 'loadEvidence').mockImplementationOnce(async (...given) => {
        await changeRules(store.projectId, () => []);
        return loadEvidence(...given);
      });
      await diagnoseProject({ id: 'pass', data: { projectId: store.projectId }, lastAttempt: false });
      spy.mockRestore();
      expect(await findDiagnosisBacklog(await project())).toEqual({ runs: 4 });
      expect((await view('north')).diagnosing).toBe(true);

      const earlier = await project();
      await workAll();
      expect(await findDiagnosisBacklog(earlier)).not.toBeNull();
      expect(await findDiagnosisBacklog(await project())).toBeNull();
    });

    it('goes on while a pass is due for runs that nothing has marked yet', async () => {
      await chooseGrading(acting(store), '', { scoreName: null, passMark: 0, lowerIsBetter: false });
      expect(await findDiagnosisBacklog(await project())).toEqual({ runs: 0 });
      await workAll();
    });
  });

  describe('a renamed rule', () => {
    const renamed = { ...rule, name: 'Replica is behind' };
    const reworded = { ...renamed, pattern: 'epochs behind', repair: 'Wait for it.' };

    it.each([
      ['on the page', (rules) => withRule(rules, reworded, rules[0].id)],
      ['in a file', (rules) => withFile(rules, [renamed])],
      [
        'for a new rule to take its name',
        (rules) => withFile(rules, [{ ...rule, pattern: 'connected' }, renamed]),
      ],
    ])('keeps its repair and that one’s status: %s', async (_, change) => {
      // As the first release stored a rule.
      await db().rule.create({ data: { projectId: store.projectId, id: 'first', body: rule } });
      await changeRules(store.projectId, (rules) => rules);
      await workAll();
      const [{ id }] = await loadRepairs(await project());
      await markRepair(store.projectId, id, 'accepted');
      await changeRules(store.projectId, change);
      await workAll();
      expect(await findIncident(await project(), { repair: id })).toMatchObject({
        state: 'accepted',
        repair: { title: renamed.name, runs: { length: 2 } },
      });
    });

    it('keeps its record under review, and its dismissed findings', async () => {
      await setRules(rule);
      const edits = [dismissalOf((await view('north')).diagnosis.findings.at(-1)!)];
      await addReview(acting(store), 'north', { decision: 'override', side: 'grader', edits });
      await setRules(renamed);
      const ofRules = (await loadCheckPrecision(await project())).filter(({ builtIn }) => !builtIn);
      expect(ofRules).toMatchObject([
        { check: `rule:${renamed.name}`, precision: { runs: 1 }, dismissedFindings: 1 },
      ]);
    });
  });

  describe('a project’s casebook', () => {
    const casebook = (...hidden: string[]) => projectCasebook(acting(store), new Set(hidden));
    const analysesOf = async (id: string) => (await casebook().open(id))!.analyses;
    const change = (data: object) =>
      db().run.updateMany({ where: { projectId: store.projectId, id: 'north' }, data });
    const answer = {
      ...{ kind: 'answer', name: 'question', version: '1', author: 'reader' },
      body: { answer: 'unclear', quote: null, why: 'It does not say.' },
    } as const;

    async function submit(runId: string, { investigator = 'reader', summary = 'The replica lags.' } = {}) {
      const submission = { ...ledgerDiagnosis(runId), summary };
      return investigating([], { casebook: casebook(), investigator }).call('submit_diagnosis', submission);
    }

    it('has an opinion in force at once, with no job and with one reading of the grid', async () => {
      const readsGrid = vi.spyOn(diagnoses, 'listDiagnosisStates');
      for (const id of ['north', 'south']) expect((await submit(id)).text).toContain('the run’s attribution');
      expect(readsGrid).toHaveBeenCalledTimes(1);
      readsGrid.mockRestore();
      const { diagnosis, verdict, reviews } = await view('north');
      expect(diagnosis.attribution).toMatchObject({ basis: 'judged', investigator: 'reader' });
      expect([verdict?.side, reviews]).toEqual(['environment', []]);
      expect(await findDiagnosisBacklog(await project())).toBeNull();

      await setRules();
      expect((await view('north')).diagnosis).toEqual(diagnosis);
      const entries = await db().auditEntry.findMany({
        where: { projectId: store.projectId, action: 'analysis.opinion' },
      });
      expect(entries).toHaveLength(2);
    });

    it('keeps an opinion that comes during a pass', async () => {
      await changeRules(store.projectId, () => []);
      const { loadEvidence } = diagnoser;
      const spy = vi.spyOn(diagnoser, 'loadEvidence').mockImplementationOnce(async (...given) => {
        const evidence = await loadEvidence(...given);
        await submit('north');
        return evidence;
      });
      await diagnoseProject({ id: 'pass', data: { projectId: store.projectId }, lastAttempt: false });
      spy.mockRestore();
      expect(await sideOf('north')).toBe('environment');
      await workAll();
      expect(await view('north')).toMatchObject({ diagnosing: false, verdict: { side: 'environment' } });
    });

    it('lets the newest opinion stand, and the one before it once that is discarded', async () => {
      const standing = async () => (await view('north')).diagnosis.attribution?.investigator;
      for (const investigator of ['first', 'second', 'first']) await submit('north', { investigator });
      expect((await analysesOf('north')).map(({ name }) => name)).toEqual(['second', 'first']);
      expect(await standing()).toBe('first');
      await discardOpinion(acting(store), (await findRunVersion(store.projectId, 'north'))!, 'first');
      expect(await standing()).toBe('second');
    });

    it('redacts what an investigator writes, and takes any characters', async () => {
      const key = ['ghp', '_', 'a1B2c3D4e5'.repeat(3), 'f6G7h8'].join('');
      await submit('north', { investigator: 'odd\0name', summary: `It used ${key} \0 \ud800.` });
      const stored = JSON.stringify([await analysesOf('north'), await view('north')]);
      expect(stored).toContain('It used ');
      expect(stored).not.toMatch(/ghp_a1B2|\\u0000|\\ud800/);
    });

    it('keeps an answer through a change of outcome, and nothing through one of content', async () => {
      await submit('north');
      await casebook().record('north', answer);
      await change({ outcome: 'errored' });
      expect(await analysesOf('north')).toEqual([answer]);

      const reading = casebook();
      await reading.open('north');
      await change({ contentHash: 'grown' });
      await expect(reading.record('north', answer)).rejects.toThrow('has changed');
      expect(await db().analysis.count({ where: { run: { projectId: store.projectId } } })).toBe(0);
    });

    it('keeps analyses when only a score comes, and none once the trace has grown', async () => {
      const upload = (name: string, run: Run) =>
        uploadAndWork({ projectId: store.projectId, name }, bundleLine(run));
      const hash = async () => (await findRunVersion(store.projectId, 'north'))!.contentHash;
      await submit('north');
      const [first, earlier] = [await analysesOf('north'), await hash()];
      await upload('scored.jsonl', ledgerRun('north').failed({ score: 0.25 }));
      expect(await hash()).not.toBe(earlier);
      expect([await analysesOf('north'), await sideOf('north')]).toEqual([first, 'environment']);
      await upload('grown.jsonl', ledgerRun('north').says('One more thing.').failed());
      expect([await analysesOf('north'), await sideOf('north')]).toEqual([[], 'model']);
    });

    it('sends opinions along in a bundle, less any that misquote their run', async () => {
      await setRules({ ...rule, explains: false });
      for (const id of ['north', 'south']) await submit(id);
      const [{ opinions }, sent] = [await view('north'), await analysesOf('north')];
      let exported = '';
      for await (const line of exportBundle(store.projectId, {}))
        exported += line.includes('"id":"south"')
          ? line.replace('"text":"balance: 40"', '"text":"made up"')
          : line;
      await db().run.deleteMany({ where: { projectId: store.projectId } });

      const bundle = await uploadAndWork({ projectId: store.projectId, name: 'export.jsonl' }, exported);
      expect(await analysesOf('north')).toEqual(expect.arrayContaining(sent));
      expect(await view('north')).toMatchObject({ opinions, verdict: { side: 'environment' } });
      expect((await view('south')).opinions).toEqual([]);
      expect(bundle).toMatchObject({
        problems: [],
        notices: [{ message: expect.stringContaining('1 analysis of run south') }],
      });
    });

    it('says what has come of each opinion', async () => {
      const states = async () =>
        (await view('north')).opinions.map((each) => `${each.investigator} ${each.state}`);
      for (const investigator of ['first', 'second']) await submit('north', { investigator });
      await casebook().record('north', opinionBy('third', { side: null, votes: [], reports: [] }));
      expect(await states()).toEqual(['third abstains', 'second stands', 'first replaced']);
      await setRules(rule);
      expect(await states()).toContain('second outranked');
      expect((await findRunView(store.projectId, 'north', new Set(['north'])))?.opinions).toEqual([]);
    });

    it('tells nothing that was said of a hidden run', async () => {
      await submit('north');
      const blind = casebook('north');
      expect(await blind.open('north')).toMatchObject({ diagnosis: { attribution: null }, analyses: [] });
      expect((await blind.captions(['north'])).get('north')?.summary).toBeNull();
      expect((await blind.runs()).find(({ id }) => id === 'north')).toMatchObject({
        side: null,
        cause: null,
      });
    });

    it('lets no filter of a search tell the verdict of a hidden run, and keeps the causes closed', async () => {
      await submit('north');
      const call = (name: string, input: object, ...hidden: string[]) =>
        investigating([], { casebook: casebook(...hidden) }).call(name, input);
      const asked = { pattern: ODD_LINE, literal: true, blame: 'environment' };
      expect((await call('search', asked)).text).toContain('run north');
      expect((await call('search', asked, 'north')).text).not.toContain('north');
      expect(await call('list_causes', {}, 'north')).toMatchObject({ isError: true });
    });

    it('lists the causes with the ids and the status that Repairs has', async () => {
      await submit('north');
      const { call } = investigating([], { casebook: casebook() });
      const { id } = (await loadRepairs(await project())).find(({ side }) => side === 'environment')!;
      await markRepair(store.projectId, id, 'accepted');
      expect((await call('list_causes')).text).not.toContain(id);
      expect((await call('list_causes', { status: 'all' })).text).toMatch(new RegExp(`${id} .* accepted `));
      expect((await call('incident_report', { causeId: id })).text).toMatch(/Accepted[^]*\(run north\)/);
    });

    it('searches a run once for each version of a rule', async () => {
      await setRules(rule);
      const searches = vi.spyOn(places, 'passagesAt');
      await muteCheck(acting(store), 'harness-swap', true);
      await workAll();
      expect([searches.mock.calls.length, await sideOf('north')]).toEqual([0, 'environment']);
      await setRules(rule, { ...rule, name: 'Another', pattern: 'never said' });
      expect(searches).toHaveBeenCalledTimes(4);
      searches.mockRestore();
      await setRules();
      expect(await analysesOf('north')).toEqual([]);
    });
  });

  describe('a job of the judge', () => {
    const context = withJudge();
    beforeEach(() => void vi.stubEnv('SCRIPTED_JUDGE_KEY', JUDGE_ENV.SCRIPTED_JUDGE_KEY));
    afterEach(() => vi.unstubAllEnvs());

    async function work(id: string, tokens = 1e6) {
      const file = path.join(folder, 'judge.json');
      writeFileSync(
        file,
        JSON.stringify({ judges: [context.judge.endpoint()], budget: { tokens }, concurrency: 1 }),
      );
      await workAll({ FAULTLINE_JUDGE_FILE: file });
      return (await findJudgeJob(store.projectId, id))!;
    }
    const start = async (...ids: string[]) => (await startJudgeJob(store.projectId, ids)).id;

    it('leaves an opinion that later diagnoses keep, until it is discarded', async () => {
      expect(await work(await start('north', 'gone'))).toMatchObject({
        state: 'done',
        spentTokens: context.judge.billed,
      });
      await setRules({ ...rule, explains: false });
      expect(await sideOf('north')).toBe('environment');
      expect(context.judge.asked).toHaveLength(2);
      await setRules();
      await work(await start('north'));
      expect(context.judge.asked).toHaveLength(2);

      await discardOpinion(acting(store), (await findRunVersion(store.projectId, 'north'))!, 'judge');
      await workAll();
      expect(await sideOf('north')).not.toBe('environment');
    });

    it('has no say on a run that has changed since', async () => {
      await work(await start('north'));
      await db().run.updateMany({
        where: { projectId: store.projectId, id: 'north' },
        data: { contentHash: 'grown' },
      });
      await setRules();
      expect(await findOpinion((await findRunVersion(store.projectId, 'north'))!.key, 'judge')).toBeNull();
      expect(await sideOf('north')).not.toBe('environment');
    });

    it.each(['passed', 'errored'])(
      'has no say once a suite’s choice has made the run %s',
      async (outcome) => {
        await work(await start('north'));
        expect((await listOpinionDigests(store.projectId)).size).toBe(1);
        await db().run.updateMany({ where: { projectId: store.projectId }, data: { outcome } });
        expect((await listOpinionDigests(store.projectId)).size).toBe(0);
        expect(await findOpinion((await findRunVersion(store.projectId, 'north'))!.key, 'judge')).toBeNull();
      },
    );

    it('stops at its budget, which resuming does not renew, and goes on once that is raised', async () => {
      const id = await start('north', 'south');
      context.judge.first({ ...calls('read_steps'), usage: { prompt_tokens: 15_000, completion_tokens: 1 } });
      expect(await work(id, 20_000)).toMatchObject({ state: 'stopped', doneIds: [] });
      await resumeJudgeJob(store.projectId, id);
      expect([(await work(id, 20_000)).state, context.judge.asked.length]).toEqual(['stopped', 1]);
      await resumeJudgeJob(store.projectId, id);
      const before = context.judge.billed;
      const { state, message, spentTokens } = await work(id);
      expect([state, message, spentTokens]).toEqual(['done', null, 15_001 + context.judge.billed - before]);
      expect(context.judge.asked).toHaveLength(4);
    });

    it('sends nothing more once it is stopped', async () => {
      const id = await start('north');
      const { script } = context.judge;
      context.judge.script = () => (response) => {
        context.judge.script = script;
        void endJudgeJob(id, 'stopped').then(() => refusal(429, 'Later.', { 'retry-after': '0' })(response));
      };
      expect(await work(id)).toMatchObject({ state: 'stopped', doneIds: [] });
      expect(context.judge.asked).toHaveLength(1);
    });

    it('lists a run that the provider rejects, and goes on', async () => {
      context.judge.first(refusal(400, 'Blocked by our content filter.'));
      expect(await work(await start('north', 'south'))).toMatchObject({
        state: 'done',
        rejections: [{ runId: 'north', reason: expect.stringContaining('content filter') }],
      });
      expect([await sideOf('north'), await sideOf('south')]).toEqual(['model', 'environment']);
    });

    it('takes a run whose recorded fault is muted', async () => {
      const run = aTrialThatBroke('agent', 'KeyError', ODD_LINE, { id: 'crashed' }).errored();
      await uploadAndWork({ projectId: store.projectId, name: 'more.jsonl' }, bundleLine(run));
      await work(await start('crashed'));
      expect(context.judge.asked).toEqual([]);
      await muteCheck(acting(store), (await view('crashed')).diagnosis.attribution!.check!, true);
      context.judge.first(calls('submit_diagnosis', { side: 'undetermined', summary: 'Unclear.' }));
      await work(await start('crashed'));
      expect(context.judge.asked).toHaveLength(1);
    });

    it('says why it failed', async () => {
      context.judge.script = () => refusal(404, 'No such model.');
      expect(await work(await start('north'))).toMatchObject({
        state: 'failed',
        message: expect.stringContaining('No such model.'),
        spentTokens: 0,
      });
    });
  });
});
