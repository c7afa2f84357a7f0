// In every format that leaves it to the writer: no 1 out of 10 passes, no score stands in, and none is lost.
import { describe, expect, it } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';

const chat = (task, fields) => ({
  task_id: task,
  messages: [
    { role: 'user', content: `Do ${task}` },
    { role: 'assistant', content: 'Done' },
  ],
  ...fields,
});

const attribute = (key, value) => ({
  key,
  value: typeof value === 'string' ? { stringValue: value } : { doubleValue: value },
});

const trace = (at, attributes) => {
  const span = { traceId: `${at + 1}`.repeat(32), spanId: `${at + 1}`.repeat(16), name: 'agent', attributes };
  return { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] };
};

const job = (rewards) =>
  Object.fromEntries(
    rewards.map((each, at) => [
      `job/t${at}/result.json`,
      { task_name: `t${at}`, trial_name: `t${at}`, config: {}, verifier_result: { rewards: each } },
    ]),
  );

const grades = (files) => importTexts(files).runs.map(({ outcome, score }) => [outcome, score]);
const named = (files) =>
  importTexts(files).runs.map(({ scores }) =>
    Object.fromEntries(scores.map(({ name, value }) => [name, value])),
  );

describe.each([
  ['message lists in one file', (marks) => ({ a: marks.map((reward, at) => chat(`t${at}`, { reward })) })],
  [
    'message lists in a folder each',
    (marks) => Object.fromEntries(marks.map((reward, at) => [`${at}/a.json`, chat(`t${at}`, { reward })])),
  ],
  [
    'faultline.score',
    (marks) => ({ a: jsonLines(marks.map((mark, at) => trace(at, [attribute('faultline.score', mark)]))) }),
  ],
  [
    'evaluations',
    (marks) => ({
      a: jsonLines(
        marks.map((mark, at) =>
          trace(at, [
            attribute('gen_ai.evaluation.name', 'correctness'),
            attribute('gen_ai.evaluation.score.value', mark),
          ]),
        ),
      ),
    }),
  ],
  ["Harbor's rewards", (marks) => job(marks.map((reward) => ({ reward })))],
  [
    'a table',
    (marks) => ({ 'a.csv': `task,score\n${marks.map((mark, at) => `t${at},${mark}\n`).join('')}` }),
  ],
])('%s', (_, filesOf) => {
  it('pass no 1 beside a 7', () => {
    expect(grades(filesOf([1, 0, 7]))).toEqual([1, 0, 7].map((score) => ['unknown', score]));
  });

  it('pass a 1 where nothing has more', () => {
    expect(grades(filesOf([1, 0.5]))).toEqual([
      ['passed', 1],
      ['failed', 0.5],
    ]);
  });
});

it("keeps one suite's scale from another", () => {
  const traces = [1, 7].map((mark, at) =>
    trace(at, [attribute('faultline.score', mark), attribute('faultline.suite', `s${at}`)]),
  );
  expect(grades({ a: jsonLines(traces) })).toEqual([
    ['passed', 1],
    ['unknown', 7],
  ]);
});

it("lets no reward stand in for a message list's empty verdict", () => {
  expect(grades({ a: chat('t', { resolved: null, reward: 1 }) })).toEqual([['unknown', null]]);
});

it('lets no side key stand in for the reward that a Harbor trial lacks', () => {
  expect(grades(job([{ reward: 0, lint: 1 }, { lint: 1 }, { solved: 1 }]))).toEqual([
    ['failed', 0],
    ['unknown', null],
    ['passed', 1],
  ]);
});

it.each(['reward', 'score'])("reads a Harbor trial's lone %s", (word) => {
  const result = { task_name: 't', trial_name: 't', config: {}, verifier_result: { [word]: 1 } };
  expect(grades({ 'job/t/result.json': result })).toEqual([['passed', 1]]);
});

