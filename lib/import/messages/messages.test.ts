import { describe, expect, test } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';

const ARGUMENTS = '{"city":"Oslo"}';
const question = { role: 'user', content: 'Is it raining?' };
const answer = { role: 'assistant', content: 'No.' };
const chat = [
  question,
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id: 'c1', type: 'function', function: { name: 'weather', arguments: ARGUMENTS } }],
  },
  { role: 'tool', tool_call_id: 'c1', content: 'dry' },
  answer,
];

describe('one conversation', () => {
  test.each(
    Object.entries({
      'OpenAI chat': chat,
      'one message a line': jsonLines(chat),
      wrapped: { messages: chat },
      'JSON in a string': { messages: JSON.stringify(chat) },
      'a request with its response': {
        request: { messages: chat.slice(0, 3) },
        response: { choices: [{ message: answer }] },
      },
      function_call: [
        question,
        { role: 'assistant', function_call: { name: 'weather', arguments: ARGUMENTS } },
        { role: 'function', name: 'weather', content: 'dry' },
        answer,
      ],
      'OpenAI Responses': {
        input: [
          question,
          { type: 'reasoning', summary: [] },
          { type: 'function_call', call_id: 'c1', name: 'weather', arguments: ARGUMENTS },
          { type: 'function_call_output', call_id: 'c1', output: 'dry' },
        ],
        output: [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'No.' }] }],
      },
      'a Responses reply with its input as text': {
        input: 'Is it raining?',
        output: [
          { type: 'function_call', call_id: 'c1', name: 'weather', arguments: ARGUMENTS },
          { type: 'function_call_output', call_id: 'c1', output: 'dry' },
          { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'No.' }] },
        ],
      },
      Anthropic: [
        question,
        {
          role: 'assistant',
          content: [{ type: 'tool_use', id: 'c1', name: 'weather', input: { city: 'Oslo' } }],
        },
        {
          role: 'user',
          content: [{ type: 'tool_result', tool_use_id: 'c1', content: [{ type: 'text', text: 'dry' }] }],
        },
        answer,
      ],
      LangChain: [
        { type: 'human', data: { content: 'Is it raining?' } },
        {
          type: 'ai',
          data: { content: '', tool_calls: [{ id: 'c1', name: 'weather', args: { city: 'Oslo' } }] },
        },
        {
          lc: 1,
          type: 'constructor',
          id: ['messages', 'ToolMessage'],
          kwargs: { tool_call_id: 'c1', content: 'dry' },
        },
        { type: 'ai', content: 'No.' },
      ],
    }),
  )('reads the same as %s', (_, content) => {
    const run = importRun({ 'log.json': content });
    expect(run).toMatchObject({
      source: { format: 'messages' },
      taskText: 'Is it raining?',
      outcome: 'unknown',
    });
    expect(story(run).map((line) => line.replace(' unknown', ''))).toEqual([
      'user: Is it raining?',
      'llm:',
      `tool: ${ARGUMENTS} → dry`,
      'llm: No.',
    ]);
  });
});

test('each line may be a conversation, and a line that is none is reported', () => {
  const lines = [
    { messages: chat, task_id: 7, resolved: false },
    { note: 'x' },
    { messages: [question, answer], success: true },
  ];
  const { runs, problems } = importTexts({ 'all.jsonl': jsonLines(lines) });
  expect(runs.map((run) => [run.task, run.outcome])).toEqual([
    ['7', 'failed'],
    [null, 'unknown'],
  ]);
  expect(problems).toEqual([{ path: 'all.jsonl', message: 'Record 2 holds no list of messages.' }]);
});

test('a request gives its system prompt, tools and model, and positions stay those of the list', () => {
  const tools = [{ name: 'weather', input_schema: { type: 'object' } }];
  const run = importRun({ 'log.json': { model: 'm1', system: 'Be brief.', tools, messages: chat } });
  expect(run).toMatchObject({ model: 'm1', tools: [{ name: 'weather', parameters: '{"type":"object"}' }] });
  expect(run.spans.map((span) => span.source.index)).toEqual([null, 0, 1, 1, 3]);
});

test("a wrapper's total is not added to the messages' usage", () => {
  const usage = { prompt_tokens: 40, completion_tokens: 2 };
  const tokens = { input: 40, cached: null, output: 2 };
  expect(importRun({ 'a.json': { usage, messages: [question, { ...answer, usage }] } }).tokens).toEqual(
    tokens,
  );
  expect(importRun({ 'a.json': { usage, messages: [question, answer] } }).tokens).toEqual(tokens);
});

test('broken arguments stay as written, and only a recorded failure is an error', () => {
  const call = (id: string) => ({ id, function: { name: 'run', arguments: '{"a": ' } });
  const run = importRun({
    'log.json': [
      { role: 'assistant', tool_calls: [call('x'), call('y'), call('z')] },
      { role: 'tool', tool_call_id: 'x', content: 'Error: no' },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'y', is_error: true, content: 'no' }] },
    ],
  });
  expect(story(run).slice(1)).toEqual([
    'tool unknown: {"a":  → Error: no',
    'tool error: {"a":  → no',
    'tool pending: {"a":',
  ]);
});

test('a list of other things with roles is refused', () => {
  const { runs, problems } = importTexts({ 'staff.json': [{ role: 'user', email: 'a@example.com' }] });
  expect([runs.length, problems.length]).toEqual([0, 1]);
});

test('a log whose lines only have types like roles is no conversation', () => {
  const lines = ['system', 'tool', 'model'].map((type) => ({ type, content: 'Loaded.' }));
  expect(importTexts({ 'log.json': lines })).toMatchObject({ runs: [], problems: [{ path: 'log.json' }] });
});

test('a command whose output ends with a failing exit code is no success', () => {
  const result = { type: 'tool_result', tool_use_id: 't', content: 'no rule\nCommand exited with code 2' };
  const messages = [
    question,
    { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'shell', input: {} }] },
    { role: 'user', content: [result] },
  ];
  expect(importTexts({ 'a.json': messages }).runs[0].spans.at(-1)).toMatchObject({
    status: 'error',
    exitCode: 2,
  });
});
