import { describe, expect, test } from 'vitest';
import { jsonLines } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';

const usageMetadata = {
  promptTokenCount: 100,
  cachedContentTokenCount: 60,
  candidatesTokenCount: 9,
  thoughtsTokenCount: 4,
  totalTokenCount: 109,
};
const user = (text: string, rest = {}) => ({
  type: 'user',
  message: { role: 'user', parts: [{ text }] },
  ...rest,
});
const reply = (parts: object[], rest = {}) => ({
  type: 'assistant',
  model: 'q1',
  message: { role: 'model', parts },
  usageMetadata,
  ...rest,
});
const call = (id: string, name: string, args = {}) => ({ functionCall: { id, name, args } });
const result = (id: string, name: string, response: object, status?: string) => ({
  type: 'tool_result',
  message: { role: 'user', parts: [{ functionResponse: { id, name, response } }] },
  toolCallResult: { callId: id, status },
});
const event = (name: string, fields: object) => ({
  type: 'system',
  subtype: 'ui_telemetry',
  systemPayload: { uiEvent: { 'event.name': `qwen-code.${name}`, prompt_id: 's1########0', ...fields } },
});
const response = (fields = {}) =>
  event('api_response', {
    model: 'q1',
    input_token_count: 100,
    output_token_count: 9,
    duration_ms: 400,
    ...fields,
  });
const records = (lines: object[], shared = {}) =>
  jsonLines(
    lines.map((line, at) => ({
      ...{ sessionId: 's1', uuid: `u${at}`, parentUuid: at ? `u${at - 1}` : null, version: '0.9.0' },
      timestamp: new Date(Date.UTC(2026, 0, 1, 0, 0, at)).toISOString(),
      ...shared,
      ...line,
    })),
  );
const session = (...lines: object[]) => importRun({ 's1.jsonl': records(lines) });

test('a call of the model counts once, though an event and a record both tell of it', () => {
  const run = session(
    user('Build it'),
    response(),
    reply([
      { text: 'Hm', thought: true },
      { text: 'Trying', thought: false },
      call('a', 'run_shell_command'),
    ]),
    result('a', 'run_shell_command', { output: 'Output: no\nExit Code: 2\nSignal: (none)' }, 'success'),
  );
  expect(run).toMatchObject({
    ...{ harness: 'qwen-code', harnessVersion: '0.9.0', sourceId: 's1', model: 'q1', taskText: 'Build it' },
    source: { format: 'qwen-code' },
    tokens: { input: 100, cached: 60, output: 9 },
  });
  expect(run.spans).toMatchObject([
    { kind: 'user' },
    { output: 'Trying', reasoning: 'Hm', startedAt: Date.UTC(2026, 0, 1) + 600 },
    { status: 'error', exitCode: 2, parentId: run.spans[1].id },
  ]);
});

test('thoughts are added to the output where the total shows them to be apart', () => {
  const apart = { usageMetadata: { ...usageMetadata, totalTokenCount: 113 } };
  expect(session(user('Hi'), reply([{ text: 'Hello' }], apart)).tokens.output).toBe(13);
});

test('a result with no status, and a command with no exit code, did not succeed', () => {
  const run = session(
    reply([call('a', 'glob'), call('b', 'run_shell_command')]),
    result('a', 'glob', { output: 'x' }),
    result('b', 'run_shell_command', { output: 'Exit Code: (none)\nSignal: 9' }, 'success'),
  );
  expect(run.spans.slice(1)).toMatchObject([{ status: 'unknown' }, { status: 'unknown', exitCode: null }]);
});

test('an API error ends the run, and a helper’s call is not the agent’s', () => {
  const run = session(
    user('Go'),
    response(),
    reply([{ text: 'Started' }]),
    response({ prompt_id: 'session_title', model: 'small', response_text: 'A title' }),
    user('A task ended', { subtype: 'notification' }),
    event('api_error', { error_message: 'Quota exceeded', error_type: 'RateLimitError', status_code: 429 }),
  );
  expect(story(run).slice(2)).toEqual([
    'other: A title',
    'context injected: A task ended',
    'llm error: Quota exceeded',
  ]);
  expect(run).toMatchObject({
    tokens: { input: 100 },
    ending: { kind: 'exception', name: 'RateLimitError' },
  });
});

