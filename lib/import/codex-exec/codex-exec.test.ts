import { expect, it } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';
import { sketch, toolsOf } from '@/test/span-tree';

const item = (state: string, id: string, type: string, fields: object) => ({
  type: `item.${state}`,
  item: { id, type, ...fields },
});
const read = (events: object[]) =>
  importRun({
    'out.txt': `WARN no skills\n${jsonLines([{ type: 'thread.started', thread_id: 't' }, ...events])}`,
  });

it('joins the start and the end of each item', () => {
  const run = read([
    item('completed', 'i0', 'reasoning', { text: 'Try the tests.' }),
    item('started', 'i1', 'command_execution', { command: 'make test' }),
    item('completed', 'i1', 'command_execution', {
      command: 'make test',
      aggregated_output: '1 failed',
      exit_code: 1,
      status: 'failed',
    }),
    item('completed', 'i2', 'file_change', {
      changes: [{ path: 'a.py', kind: 'update' }],
      status: 'completed',
    }),
    item('completed', 'i3', 'agent_message', { text: 'Fixed.' }),
    { type: 'turn.completed', usage: { input_tokens: 50, cached_input_tokens: 20, output_tokens: 4 } },
  ]);
  expect(sketch(run)).toEqual(['llm', '  tool error', 'tool', 'llm']);
  expect(toolsOf(run)[0]).toMatchObject({ input: 'make test', output: '1 failed', exitCode: 1 });
  expect(run).toMatchObject({
    tokens: { input: 50, cached: 20, output: 4 },
    artifacts: [{ text: 'WARN no skills' }],
  });
});

it('shows a fatal error once, and leaves the unfinished command pending', () => {
  const message = 'No credit left';
  const run = read([
    item('started', 'i0', 'command_execution', { command: 'sleep 9' }),
    { type: 'error', message },
    { type: 'turn.failed', error: { message } },
  ]);
  expect(sketch(run)).toEqual(['tool pending', 'llm error']);
  expect(run).toMatchObject({ ending: { kind: 'exception' }, tokens: { input: null } });
});

it('reads two threads that were appended to one file as two runs', () => {
  const thread = (id, tokens) => [
    { type: 'thread.started', thread_id: id },
    { type: 'item.completed', item: { id: 'item_0', type: 'agent_message', text: id } },
    { type: 'turn.completed', usage: { input_tokens: tokens, output_tokens: 1 } },
  ];
  const { runs } = importTexts({ 'log.jsonl': jsonLines([...thread('a', 10), ...thread('b', 30)]) });
  expect(runs.map(({ sourceId, tokens }) => `${sourceId} ${tokens.input}`)).toEqual(['a 10', 'b 30']);
});

const older = (...events: object[]) =>
  importRun({
    'out.jsonl': jsonLines([
      { model: 'owl-2', workdir: '/app' },
      { prompt: 'Build it.' },
      ...[{ type: 'task_started' }, ...events].map((msg) => ({ id: '0', msg })),
    ]),
  });

it("reads the protocol's events that older versions print", () => {
  const count = (input_tokens: number) => ({
    type: 'token_count',
    info: { total_token_usage: { input_tokens } },
  });
  const run = older(
    { type: 'agent_message_delta', delta: 'Try' },
    { type: 'agent_message', message: 'Trying.' },
    { type: 'exec_command_begin', call_id: 'a', command: ['make', 'all'] },
    { type: 'exec_command_end', call_id: 'a', stdout: '', stderr: 'no rule', exit_code: 2 },
    count(40),
    { type: 'mcp_tool_call_begin', call_id: 'b', invocation: { tool: 'find', arguments: { q: 1 } } },
    { type: 'mcp_tool_call_end', call_id: 'b', result: { Err: 'offline' } },
    count(90),
    { type: 'task_complete' },
  );
  expect(story(run)).toEqual([
    'user: Build it.',
    'llm: Trying.',
    'tool error: make all → no rule',
    'tool error: {"q":1} → offline',
  ]);
  expect(run).toMatchObject({ model: 'owl-2', tokens: { input: 90 }, ending: { kind: 'finished' } });
});

it("sums the oldest versions' counts, and sees the error before the turn's end", () => {
  const count = { type: 'token_count', input_tokens: 40, output_tokens: 2 };
  const run = older(count, count, { type: 'error', message: 'quota' }, { type: 'task_complete' });
  expect(run).toMatchObject({ tokens: { input: 80, output: 4 }, ending: { kind: 'exception' } });
});

it('knows a thread by its earlier name', () => {
  const lines = [
    { type: 'session.created', session_id: 's' },
    item('completed', 'i', 'agent_message', { text: 'Hi' }),
  ];
  expect(importRun({ 'out.jsonl': jsonLines(lines) }).sourceId).toBe('s');
});

it('does not take an error of starting up for a failed call of the model', () => {
  const lines = [
    { id: '', msg: { type: 'error', message: 'No MCP server' } },
    { id: '0', msg: { type: 'task_started' } },
  ];
  expect(story(importRun({ 'out.jsonl': jsonLines(lines) }))).toEqual(['other error: No MCP server']);
});

it('does not take a command with no exit code for a success', () => {
  const run = older({ type: 'exec_command_begin', call_id: 'a' }, { type: 'exec_command_end', call_id: 'a' });
  expect(run.spans.at(-1)).toMatchObject({ status: 'unknown', exitCode: null });
});
