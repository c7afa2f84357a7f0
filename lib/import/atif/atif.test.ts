import { describe, expect, it } from 'vitest';
import { atifCall, atifTrajectory } from '@/test/harbor-trial';
import { importTexts } from '@/test/import-files';
import { importRun } from '@/test/span-story';
import { sketch, toolsOf } from '@/test/span-tree';

const PROMPT = { source: 'user', message: 'Count the rows.' };
const read = (steps: object[], fields?: object) => importRun({ 'run.json': atifTrajectory(steps, fields) });
const used = (prompt_tokens: number, completion_tokens: number, more = {}) => ({
  metrics: { prompt_tokens, completion_tokens, ...more },
});
const startsSubagent = (reference: object) => ({
  ...atifCall('c1', 'ask', ''),
  observation: {
    results: [{ source_call_id: 'c1', content: 'Asked.', subagent_trajectory_ref: [reference] }],
  },
});

describe('ATIF steps', () => {
  it('become prompts, replies and calls', () => {
    const run = read([
      { source: 'system', message: 'Be brief.' },
      PROMPT,
      atifCall('c1', 'wc -l', '12', { reasoning_content: 'Use wc.' }),
      { source: 'system', message: 'Hurry.' },
    ]);
    expect(sketch(run)).toEqual(['system-prompt', 'user', 'llm', '  tool unknown', 'injected']);
    expect(toolsOf(run)).toMatchObject([
      { name: 'shell', input: '{"command":"wc -l"}', output: '12', source: { index: 2 } },
    ]);
    expect(run).toMatchObject({
      harness: 'quill',
      model: 'owl-2',
      taskText: PROMPT.message,
      outcome: 'unknown',
    });
  });

  it('keep the calls of a step whose source is misspelt', () => {
    expect(sketch(read([atifCall('c1', 'ls', 'a', { source: 'Agent' })]))).toEqual(['llm', '  tool unknown']);
  });

  it('join a result that has a step of its own, and leave a call with none pending', () => {
    const call = (id: string) => atifCall(id, 'make', '', { observation: undefined });
    const result = {
      message: 'no rule',
      observation: { results: [{ content: 'no rule' }] },
      extra: { tool_call_id: 'c1', exec_exit_code: 2 },
    };
    const run = read([call('c1'), result, call('c2')]);
    expect(sketch(run)).toEqual(['llm', '  tool error', 'llm', '  tool pending']);
    expect(toolsOf(run)[0]).toMatchObject({ output: 'no rule', exitCode: 2 });
  });

  it.each([
    ['{"stdout":"a","stderr":"b","exitCode":3}', 'a\nb', 3],
    ['{"text":"cut in the mid\\', 'cut in the mid', null],
    ['<returncode>1</returncode>\n<output>\nno\n</output>', 'no\n', 1],
    ['Wall time: 1s\nProcess exited with code 4\nOutput:\nno', 'no', 4],
    ['{"text":"a row","page":2}', '{"text":"a row","page":2}', null],
  ])('unwrap the result %j', (content, output, exitCode) => {
    expect(toolsOf(read([atifCall('c1', 'x', content)]))).toMatchObject([{ output, exitCode }]);
  });

  it("do not take a converter's caption for the model's words", () => {
    const run = read([
      { message: 'I will count.' },
      atifCall('c1', 'wc', '3', { message: 'Using tool: shell' }),
    ]);
    expect(run.spans.map(({ kind, output }) => [kind, output])).toEqual([
      ['llm', 'I will count.'],
      ['tool', '3'],
    ]);
  });

  it("give Terminus's raw replies their commands, unless it refused them", () => {
    const message = JSON.stringify({ commands: [{ keystrokes: 'cd data\n' }, { keystrokes: 'ls\n' }] });
    const shown = (content: string) => ({ message, observation: { results: [{ content }] } });
    const prompt = {
      source: 'user',
      message: 'Reply in JSON.\nTask Description:\nList it.\n\nCurrent terminal state:\n$',
    };
    const run = read([prompt, shown('Previous response had parsing errors: no plan'), shown('rows.csv')]);
    expect(sketch(run)).toEqual(['user', 'llm', 'injected', 'llm', '  tool unknown', '  tool unknown']);
    expect(toolsOf(run)).toMatchObject([
      { attributes: { resultIn: toolsOf(run)[1]?.id } },
      { output: 'rows.csv' },
    ]);
    expect(run.taskText).toBe('List it.');
  });

  it("put Claude Code's sidechains below the call that started them", () => {
    const task = {
      tool_calls: [{ tool_call_id: 't', function_name: 'Task', arguments: { prompt: 'Find "rows"' } }],
    };
    const extra = { is_sidechain: true, agent_id: 'a1' };
    const run = read([
      task,
      { source: 'user', message: 'Find "rows"', extra },
      { message: 'Found.', extra },
      { message: 'API Error: 500', model_name: '<synthetic>' },
    ]);
    expect(sketch(run)).toEqual([
      'llm',
      '  delegation pending',
      '    agent',
      '      user',
      '      llm',
      'llm error',
    ]);
  });
});

