import { expect, it } from 'vitest';
import { trialFiles } from '@/test/harbor-trial';
import { importTexts } from '@/test/import-files';
import { importRun } from '@/test/span-story';
import { sketch, toolsOf } from '@/test/span-tree';

const TASK = { role: 'user', content: 'Build it.' };
const CALL = {
  role: 'assistant',
  content: null,
  tool_calls: [{ id: 'c1', type: 'function', function: { name: 'shell', arguments: '{}' } }],
};
const RESULT = { role: 'tool', tool_call_id: 'c1', content: '[exit_code=2]\nno rule' };
const completion = (message: object) => ({
  choices: [{ message }],
  usage: { prompt_tokens: 50, completion_tokens: 5 },
});
const CHAT: [object, object][] = [
  [{ model: 'owl-2', messages: [TASK] }, completion(CALL)],
  [
    { model: 'owl-2', messages: [TASK, CALL, RESULT] },
    completion({ role: 'assistant', content: 'No rule.' }),
  ],
];

const LAYOUTS: [string, (call: number, request: object, response: object) => object][] = [
  [
    'a folder each',
    (n, request, response) => ({
      [`turn-${n}/request.json`]: request,
      [`turn-${n}/response.json`]: response,
    }),
  ],
  [
    'numbered names',
    (n, request, response) => ({ [`${n}_req.json`]: request, [`${n}_resp.json`]: response }),
  ],
  [
    'two folders',
    (n, request, response) => ({ [`requests/${n}.json`]: request, [`responses/${n}.json`]: response }),
  ],
  ['one file each', (n, request, response) => ({ [`call-${n}.json`]: { request, response } })],
];

const filesOf = (layout: (typeof LAYOUTS)[number][1], folder: string, calls = CHAT) =>
  Object.fromEntries(
    calls.flatMap((call, at) =>
      Object.entries(layout(at + 9, ...call)).map(([path, body]) => [folder + path, body]),
    ),
  );

it.each(LAYOUTS)("reads a trial's calls in %s as one conversation", (_, layout) => {
  const run = importRun(trialFiles(filesOf(layout, 'agent/calls/')));
  expect(sketch(run).slice(2, -1)).toEqual(['agent', '  user', '  llm', '    tool error', '  llm']);
  expect(run).toMatchObject({ taskText: 'Build it.', tokens: { input: 100, output: 10 }, warnings: [] });
});

it.each(LAYOUTS.slice(0, 3))(
  'reads calls in %s with no trial around them, and what lies beside them',
  (_, layout) => {
    const { runs, problems } = importTexts({
      ...filesOf(layout, 'log/'),
      'chat.json': [{ role: 'user', content: 'Hello' }],
    });
    expect(problems).toEqual([]);
    expect(runs.map(({ source }) => source.path)).toEqual(['log', 'chat.json']);
    expect(sketch(runs[0]!)).toEqual(['user', 'llm', '  tool error', 'llm']);
  },
);

const streamOf = (message: object) =>
  `data: ${JSON.stringify({ ...completion({}), choices: [{ delta: message }] })}\n\ndata: [DONE]\n\n`;

it.each([
  ['response.sse', streamOf],
  ['response.txt', streamOf],
  ['response.json', streamOf],
  ['response.json', (message: object) => ({ status: 200, body: streamOf(message) })],
])('puts together a stream that was saved in %s', (name, save) => {
  const run = importRun({
    'log/1/request.json': { messages: [TASK] },
    [`log/1/${name}`]: save(CALL),
    'log/2/request.json': { messages: [TASK, CALL, RESULT] },
    [`log/2/${name}`]: save({ content: 'No rule.' }),
  });
  expect(sketch(run)).toEqual(['user', 'llm', '  tool error', 'llm']);
  expect(run).toMatchObject({ tokens: { input: 100, output: 10 }, warnings: [] });
});

it('joins requests whose cache mark has moved on', () => {
  const marked = { ...TASK, content: [{ type: 'text', text: TASK.content, cache_control: {} }] };
  const calls: typeof CHAT = [[{ messages: [marked] }, completion(CALL)], ...CHAT.slice(1)];
  expect(sketch(importRun(filesOf(LAYOUTS[0]![1], 'log/', calls)))).toEqual([
    'user',
    'llm',
    '  tool error',
    'llm',
  ]);
});

it('does not join requests that each start afresh', () => {
  const ask = (content: string) => ({ messages: [{ role: 'user', content }] });
  expect(
    importTexts({ 'log/1_request.json': ask('One'), 'log/2_request.json': ask('Two') }).runs,
  ).toHaveLength(2);
});

it('follows a history that the harness shortens, and takes the last results from their own file', () => {
  const use = (id: string) => ({
    role: 'assistant',
    content: [{ type: 'tool_use', id, name: 'shell', input: {} }],
  });
  const result = (id: string) => ({ type: 'tool_result', tool_use_id: id, content: `ran ${id}` });
  const summary = { role: 'user', content: 'So far: nothing built.' };
  const run = importRun(
    trialFiles({
      'agent/0/request.json': { system: 'Be brief.', messages: [TASK] },
      'agent/0/response.json': use('a'),
      'agent/0/tool-results.json': [result('a')],
      'agent/1/request.json': {
        messages: [TASK, summary, use('a'), { role: 'user', content: [result('a')] }],
      },
      'agent/1/response.json': use('b'),
      'agent/1/tool-results.json': [result('b')],
    }),
  );
  const step = ['  llm', '    tool unknown'];
  expect(sketch(run).slice(3, -1)).toEqual(['  system-prompt', '  user', ...step, '  compaction', ...step]);
  expect(toolsOf(run)).toMatchObject([
    { output: 'ran a', source: { file: 'agent/0/response.json' } },
    { output: 'ran b', source: { file: 'agent/1/response.json' } },
  ]);
});

it('shows a refused call, its retry, and a call that got no answer', () => {
  const request = { messages: [TASK] };
  const run = importRun(
    trialFiles({
      'agent/1/request.json': request,
      'agent/1/response.json': { error: { message: 'Overloaded' } },
      'agent/2/request.json': request,
    }),
  );
  expect(sketch(run).slice(3, -1)).toEqual(['  user', '  llm error', '  llm pending']);
});