it("keeps a step's score apart from its trace's, in Langfuse and in LangSmith", () => {
  const time = '2026-01-01T00:00:00Z';
  const langfuse = {
    id: 't',
    observations: [{ id: 'step', traceId: 't', type: 'SPAN', startTime: time }],
    scores: [
      { name: 'right', value: 0 },
      { name: 'right', value: 1, observationId: 'step' },
    ],
  };
  const run = (id, parent_run_id, avg) => ({
    ...{ id, name: id, parent_run_id, run_type: 'chain', start_time: time, end_time: time },
    feedback_stats: { right: { n: 1, avg } },
  });
  const scores = { right: 0, 'right (step)': 1 };
  expect(named({ a: langfuse, b: [run('root', null, 0), run('step', 'root', 1)] })).toEqual([scores, scores]);
});

it("keeps a message list's scores, and none of its settings", () => {
  const files = { a: chat('t', { utility: false, security: true, rewards: { style: 3 }, temperature: 1 }) };
  expect(named(files)).toEqual([{ utility: 0, security: 1, 'rewards/style': 3 }]);
  expect(grades(files)).toEqual([['unknown', null]]);
});

it("keeps the figures of an OpenHands benchmark's own result", () => {
  const history = [{ id: 0, source: 'user', action: 'message', args: { content: 'Go' } }];
  const files = { a: { instance_id: 'i', history, test_result: { score: 0.5, metrics: { f1: 1 } } } };
  expect(named(files)).toEqual([{ score: 0.5, 'metrics/f1': 1 }]);
});

it.each([
  ['task,score,f1,safe,max_tokens,note\na,0,0.9,yes,100,slow\n', { score: 0, f1: 0.9, safe: 1 }],
  ['task,score,passed\na,7,no\n', { outcome: 0, score: 7 }],
  ['task,score\na,1\n', {}],
  [[{ task: 'a', reward: 1, scores: { style: 4 } }], { reward: 1, 'scores/style': 4 }],
])('keeps the columns of figures in %j', (table, scores) => {
  expect(named({ 'a.csv': table })).toEqual([scores]);
});

it("adds a table's scores to those of the trace that it grades", () => {
  const files = { 'a.json': chat('t', { style_score: 3 }), 'b.csv': 'task,score,f1\nt,1,0.5\n' };
  expect(named(files)).toEqual([{ score: 1, f1: 0.5, style_score: 3 }]);
});

it('gives a trace the mark out of 10 that a table has for it', () => {
  expect(grades({ 'a.json': chat('t', {}), 'b.csv': 'task,score\nt,7\n' })).toEqual([['unknown', 7]]);
});

it("says that a table's completions went unread", () => {
  const { runs, notices } = importTexts({
    'a.csv': 'task,prompt,completion,reward\nt,Add them,It is four,1\n',
  });
  const unread = expect.stringContaining('(under completion) went unread');
  expect([runs[0].warnings, notices]).toEqual([[unread], [{ path: 'a.csv', message: unread }]]);
});

it('keeps the keys of a rollout whose reward has several', () => {
  const files = { a: { prompt: 'One?', completion: '1', reward: { right: 1, brief: 0 } } };
  expect([named(files), grades(files)]).toEqual([
    [{ 'reward/right': 1, 'reward/brief': 0 }],
    [['unknown', null]],
  ]);
});

it('does not take columns of rollouts for one rollout', () => {
  const columns = { prompt: ['One?', 'Two?'], completion: ['1', '3'], reward: [1, 0] };
  expect(importTexts({ 'a.json': columns })).toMatchObject({ runs: [], problems: [{ path: 'a.json' }] });
});

it('counts a table out of 10 from each of two nights', () => {
  expect(grades({ 'monday.csv': 'task,score\na,7\n', 'tuesday.csv': 'task,score\na,9\n' })).toEqual([
    ['unknown', 7],
    ['unknown', 9],
  ]);
});
