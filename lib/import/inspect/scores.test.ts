import { describe, expect, it } from 'vitest';
import { diagnoseAll } from '@/lib/diagnose/engine';
import { importTexts } from '@/test/import-files';

const SPEC = { task: 'riddles', task_id: 't1', eval_id: 'e1', model: 'acme/owl-2' };
const MESSAGES = [
  { role: 'user', content: 'How many legs?' },
  { role: 'assistant', content: 'Eight.' },
];
const NOON = '2026-03-02T12:00:00Z';
const LATER = '2026-03-05T09:00:00Z';

const sample = (id: number, fields: object) => ({
  id,
  epoch: 1,
  uuid: `u${id}`,
  messages: MESSAGES,
  completed_at: NOON,
  ...fields,
});
const scored = (value: unknown, fields = {}) => ({ scores: { judge: { value, ...fields } } });
const result = (name: string, metric = 'accuracy', value = 0.5, fields = {}, params = {}) => ({
  scorer: 'judge',
  name,
  metrics: { [metric]: { value, params }, stderr: { value: 0.1 } },
  ...fields,
});

function read(samples: object[], results?: object, spec = {}) {
  const log = {
    eval: { ...SPEC, ...spec },
    results,
    samples: samples.map((fields, id) => sample(id, fields)),
  };
  const { runs, problems } = importTexts({ 'log.json': log });
  expect(problems).toEqual([]);
  return runs;
}
const outcomes = (...log: Parameters<typeof read>) => read(...log).map(({ outcome }) => outcome);

describe('the headline', () => {
  const both = { scores: { format: { value: 'C' }, judge: { value: { leaked: 'C', solved: 'I' } } } };
  const mean = [{ name: 'inspect_ai/mean' }];
  const format = result('format', 'accuracy', 1, { scorer: 'format' });

  it.each([
    [
      'the first score of the results',
      { scores: [result('solved'), result('leaked'), format] },
      {},
      'judge/solved',
    ],
    [
      'the one that the results name',
      { scores: [format, result('solved')], headline: { scorer: 'judge', score: 'solved' } },
      {},
      'judge/solved',
    ],
    [
      'the first with the declared metric',
      { scores: [format, result('solved', 'mean')] },
      { headline_metric: { metric: 'mean' } },
      'judge/solved',
    ],
    [
      'the first, where the declared one is gone',
      { scores: [format] },
      { headline_metric: { score: 'gone' } },
      'format',
    ],
    [
      "an aggregate's key",
      { scores: [result('judge', 'aggregate', 0, {}, { key: 'solved' })] },
      {},
      'judge/solved',
    ],
    ['the key that a metric is named for', { scores: [result('judge', 'solved')] }, {}, 'judge/solved'],
    [
      'the declared one of an unfinished log',
      undefined,
      { headline_metric: { score: 'solved' } },
      'judge/solved',
    ],
    [
      "the first of an unfinished log's scorers",
      undefined,
      { scorers: [{ name: 'pack/judge', metrics: { solved: mean, leaked: mean } }] },
      'judge/solved',
    ],
    [
      'the first key that fits their pattern',
      undefined,
      { scorers: [{ name: 'judge', metrics: [{ 'sol*': mean }] }] },
      'judge/solved',
    ],
    ["the samples' first scorer, where the log says nothing", undefined, {}, 'format'],
  ])('is %s', (_, results, spec, scoreName) => {
    expect(read([both], results, spec)).toMatchObject([
      {
        scoreName,
        outcome: scoreName === 'format' ? 'passed' : 'failed',
        scores: [
          { name: 'format', value: 1 },
          { name: 'judge/leaked', value: 1 },
          { name: 'judge/solved', value: 0 },
        ],
      },
    ]);
  });

  it("is left to a person where it is the task's own blend of several keys", () => {
    expect(read([both], { scores: [result('judge', 'blend')] })).toMatchObject([
      { outcome: 'unknown', score: null, scoreName: null, warnings: [expect.stringContaining('Choose')] },
    ]);
  });

  it.each([
    ['a null key', scored({ solved: null, tidy: 1 })],
    ['a missing key', scored({ tidy: 1 })],
    ['NaN for the whole score', scored('NaN')],
    ['another scorer alone', { scores: { format: { value: 'C' } } }],
  ])('has no stand-in for %s', (_, fields) => {
    expect(read([fields], { scores: [result('solved')] })).toMatchObject([
      { outcome: 'unknown', score: null, warnings: [expect.any(String)] },
    ]);
  });
});

