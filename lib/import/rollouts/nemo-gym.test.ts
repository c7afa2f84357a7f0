import { expect, it } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';
import { aGymRow } from '@/test/rollout-rows';

const read = (rows: object[], beside = {}) => importTexts({ 'night.jsonl': jsonLines(rows), ...beside });
const failure = (task: number) => ({
  _ng_task_index: task,
  _ng_rollout_index: 0,
  _ng_failure_class: 'agent_timeout',
  _ng_failure_message: 'Out of time',
  agent_ref: { name: 'tide_agent' },
});

it('reads each reply and call of the episode, and the parts of its reward', () => {
  const [run] = read([
    aGymRow({ reward: 0.5, reward_components: { correct: 0, format: 1 }, judged: true }),
  ]).runs;
  expect(run).toMatchObject({
    ...{ task: '0', trial: '0', harness: 'tide_agent', model: 'owl-2', outcome: 'failed', score: 0.5 },
    ...{ tokens: { input: 40, output: 9 }, tools: [{ name: 'tide' }] },
  });
  expect(run.spans).toMatchObject([
    { kind: 'user' },
    { kind: 'llm', reasoning: 'Look it up.' },
    { kind: 'tool', output: 'No table', exitCode: 2, status: 'error' },
    { kind: 'llm', output: 'At 06:10.' },
  ]);
  expect(run.scores.map(({ name }) => name)).toEqual(['reward', 'correct', 'format', 'judged']);
});

it('reads columns that are JSON text, and takes a count of 0 tokens for none', () => {
  const row = aGymRow({}, { usage: { input_tokens: 0, output_tokens: 0 } });
  const texts = {
    response: JSON.stringify(row.response),
    responses_create_params: JSON.stringify(row.responses_create_params),
  };
  const { runs } = read([{ ...row, ...texts }]);
  expect(runs).toEqual(read([row]).runs);
  expect(runs[0].tokens.input).toBeNull();
});

it('shows the patch and the tests of a SWE task', () => {
  const report = { resolved: false, tests_status: { FAIL_TO_PASS: { failure: ['test_neap'] } } };
  const metadata = { model_patch: '+neap', eval_report: { 'sea__tide-1': report } };
  const [run] = read([aGymRow({ reward: 0, instance_id: 'sea__tide-1', metadata })]).runs;
  expect(run.task).toBe('sea__tide-1');
  expect(run.spans.at(-1)).toMatchObject({ role: 'test', name: 'test_neap', status: 'error' });
  expect(run.artifacts).toContainEqual(expect.objectContaining({ role: 'diff', text: '+neap' }));
});

it('takes a masked reward for no grade', () => {
  const [run] = read([aGymRow({ reward: 0, mask_sample: true, failure_kind: 'judge_failed' })]).runs;
  expect(run).toMatchObject({ outcome: 'errored', score: null, ending: { name: 'judge_failed' } });
});

it('lets a retry replace the failures before it, and refuses no side file', () => {
  const { responses_create_params } = aGymRow();
  const { runs, problems, lostAttempts } = read([aGymRow()], {
    'night_failures.jsonl': jsonLines([failure(0), failure(1), failure(0)]),
    'night_materialized_inputs.jsonl': jsonLines([
      { _ng_task_index: 1, instance_id: 'neap', responses_create_params },
    ]),
    'night_reward_profiling.jsonl': jsonLines([{ 'mean/reward': 1 }]),
    'night_aggregate_metrics.json': [
      { agent_ref: { name: 'tide_agent' }, agent_metrics: { 'mean/reward': 1 } },
    ],
  });
  expect(problems).toEqual([]);
  expect(runs).toMatchObject([
    { task: 'neap', model: 'owl-2', outcome: 'errored', ending: { kind: 'timeout' } },
    { task: '0', outcome: 'passed', reported: { value: 1, reason: expect.stringContaining('leaves out') } },
  ]);
  expect(lostAttempts?.get(runs[1].id)).toHaveLength(2);
});

it('refuses no empty file of failures', () => {
  expect(read([aGymRow()], { 'night_failures.jsonl': '' }).problems).toEqual([]);
});

it('knows a rollout by its response’s id in any file, unless that id is a mere name', () => {
  const count = (id: string) =>
    read([aGymRow({}, { id })], { 'merged.jsonl': jsonLines([aGymRow({}, { id })]) }).runs.length;
  expect([count('resp_0a1b2c3d4e5f60718293a4b5'), count('swebench-tide-1')]).toEqual([1, 2]);
});