test('what a branch has copied is not its own', () => {
  const copy = { forkedFrom: { sessionId: 's0' } };
  const run = session(
    user('Go', copy),
    { ...response(), ...copy },
    reply([call('a', 'ls')], copy),
    user('Why?'),
    reply([{ text: 'So' }]),
  );
  expect(run.spans.map(({ name }) => name)).toEqual(['copied history', 'user', 'q1']);
  expect(run.tokens.input).toBe(100);
});

describe('a subagent', () => {
  const own = { prompt_id: 's1#scout-1#0', subagent_name: 'scout' };
  const main = records([
    user('Survey'),
    reply([call('t', 'agent', { prompt: 'Look', subagent_type: 'scout' })]),
    response({ ...own, input_token_count: 30 }),
    event('tool_call', { ...own, function_name: 'glob', status: 'success' }),
    result('t', 'agent', { output: 'Fine' }, 'success'),
  ]);

  test.each([
    ['no file', null],
    ['a file with no usage', undefined],
    ['a file with its usage', { promptTokenCount: 30 }],
  ])('with %s hangs below its call, and counts once', (_, counted) => {
    const lines = [user('Look'), reply([call('g', 'glob')], { usageMetadata: counted })];
    const file = records(lines, { isSidechain: true, agentId: 'scout-x', agentName: 'scout' });
    const run = importRun({
      'p/chats/s1.jsonl': main,
      ...(counted !== null && { 'p/subagents/s1/agent-scout-x.jsonl': file }),
    });
    expect(run.tokens.input).toBe(130);
    expect(run.spans.find(({ kind }) => kind === 'agent')).toMatchObject({ parentId: 't', name: 'scout' });
    expect(run.spans.filter(({ name }) => name === 'glob')).toHaveLength(1);
  });
});

test('an early session, in Gemini CLI’s layout, has its own name', () => {
  const messages = [{ id: 'a', type: 'qwen', content: 'Hello', tokens: { input: 7 } }];
  expect(importRun({ 's.json': { sessionId: 's1', projectHash: 'p', messages } })).toMatchObject({
    harness: 'qwen-code',
    source: { format: 'qwen-code' },
    tokens: { input: 7 },
  });
});

describe('the stream', () => {
  const usage = { input_tokens: 100, cache_read_input_tokens: 60, output_tokens: 9 };
  const says = (id: string, block: object, counted = { input_tokens: 0 }) => ({
    type: 'assistant',
    message: { id, role: 'assistant', model: 'q1', content: [block], usage: counted },
  });
  const stream = (...lines: object[]) =>
    importRun({
      'out.jsonl': jsonLines(
        [{ type: 'system', subtype: 'init', qwen_code_version: '0.9.0' }, ...lines].map((line) => ({
          session_id: 's1',
          ...line,
        })),
      ),
    });
  const done = { type: 'result', subtype: 'success', num_turns: 1, usage };

  test('joins the messages of one reply, and has the cache inside its input', () => {
    const run = stream(
      says('m1', { type: 'text', text: 'Trying' }),
      says('m2', { type: 'tool_use', id: 'a', name: 'run_shell_command', input: {} }, usage),
      {
        type: 'user',
        message: {
          content: [{ type: 'tool_result', tool_use_id: 'a', is_error: false, content: 'no rule' }],
        },
      },
      done,
      done,
    );
    expect(story(run)).toEqual(['llm: Trying', 'tool unknown: {} → no rule']);
    expect(run).toMatchObject({
      harness: 'qwen-code',
      harnessVersion: '0.9.0',
      tokens: { input: 100, cached: 60 },
    });
  });

  test('does not finish with an API error, whatever its result says', () => {
    expect(stream(says('m1', { type: 'text', text: '[API Error: 401]' }), done).ending.kind).toBe(
      'exception',
    );
    const failed = {
      ...done,
      subtype: 'error_during_execution',
      is_error: true,
      error: { message: 'No key' },
    };
    expect(story(stream(failed))).toEqual(['other error: No key']);
  });
});