describe('a value', () => {
  it.each([
    ['I', 0, 'failed'],
    ['P', 0.5, 'failed'],
    ['N', 0, 'failed'],
    [true, 1, 'passed'],
    ['Yes', 1, 'passed'],
    ['1.0', 1, 'passed'],
    [{ solved: 'C' }, 1, 'passed'],
    [[1, 0], null, 'unknown'],
    ['plausible', null, 'unknown'],
  ])('of %j scores %s', (value, score, outcome) => {
    expect(read([scored(value)])).toMatchObject([{ score, outcome }]);
  });

  it('that is a strange word counts as 0 only where it does in the total', () => {
    const samples = [scored('C'), scored('wrong')];
    expect(outcomes(samples, { scores: [result('judge')] })).toEqual(['passed', 'failed']);
    const converted = result('judge', 'accuracy', 1, {}, { to_float: 'lenient' });
    expect(outcomes(samples, { scores: [converted] })).toEqual(['passed', 'unknown']);
    expect(outcomes([scored('good'), scored('bad')], { scores: [result('judge')] })).toEqual([
      'unknown',
      'unknown',
    ]);
  });

  it('of 1 is no pass where another sample has 7, in a file or in an archive', () => {
    const archive = importTexts({
      'a.eval/header.json': { eval: SPEC },
      'a.eval/samples/0_epoch_1.json': sample(0, scored(1)),
      'a.eval/samples/1_epoch_1.json': sample(1, scored('7')),
    });
    for (const runs of [read([scored(1), scored('7')]), archive.runs])
      expect(runs).toMatchObject([
        { outcome: 'unknown', score: 1 },
        { outcome: 'unknown', score: 7 },
      ]);
  });

  it('keeps its scale whatever the scale of another key', () => {
    expect(outcomes([scored({ solved: 1, steps: 12 })], { scores: [result('solved')] })).toEqual(['passed']);
  });
});

describe("a score's reason", () => {
  it.each([
    [scored(null, { reason: 'grader_failed' }), 'errored'],
    [scored('I', { reason: 'grader_failed' }), 'failed'],
    [scored(null, { reason: 'scoring_failed', explanation: 'No logprobs' }), 'errored'],
    [scored(null, { metadata: { unscored_reason: 'grader_failed' } }), 'errored'],
    [scored('I', { explanation: 'Grade not found in model output: well' }), 'failed'],
  ])('in %j blames the grader', (fields, outcome) => {
    const [run] = read([{ scores: { ...fields.scores, format: { value: 'I' } } }]);
    expect(run?.outcome).toBe(outcome);
    expect(diagnoseAll([run!])[0]?.attribution?.side).toBe('grader');
  });

  it("does not blame the grader for the model's refusal", () => {
    const [run] = read([scored('I', { reason: 'refusal' })]);
    expect(diagnoseAll([run!])[0]?.attribution?.side).not.toBe('grader');
  });

  it('leaves out an excluded sample, even one that ended in an error', () => {
    const excluded = scored(null, { reason: 'excluded' });
    const runs = read([excluded, { ...excluded, error: { message: 'OSError()' } }]);
    expect(runs.map(({ outcome }) => outcome)).toEqual(['unknown', 'unknown']);
    expect(diagnoseAll(runs).map(({ attribution }) => attribution)).toEqual([null, null]);
  });
});

it('marks an invalidated sample, and keeps its grade', () => {
  const invalidation = { timestamp: LATER, author: 'ana', reason: 'stale image' };
  expect(read([{ ...scored('C'), invalidation }])).toMatchObject([
    {
      outcome: 'passed',
      gradedAt: Date.parse(LATER),
      warnings: [expect.stringContaining('ana ("stale image")')],
    },
  ]);
});

describe('a later grade', () => {
  const [first] = read([scored('I')]);
  const earlier = { outcome: 'failed', score: 0, gradedAt: Date.parse(NOON), path: null };

  it('by an edit keeps the run and its history', () => {
    const history = [
      { value: 'I' },
      { value: 'UNCHANGED', explanation: 'Looked again.' },
      { value: 'C', provenance: { timestamp: LATER } },
    ];
    expect(first?.gradedAt).toBe(earlier.gradedAt);
    expect(read([scored('C', { history })])).toMatchObject([
      { id: first?.id, outcome: 'passed', gradedAt: Date.parse(LATER), earlierGrades: [earlier] },
    ]);
  });

  it.each(['score', 'score_edit'])('takes its time from a %s event', (event) => {
    expect(read([{ ...scored('C'), events: [{ event, timestamp: LATER }] }])).toMatchObject([
      { id: first?.id, gradedAt: Date.parse(LATER) },
    ]);
  });

  it("by a person ends the grader's fault", () => {
    const history = [
      { value: null, reason: 'grader_failed' },
      { value: 'I', reason: 'UNCHANGED' },
    ];
    const [run] = read([scored('I', { reason: 'grader_failed', history })]);
    expect(run).toMatchObject({ outcome: 'failed', earlierGrades: [{ outcome: 'errored' }] });
    expect(run?.spans.find(({ role }) => role === 'verifier')?.status).toBe('ok');
  });
});

