import { expect, it } from 'vitest';
import { importTexts } from '@/test/import-files';
import { importRun } from '@/test/span-story';
import { sketch, testsOf, toolsOf } from '@/test/span-tree';

const trial = (task: string, fields: object = {}) => ({
  id: `id-${task}`,
  trial_name: `${task}.1-of-1.friday`,
  task_id: task,
  instruction: 'Rotate the logs.',
  is_resolved: false,
  failure_mode: 'unset',
  parser_results: { test_kept: 'passed', test_rotated: 'failed' },
  total_input_tokens: 0,
  total_output_tokens: 0,
  ...fields,
});

const FOLDER = 'friday/rotate/rotate.1-of-1.friday';
const METADATA = {
  'friday/run_metadata.json': {
    run_id: 'friday',
    dataset_name: 'ops',
    agent_name: 'terminus-2',
    model_name: 'owl-2',
    accuracy: 0.5,
  },
};

it("reads a trial with Terminus's episodes and the reasons for its failed tests", () => {
  const run = importRun({
    ...METADATA,
    [`${FOLDER}/results.json`]: trial('rotate'),
    [`${FOLDER}/panes/post-test.txt`]:
      '=== FAILURES ===\n___ test_rotated ___\nE  no app.log.1\n=== summary ===\nFAILED t.py::test_rotated\n',
    [`${FOLDER}/agent-logs/episode-0/prompt.txt`]: 'Rotate the logs.',
    [`${FOLDER}/agent-logs/episode-0/response.txt`]: '{"commands": [{"keystrokes": "ls\\n"}]}',
    [`${FOLDER}/agent-logs/episode-1/prompt.txt`]: 'app.log',
    [`${FOLDER}/agent-logs/episode-1/response.txt`]: '{"commands": [], "task_complete": true}',
  });
  expect(run).toMatchObject({
    suite: 'ops',
    job: 'friday',
    harness: 'terminus-2',
    model: 'owl-2',
    outcome: 'failed',
    tokens: { input: null },
  });
  expect(sketch(run)).toEqual([
    'sandbox',
    'agent',
    '  user',
    '  llm',
    '    tool unknown',
    '  llm',
    '    final-answer',
    'verifier',
    '  test',
    '  test error',
  ]);
  expect(toolsOf(run)[0]?.output).toBe('app.log');
  expect(testsOf(run)[1]?.error).toBe('E  no app.log.1');
});

it.each([
  ['agent_timeout', true, 'agent', 'passed'],
  ['agent_installation_failed', false, 'install', 'failed'],
  ['parse_error', null, 'verifier', 'errored'],
])('marks the phase of %s', (failure_mode, is_resolved, role, outcome) => {
  const run = importRun({
    [`${FOLDER}/results.json`]: trial('rotate', { failure_mode, is_resolved, parser_results: null }),
  });
  expect(run.spans.filter(({ status }) => status === 'error')).toMatchObject([{ role, error: failure_mode }]);
  expect(run.outcome).toBe(outcome);
});

it("takes from the run's results only the trials that have no folder", () => {
  const { runs, problems } = importTexts({
    ...METADATA,
    'friday/results.json': {
      results: [trial('rotate'), trial('purge')],
      resolved_ids: [],
      unresolved_ids: ['rotate', 'purge'],
    },
    [`${FOLDER}/results.json`]: trial('rotate'),
  });
  expect(problems).toEqual([]);
  expect(runs.map(({ source }) => source.path)).toEqual([FOLDER, 'friday/results.json']);
});

it("gives the run's own accuracy to each trial that it counts, and refuses none of the run's side files", () => {
  const { runs, problems } = importTexts({
    ...METADATA,
    'friday/results.json': {
      accuracy: 0.5,
      results: [trial('rotate'), trial('prune', { is_resolved: true })],
    },
    'friday/spend.json': { dollars: 3 },
    [`${FOLDER}/results.json`]: trial('rotate'),
    'friday/stray/stray.1-of-1.monday/results.json': trial('stray'),
  });
  const total = { by: 'Terminal-Bench', metric: 'accuracy', value: 0.5, runs: 2, reason: null };
  expect(problems).toEqual([]);
  expect(Object.fromEntries(runs.map(({ task, reported }) => [task, reported]))).toEqual({
    rotate: total,
    prune: total,
    stray: null,
  });
});
