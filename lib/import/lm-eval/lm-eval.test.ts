import { expect, it } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';
import { anLmEvalSample } from '@/test/rollout-rows';

const DATE = '2026-03-01T10-00-00.123456';
const SAMPLES = `samples_tide_times_${DATE}.jsonl`;
const results = {
  results: { tide_times: { 'exact_match,strict': 0.5 } },
  configs: { tide_times: { filter_list: [{ name: 'strict' }, { name: 'loose' }] } },
  'n-shot': { tide_times: 5 },
  'n-samples': { tide_times: { effective: 2 } },
  config: { model_args: 'pretrained=lab/owl-2,dtype=auto' },
};
const read = (rows: object[], beside = {}) => importTexts({ [SAMPLES]: jsonLines(rows), ...beside });
const filtered = [
  anLmEvalSample({ filter: 'strict', exact_match: 0 }),
  anLmEvalSample({ filter: 'strict', doc_id: 1 }),
  anLmEvalSample({ filter: 'loose' }),
  anLmEvalSample({ filter: 'loose', doc_id: 1 }),
];

it('makes one run of a document’s filters, graded by the first, and says so', () => {
  const { runs, problems, notices } = read(filtered, { [`results_${DATE}.json`]: results });
  expect(problems).toEqual([]);
  expect(runs.map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
  expect(runs[0]).toMatchObject({
    ...{
      suite: 'tide_times',
      task: '0',
      model: 'lab/owl-2',
      startedAt: Date.parse('2026-03-01T10:00:00.123Z'),
    },
    scores: [
      { name: 'exact_match,strict', value: 0 },
      { name: 'exact_match,loose', value: 1 },
    ],
    reported: { value: 0.5, runs: 2 },
  });
  expect(notices).toEqual([{ path: SAMPLES, message: expect.stringContaining('exact_match,loose') }]);
});

it('reads the indented lists of 0.4.2, which name no filter', () => {
  const rows = filtered.map((row) => ({
    ...row,
    filter: undefined,
    metrics: undefined,
    arguments: [['Tide?', {}]],
  }));
  const { runs } = importTexts({
    'pretrained__owl_tide_times.jsonl': JSON.stringify(rows, null, 2),
    'results.json': results,
  });
  expect(runs).toMatchObject([
    { suite: 'tide_times', scoreName: 'exact_match,strict', taskText: 'Tide?' },
    { task: '1' },
  ]);
});

it('shows each choice’s likelihood, and grades by no perplexity', () => {
  const [run] = read([
    anLmEvalSample({
      arguments: {
        gen_args_0: { arg_0: 'Tide:', arg_1: ' high' },
        gen_args_1: { arg_0: 'Tide:', arg_1: ' low' },
      },
      resps: [[['-0.5', 'True']], [['-2.5', 'False']]],
      metrics: ['perplexity', 'acc', 'acc_norm', 'f1'],
      ...{ perplexity: -0.5, acc: 1, acc_norm: 0, f1: [0, 0] },
    }),
  ]).runs;
  expect(run).toMatchObject({ outcome: 'passed', scoreName: 'acc' });
  expect(run.spans.map(({ input, output }) => input ?? output)).toEqual([
    'Tide:',
    'Choice 0, log-likelihood -0.5: high\nChoice 1, log-likelihood -2.5: low',
  ]);
});

it('knows no outcome without a metric for each document, or on another scale', () => {
  const outcomes = (...values: unknown[]) =>
    read(values.map((bleu, doc_id) => anLmEvalSample({ doc_id, metrics: ['bleu'], bleu }))).runs.map(
      ({ outcome }) => outcome,
    );
  expect([...outcomes(['a', 'b']), ...outcomes(1, 40)]).toEqual(['unknown', 'unknown', 'unknown']);
});

it('tells two evaluations apart by their dates, and a repeated row from a filter', () => {
  const rows = jsonLines([anLmEvalSample(), anLmEvalSample()]);
  const files = { [SAMPLES]: rows, [`copy/${SAMPLES}`]: rows, [SAMPLES.replace('03-01', '03-02')]: rows };
  expect(importTexts(files).runs).toHaveLength(4);
});

it('reads the samples inside the results, and refuses totals that come alone', () => {
  expect(importTexts({ 'all.json': { ...results, samples: { tide_times: filtered } } }).runs).toHaveLength(2);
  expect(importTexts({ 'results.json': results }).problems[0].message).toContain('--log_samples');
  expect(read(filtered, { 'results_2026-01-01T10-00-00.json': results }).problems).toEqual([]);
});