describe("ATIF's token counts", () => {
  it('include the cache once', () => {
    expect(read([used(100, 5, { cached_tokens: 60 })]).tokens).toEqual({ input: 100, cached: 60, output: 5 });
    const apart = read([used(100, 5, { cached_tokens: 1 }), used(8, 5, { cached_tokens: 100 })]);
    expect(apart.tokens).toEqual({ input: 209, cached: 101, output: 10 });
  });

  it('are unknown where they are 0 or cover few of the calls', () => {
    const unknown = { input: null, cached: null, output: null };
    expect(
      read([{ message: 'Hi' }], { final_metrics: { total_prompt_tokens: 0, total_completion_tokens: 900 } })
        .tokens,
    ).toEqual(unknown);
    const long = { message: 'word '.repeat(500) };
    expect(read([long, long, { ...long, ...used(50, 3) }]).tokens).toEqual(unknown);
  });
});

describe('an ATIF run in several parts', () => {
  const helper = (steps: object[]) =>
    atifTrajectory(steps, { trajectory_id: 'h', agent: { name: 'helper' } });

  it('holds an embedded subagent, whose tokens count', () => {
    const run = read([{ ...startsSubagent({ trajectory_id: 'h' }), ...used(10, 1) }], {
      final_metrics: { total_prompt_tokens: 10, total_completion_tokens: 1 },
      subagent_trajectories: [helper([{ message: 'Three.', ...used(5, 1) }])],
    });
    expect(sketch(run)).toEqual(['llm', '  delegation unknown', '    agent', '      llm']);
    expect(run.spans.at(-1)?.agent).toBe('helper');
    expect(run.tokens.input).toBe(15);
  });

  it('reads the files that it points to, and counts copied context once', () => {
    const first = { ...startsSubagent({ trajectory_path: '/logs/agent/a-helper.json' }), message: 'Asking.' };
    const copies = [PROMPT, first, { source: 'user', message: 'Summary so far.' }].map((step) => ({
      ...step,
      is_copied_context: true,
    }));
    const run = importRun({
      'a-helper.json': helper([{ message: 'Three.' }]),
      'b-next.json': atifTrajectory([...copies, { message: 'Done.' }], {
        continued_trajectory_ref: 'main.json',
      }),
      'a-main.json': atifTrajectory([PROMPT, first], { continued_trajectory_ref: 'b-next.json' }),
    });
    expect(sketch(run)).toEqual([
      'user',
      'llm',
      '  delegation unknown',
      '    agent',
      '      llm',
      'injected',
      'llm',
    ]);
    expect(run.spans.at(-1)?.source).toEqual({ file: 'b-next.json', index: 3 });
    expect(run.warnings).toEqual(['The trajectory refers to main.json, which is not in the bundle.']);
  });

  it('ends where files point at each other', () => {
    const part = (message: string, next: string) =>
      atifTrajectory([{ message }], { continued_trajectory_ref: next });
    expect(
      importRun({ 'a.json': part('One', 'b.json'), 'b.json': part('Two', 'a.json') }).spans,
    ).toHaveLength(2);
  });

  it('comes in where a part is broken', () => {
    const { runs, problems } = importTexts({
      'a.json': atifTrajectory([PROMPT], { continued_trajectory_ref: 'b.json' }),
      'b.json': '{"ste',
    });
    expect(runs).toHaveLength(1);
    expect(problems).toMatchObject([{ path: 'b.json' }]);
  });
});

it.each([
  [{ error: 'No such file' }, 'error'],
  [{ status: 'ERROR' }, 'error'],
  [{ status: 'DONE', error: null }, 'ok'],
  [{ is_error: false }, 'ok'],
  [{ exit_code: 0 }, 'ok'],
  [{ exec_status: 'running' }, 'unknown'],
  [{ status: 'completed' }, 'unknown'],
  [{}, 'unknown'],
])('an ATIF result with the extra %j is %s', (extra, status) => {
  const observation = { results: [{ source_call_id: 'c1', content: 'text', extra }] };
  expect(toolsOf(read([{ ...atifCall('c1', 'cat a', ''), observation }]))).toMatchObject([{ status }]);
});

it.each([
  ['no rule\r\n\nCommand exited with code 2', 2, 'error'],
  ['Exit code 127\nmake: not found', 127, 'error'],
  ['built\n[Command finished with exit code 0]', 0, 'ok'],
  ['[exit_code=1]\n\nno rule', 1, 'error'],
  ['the log says: Command exited with code 2', null, 'unknown'],
])('an ATIF result that reads %j has the exit code %s', (content, exitCode, status) => {
  expect(toolsOf(read([atifCall('c1', 'make', content)]))).toMatchObject([{ exitCode, status }]);
});
