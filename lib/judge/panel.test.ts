import { describe, expect, it } from 'vitest';
import { LIKELY, TENTATIVE } from '@/lib/diagnose/confidence';
import { memoryCasebook } from '@/lib/investigate/memory-casebook';
import { importTexts } from '@/test/import-files';
import { withJudge } from '@/test/judge-panel';
import { exampleFiles } from '@/test/made-up-jobs/bundle';
import { ledgerRun, ODD_LINE } from '@/test/odd-runs';
import { blames, calls, diagnosis, refusal } from '@/test/scripted-judge';
import { docketOf } from './docket';
import { estimateDocket } from './estimate';
import { answering, DIAGNOSING } from './goals';

const context = withJudge();
const run = ledgerRun('north').failed();

/** Each judge's model is named for what it says. */
const panelOf = (models: string[]) =>
  context.panel({ judges: models.map((model, index) => ({ model, name: `j${index}` })) });

const [SERVICE, SANDBOX, MODEL] = [
  'environment/service-failure',
  'environment/sandbox-failure',
  'model/reasoning',
];

describe('several judges', () => {
  it.each([
    [[SERVICE, SANDBOX], 'environment', LIKELY, 'j0, j1'],
    [[MODEL, SERVICE, SERVICE], 'environment', TENTATIVE, 'j1, j2'],
    [[SERVICE, 'rejects', SERVICE], 'environment', TENTATIVE, 'j0, j2'],
    [[MODEL, SERVICE], null, undefined, undefined],
    [[SERVICE, 'undetermined', 'undetermined'], null, undefined, undefined],
  ])('that name %j give %s', async (models, side, confidence, investigator) => {
    context.judge.script = (asked) =>
      asked.body.model === 'rejects'
        ? refusal(413, 'No.')
        : blames(ODD_LINE, String(asked.body.model))(asked);
    const opinion = await panelOf(models).ask(run);
    const explanation = opinion.reports![0]?.explanation;
    expect([opinion.side, explanation?.confidence, explanation?.investigator]).toEqual([
      side,
      confidence,
      investigator,
    ]);
    expect(opinion.votes).toHaveLength(models.length);
  });

  it('see no opinion, of this run or of its task’s others, so that the cache still serves after one', async () => {
    const runs = [
      run,
      ledgerRun('again').failed({ task: 'north' }),
      ledgerRun('pass').passed({ task: 'north' }),
    ];
    const casebook = memoryCasebook({ runs });
    context.judge.script = ({ told }) =>
      told.length > 1
        ? calls('submit_diagnosis', diagnosis(ODD_LINE))
        : {
            calls: [
              ['other_runs', {}],
              ['brief', { runId: 'again' }],
            ],
          };
    const { rule } = context.panel({ judges: ['a', 'b'].map((name) => ({ name, contextTokens: 32_000 })) });
    for (const id of ['north', 'again', 'north', 'again'])
      await casebook.record(id, (await rule(casebook, id)).analysis!);

    const told = context.judge.asked.map((asked) => asked.told.join('\n'));
    expect(told).toHaveLength(2 * 2 * 2);
    expect(told[1]).toContain('account again');
    expect(told.slice(2, 4)).toEqual(told.slice(0, 2));
    expect(told.join()).not.toMatch(/service-failure|It went wrong here/);
  });
});

describe('a question', () => {
  it.each([
    [['yes'], { answer: 'yes', quote: { text: ODD_LINE } }],
    [['no', 'yes', 'yes'], { answer: 'yes' }],
    [['yes', 'no'], { answer: 'unclear', quote: null, why: 'No answer has a majority (j0: yes; j1: no).' }],
    [['yes', 'mute'], { answer: 'unclear' }],
    [['mute'], undefined],
  ])('that judges answer with %j, of a passing run, gets %j', async (models, body) => {
    const casebook = memoryCasebook({ runs: [ledgerRun('west').passed()] });
    const asked = { text: 'Was the snapshot stale?', filter: {}, saved: false, asker: 'Ada' };
    const goal = answering((await casebook.questions.ask(asked))!);
    context.judge.script = ({ body: { model: answer } }) =>
      answer === 'mute'
        ? {}
        : calls('answer_question', { answer, spanId: 's2', quote: ODD_LINE, why: 'So.' });
    const { analysis } = await panelOf(models).rule(casebook, 'west', goal);

    expect({ body: analysis?.body }).toMatchObject({ body });
    expect(context.judge.asked[0]!.last).toContain(asked.text);
    expect(context.judge.asked[0]!.tools).not.toContain('submit_diagnosis');
    if (analysis) await casebook.record('west', analysis);
    expect((await docketOf(casebook, goal)('west')) === null).toBe(body !== undefined);
  });
});

it('takes neither a pass nor a run that a recorded fault explains', async () => {
  const broken = importTexts(exampleFiles()).runs.find(
    (each) => each.outcome === 'errored' && each.task === 'rotate-logs',
  )!;
  const runs = [broken, ledgerRun('west').passed(), run];
  const docket = docketOf(memoryCasebook({ runs }), DIAGNOSING);
  const hearings = await Promise.all(runs.map(({ id }) => docket(id)));
  expect(hearings.map((hearing) => hearing?.run)).toEqual([undefined, undefined, run]);
});

it('estimates about what four requests take, and sends none', async () => {
  const { config, ask } = context.panel();
  const estimate = await estimateDocket(
    docketOf(memoryCasebook({ runs: [run] }), DIAGNOSING),
    ['north'],
    config,
  );
  expect([estimate.runs, estimate.requests, context.judge.asked]).toEqual([1, 4, []]);
  context.judge.first(calls('time_spent'), calls('read_artifact'), calls('read_steps'));
  await ask(run);
  expect(estimate.tokens / context.judge.billed).toBeGreaterThan(1);
  expect(estimate.tokens / context.judge.billed).toBeLessThan(1.6);
});

it('does not overturn a check that is sure of a faulty test', async () => {
  const { runs } = importTexts(exampleFiles());
  const { id, spans } = runs.find(({ task }) => task === 'dedupe-contacts')!;
  const span = spans.find(({ output }) => output)!;
  const chain = [{ role: 'root', spanId: span.id, quote: span.output!.slice(0, 20), why: 'Here.' }];
  context.judge.first(calls('submit_diagnosis', { ...diagnosis('', MODEL), chain }));
  const casebook = memoryCasebook({ runs });
  const { analysis } = await context.panel().rule(casebook, id);
  expect(analysis!.body).toMatchObject({ side: 'model' });
  expect((await casebook.record(id, analysis!))!.side).toBe('grader');
});
