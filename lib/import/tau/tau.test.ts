import { describe, expect, it } from 'vitest';
import { importTexts } from '@/test/import-files';
import { importRun } from '@/test/span-story';
import { sketch, testsOf, toolsOf } from '@/test/span-tree';

describe('tau-bench', () => {
  const opening = [
    { role: 'system', content: '# Ferry agent policy\nBe kind.' },
    { role: 'user', content: 'Move my trip.' },
  ];
  const actions = [{ name: 'move_trip', kwargs: { day: 4 } }];
  const read = (traj: object[], info: object, name = 'out.json') =>
    importRun({ [name]: [{ task_id: 0, trial: 2, reward: 0, traj, info }] });

  it("reads a conversation, the grader's checks and what it expected", () => {
    const call = { id: 'c1', function: { name: 'move_trip', arguments: '{"day":5}' } };
    const run = read(
      [
        ...opening,
        { role: 'assistant', content: null, tool_calls: [call] },
        { role: 'tool', tool_call_id: 'c1', content: 'Error: sold out' },
      ],
      { task: { actions, outputs: [] }, reward_info: { info: { r_actions: 0 } } },
      'tool-calling-owl-2.5-0.0_range_0--1_user-wren-llm_0203.json',
    );
    expect(run).toMatchObject({
      suite: 'tau-bench-ferry',
      task: '0',
      trial: '2',
      harness: 'tool-calling',
      model: 'owl-2.5',
      outcome: 'failed',
      scores: [
        { name: 'reward', value: 0 },
        { name: 'r_actions', value: 0 },
      ],
    });
    expect(sketch(run)).toEqual(['system-prompt', 'user', 'llm', '  tool error', 'verifier', '  test error']);
    expect(toolsOf(run)[0]?.source.index).toBe(2);
    expect(run.artifacts).toMatchObject([{ path: 'expected-actions', text: JSON.stringify(actions) }]);
  });

  it("reads the ReAct agent's actions, and a run that ran out of steps", () => {
    const act = (name: string) => ({
      role: 'assistant',
      content: `Thought:\nGo on.\nAction:\n{"name": "${name}", "arguments": {}}`,
    });
    const run = read(
      [...opening, act('list_trips'), { role: 'user', content: 'API output: []' }, act('respond')],
      { reward_info: null },
    );
    expect(toolsOf(run)).toMatchObject([{ name: 'list_trips', output: '[]' }]);
    expect(run.ending.kind).toBe('limit');
  });

  it('does not count the 0 of a crash as a grade', () => {
    expect(read([], { error: 'Too many requests' })).toMatchObject({
      outcome: 'errored',
      score: null,
      artifacts: [{ role: 'exception' }],
    });
  });
});

describe('tau2-bench', () => {
  const info = {
    agent_info: { implementation: 'llm_agent', llm: 'owl-2' },
    environment_info: { domain_name: 'ferry' },
  };
  const simulation = {
    id: 's1',
    task_id: 'move',
    termination_reason: 'max_steps',
    messages: [
      {
        role: 'user',
        tool_calls: [{ id: 'u1', name: 'open_app', arguments: {} }],
        usage: { prompt_tokens: 900, completion_tokens: 9 },
      },
      { role: 'tool', id: 'u1', requestor: 'user', content: 'Opened', error: false },
      {
        role: 'assistant',
        tool_calls: [{ id: 'a1', name: 'move_trip', arguments: {} }],
        usage: { prompt_tokens: 40, completion_tokens: 4 },
      },
      { role: 'tool', id: 'a1', requestor: 'assistant', content: 'Sold out', error: true },
    ],
    reward_info: {
      reward: 0,
      reward_basis: ['COMMUNICATE'],
      db_check: { db_match: false },
      communicate_checks: [{ info: '12', met: false, justification: 'The fare was never said.' }],
    },
  };

  it("counts only the agent's calls and tokens, and fails only checks that are scored", () => {
    const run = importRun({ 'out.json': { info, tasks: [], simulations: [simulation] } });
    expect(run).toMatchObject({
      suite: 'tau2-ferry',
      model: 'owl-2',
      outcome: 'failed',
      ending: { kind: 'limit' },
      tokens: { input: 40, output: 4 },
    });
    expect(sketch(run)).toEqual([
      'user',
      '  other',
      'llm',
      '  tool error',
      'verifier',
      '  test skipped',
      '  test error',
    ]);
    expect(testsOf(run)[1]?.error).toBe('The fare was never said.');
  });

  it('keeps the parts of the reward, and never takes a result with no flag for a success', () => {
    const messages = [simulation.messages[2], { role: 'tool', id: 'a1', content: 'Moved' }];
    const reward_info = { reward: 0, reward_breakdown: { DB: 1, COMMUNICATE: 0 } };
    const run = importRun({
      'out.json': { info, tasks: [], simulations: [{ ...simulation, messages, reward_info }] },
    });
    expect(run).toMatchObject({
      scoreName: 'reward',
      scores: [
        { name: 'reward', value: 0 },
        { name: 'DB', value: 1 },
        { name: 'COMMUNICATE', value: 0 },
      ],
    });
    expect(toolsOf(run)).toMatchObject([{ status: 'unknown' }]);
  });

  const passed = { ...simulation, id: 's2', trial: 0, reward_info: { reward: 1 } };
  const lost = {
    id: 's3',
    task_id: 'move',
    trial: 1,
    termination_reason: 'infrastructure_error',
    reward_info: null,
  };
  const results = (fields: object) => ({ timestamp: '2026-03-02T12:00:00', info, tasks: [], ...fields });

  it.each([
    { 'out.json': results({ simulations: [passed, lost] }) },
    {
      'r/results.json': results({ simulation_index: [{ task_id: 'move', reward: 1 }, lost] }),
      'r/simulations/s2.json': passed,
      'r/simulations/s3.json': lost,
    },
  ])('gives its own total, which leaves out a trial that the infrastructure lost', (files) => {
    const reported = { value: 1, runs: 1, reason: expect.stringContaining('leaves out 1 trial') };
    expect(importTexts(files as Record<string, object>).runs).toMatchObject([
      { outcome: 'passed', reported },
      { outcome: 'errored', reported },
    ]);
  });

  it('replaces that trial when the job is resumed, and no graded one', () => {
    const { runs, lostAttempts } = importTexts({
      'a.json': results({ simulations: [passed, lost] }),
      'b.json': results({
        simulations: [passed, { ...passed, id: 's4', trial: 1 }, { ...passed, id: 's5' }],
      }),
    });
    expect(runs.map(({ sourceId }) => sourceId)).toEqual(['s2', 's4', 's5']);
    expect(lostAttempts?.get(runs[1]!.id)).toMatchObject([{ sourceId: 's3' }]);
  });

  it('reads a simulation that has a file of its own', () => {
    expect(
      importRun({ 'r/results.json': { info, tasks: [] }, 'r/simulations/s1.json': simulation }).model,
    ).toBe('owl-2');
  });
});