describe("Inspect's own total", () => {
  const reported = (...log: Parameters<typeof read>) => read(...log)[0]?.reported;

  it('names a reducer other than the mean', () => {
    const config = { epochs: 2, epochs_reducer: ['pass_at_2'] };
    expect(
      reported([scored('C'), scored('I')], { scores: [result('judge', 'accuracy', 1)] }, { config }),
    ).toEqual({
      by: 'Inspect',
      metric: 'accuracy',
      value: 1,
      runs: 2,
      reason: expect.stringContaining('2 epochs by "pass_at_2"'),
    });
  });

  it('is that of the declared reducer', () => {
    const scores = ['max', 'mean'].map((reducer, at) => result('judge', 'accuracy', 1 - at / 2, { reducer }));
    const spec = { config: { epochs: 2 }, headline_metric: { reducer: 'mean' } };
    expect(reported([scored('C'), scored('I')], { scores }, spec)).toMatchObject({
      value: 0.5,
      reason: null,
    });
  });

  it('says that it leaves out errors', () => {
    expect(
      reported([scored('C'), { error: { message: 'OSError()' } }], { scores: [result('judge', 'mean', 1)] }),
    ).toMatchObject({
      runs: 1,
      reason: 'Inspect leaves out 1 sample that ended in an error.',
    });
  });
});

describe('a second log under one task id', () => {
  const log = (eval_id: string, created: string, status: string, samples: object[], spec = {}) => ({
    status,
    eval: { ...SPEC, eval_id, created, ...spec },
    samples,
  });
  const sound = sample(0, scored('C'));
  const again = sample(1, { ...scored('C'), uuid: 'u1-again' });

  it.each([
    ['ended in an error', { error: { message: 'OSError()' } }],
    ['was invalidated', { ...scored('I'), invalidation: { timestamp: NOON } }],
  ])('replaces a sample that %s, and holds the reused one once', (_, fields) => {
    const { runs, lostAttempts } = importTexts({
      'a.json': log('e2', LATER, 'success', [sound, again]),
      'b.json': log('e1', NOON, 'error', [sound, sample(1, fields)]),
    });
    expect(runs.map(({ sourceId, job, outcome }) => [sourceId, job, outcome])).toEqual([
      ['u0', 't1', 'passed'],
      ['u1-again', 't1', 'passed'],
    ]);
    expect(lostAttempts?.get(runs[1]!.id)).toMatchObject([{ sourceId: 'u1' }]);
  });

  const error = { message: 'OSError()', traceback: 'OSError: no space' };
  const retry = { 'b.json': log('e2', LATER, 'success', [{ ...again, error_retries: [error] }]) };

  it.each([
    ['was deleted', {}],
    ['is there too', { 'a.json': log('e1', NOON, 'error', [sample(1, { error })]) }],
  ])('shows the lost attempt once where the first log %s', (_, first) => {
    const { runs, lostAttempts } = importTexts({ ...first, ...retry });
    expect(runs).toMatchObject([{ outcome: 'passed' }]);
    expect(lostAttempts?.get(runs[0]!.id)).toMatchObject([
      { outcome: 'errored', artifacts: [{ role: 'exception', text: error.traceback }] },
    ]);
  });

  it('replaces nothing of another model or epoch', () => {
    const { runs } = importTexts({
      'a.json': log('e1', NOON, 'success', [sample(1, scored('I')), sample(1, { uuid: 'u2', epoch: 2 })]),
      'b.json': log('e2', LATER, 'success', [again], { model: 'acme/hawk' }),
    });
    expect(runs).toHaveLength(3);
  });

  it('replaces nothing where its writer gives that id to every evaluation', () => {
    const unnamed = (value: string) => [sample(1, { ...scored(value), uuid: undefined })];
    const { runs } = importTexts({
      'a.json': log('e1', NOON, 'success', unnamed('I')),
      'b.json': log('e2', LATER, 'success', unnamed('C')),
    });
    expect(runs.map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
  });
});
