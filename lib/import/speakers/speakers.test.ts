import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { corpusPath, withoutCorpus } from '@/test/corpus';
import { importTexts } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';

const groupChat = [
  { role: 'assistant', name: 'Lead', content: 'Count the rows.' },
  { role: 'user', name: 'Coder', content: 'Try:\n```python\nprint(rows)\n```' },
  { role: 'user', name: 'Shell', content: 'exitcode: 1 (execution failed)\nCode output: NameError' },
];

test("an AutoGen executor's report is a tool call, with the code that it ran", () => {
  const run = importRun({ 'chat.json': groupChat });
  expect(run.spans.map((span) => [span.kind, span.agent, span.source.index])).toEqual([
    ['user', 'Lead', 0],
    ['llm', 'Coder', 1],
    ['tool', 'Shell', 2],
  ]);
  expect(run.spans[2]).toMatchObject({ input: 'print(rows)\n', exitCode: 1, status: 'error' });
});

test('annotations of a log change nothing', () => {
  const log = { question: 'How many rows?', history: groupChat };
  const annotated = {
    ...log,
    is_correct: false,
    mistake_agent: 'Coder',
    mistake_step: '1',
    ground_truth: '9',
  };
  expect(importRun({ 'a.json': annotated })).toEqual(importRun({ 'a.json': log }));
});

test('a Magentic-One role gives the agent, the hand-over and the limit', () => {
  const history = [
    { role: 'human', content: 'Find the opening hours.' },
    { role: 'Orchestrator (thought)', content: 'Look them up.' },
    { role: 'Orchestrator (-> WebSurfer)', content: 'Open the site.' },
    { role: 'WebSurfer', content: 'It is open.' },
    { role: 'Orchestrator (termination condition)', content: 'Max rounds (2) reached.\nBye' },
  ];
  const run = importRun({ 'log.json': { question: 'When is it open?', history } });
  expect(run).toMatchObject({
    taskText: 'When is it open?',
    ending: { kind: 'limit', name: 'Max rounds (2) reached.' },
  });
  expect(run.spans.map((span) => span.agent)).toEqual([
    'human',
    'Orchestrator',
    'Orchestrator',
    'WebSurfer',
    'Orchestrator',
  ]);
  expect(run.spans[2]).toMatchObject({ role: 'delegation', attributes: { to: 'WebSurfer' } });
});

test("AgentChat's events join calls to results, and count usage", () => {
  const from = (source: string, type: string, content: unknown, rest = {}) => ({
    source,
    type,
    content,
    models_usage: null,
    ...rest,
  });
  const messages = [
    from('user', 'TextMessage', 'Refund me.'),
    from('desk', 'ToolCallRequestEvent', [{ id: 'c', name: 'find', arguments: '{}' }], {
      models_usage: { prompt_tokens: 30, completion_tokens: 4 },
    }),
    from('desk', 'ToolCallExecutionEvent', [{ call_id: 'c', name: 'find', content: 'none', is_error: true }]),
    from('desk', 'HandoffMessage', 'Yours.', { target: 'billing' }),
  ];
  const run = importRun({ 'result.json': { messages, stop_reason: 'Handoff to billing' } });
  expect(story(run)).toEqual(['user: Refund me.', 'llm:', 'tool error: {} → none', 'llm delegation: Yours.']);
  expect(run).toMatchObject({ tokens: { input: 30, output: 4 }, ending: { kind: 'finished' } });
});

test('one named user and one named assistant are an ordinary chat', () => {
  const chat = [
    { role: 'user', name: 'customer', content: 'Hello' },
    { role: 'assistant', name: 'bot', content: 'Hi' },
  ];
  expect(importRun({ 'chat.json': chat }).source.format).toBe('messages');
});

test.skipIf(withoutCorpus).each([
  ['who-when-generated', 60],
  ['who-when-magentic', 27],
])('every entry of %s is one span, at its position and with its text', async (set, count) => {
  const { runs, problems } = await readPaths([corpusPath('labelled', set)]);
  expect([runs.length, problems]).toEqual([count, []]);
  for (const run of runs) {
    const { history, question } = JSON.parse(readFileSync(corpusPath('labelled', run.source.path), 'utf8'));
    expect(run.taskText).toBe(question);
    expect(run.spans.map((span) => span.source.index)).toEqual([...history.keys()]);
    for (const [index, span] of run.spans.entries()) {
      const [text] = (span.output ?? span.input ?? '').split('[REDACTED');
      expect(history[index].content.startsWith(text)).toBe(true);
    }
  }
});

test("Magentic-One's own log gives its turns and its tokens", () => {
  const said = (source: string, message: string, type = 'OrchestrationEvent') => ({ source, message, type });
  const spent = { type: 'LLMCallEvent', prompt_tokens: 10, completion_tokens: 1 };
  const run = importRun({
    'log.json': [
      said('UserProxy', 'When is it open?'),
      spent,
      spent,
      said('Orchestrator (-> WebSurfer)', 'Look.'),
      said('WebSurfer', 'Clicked.', 'WebSurferEvent'),
      spent,
    ],
  });
  expect(story(run)).toEqual(['user: When is it open?', 'llm delegation: Look.', 'other: Clicked.']);
  expect(run.tokens).toMatchObject({ input: 30, output: 3 });
});

test.each([
  ["a team's state", (messages) => ({ agent_states: { eyes: {}, manager: { message_thread: messages } } })],
  ["AutoGen Studio's result", (messages) => ({ task_result: { messages }, duration: 1 })],
])('%s gives its messages, with their images', (_, wrap) => {
  const content = ['Seen.', { data: 'iVBORw0KGgoAAAA' }];
  const run = importRun({
    'a.json': wrap([{ source: 'eyes', type: 'MultiModalMessage', content, models_usage: null }]),
  });
  expect(run.spans).toMatchObject([{ output: 'Seen.', images: [{ mimeType: 'image/png' }] }]);
});

test.each([[['user']], [['user', 'critic']]])(
  "an agent's state joins calls to results, after %j spoke",
  (sources) => {
    const messages = [
      ...sources.map((source) => ({ type: 'UserMessage', source, content: 'Find it.' })),
      {
        type: 'AssistantMessage',
        source: 'desk',
        thought: 'Hm',
        content: [{ id: 'c', name: 'find', arguments: '{}' }],
      },
      {
        type: 'FunctionExecutionResultMessage',
        content: [{ call_id: 'c', content: 'none', is_error: true }],
      },
    ];
    const run = importRun({ 'state.json': { llm_context: { messages } } });
    expect(story(run).slice(-2)).toEqual(['llm:', 'tool error: {} → none']);
    expect(run.spans.at(-2)?.reasoning).toBe('Hm');
  },
);

test("a chat of two with no names is read from its opener's side, with its cost", () => {
  const history = groupChat.map(({ content }, turn) => ({ role: turn % 2 ? 'user' : 'assistant', content }));
  const usage = { total_cost: 0.5, 'owl-2': { cost: 0.5, prompt_tokens: 9, completion_tokens: 2 } };
  const run = importRun({
    'chat.json': { chat_history: history, cost: { usage_including_cached_inference: usage } },
  });
  expect(run.spans.map(({ kind }) => kind)).toEqual(['user', 'llm', 'tool']);
  expect(run).toMatchObject({ tokens: { input: 9, output: 2 }, costUsd: 0.5 });
  expect(importRun({ 'early.json': { chat_history: history, cost: [usage, usage] } }).costUsd).toBe(0.5);
});

test.each([{}, { name: 'desk' }])(
  'a chat that is mostly tool calls keeps its sides, with the names %j',
  (name) => {
    const exchange = (id: string) => [
      { role: 'assistant', content: null, tool_calls: [{ id, function: { name: 'find', arguments: '{}' } }] },
      {
        role: 'tool',
        content: 'none',
        tool_responses: [{ tool_call_id: id, role: 'tool', content: 'none' }],
      },
    ];
    const run = importRun({
      'chat.json': [
        { role: 'assistant', content: 'Find it.', ...('name' in name && { name: 'proxy' }) },
        ...['a', 'b'].flatMap(exchange),
        { role: 'user', content: 'It is gone.', ...name },
      ],
    });
    expect([story(run)[0], story(run).at(-1)]).toEqual(['user: Find it.', 'llm: It is gone.']);
  },
);

test("a chat program's history that opens with a greeting keeps its roles", () => {
  const history = [
    { role: 'assistant', content: 'Welcome.' },
    { role: 'user', content: 'Refund me.' },
  ];
  const run = importRun({ 'chat.json': { chat_id: 7, chat_history: history } });
  expect(story(run)).toEqual(['llm: Welcome.', 'user: Refund me.']);
});

test("an agent's chats are a run each, and a group's chat is one", () => {
  const other = [groupChat[0], { role: 'user', name: 'Clerk', content: 'Nine.' }];
  const lengths = (chats: object) =>
    importTexts({ 'chats.json': chats }).runs.map(({ spans }) => spans.length);
  expect(lengths({ Coder: groupChat, Clerk: other, Idle: [] })).toEqual([3, 2]);
  expect(lengths({ chat_messages: { Lead: groupChat.slice(0, 2), Shell: groupChat } })).toEqual([3]);
  expect(lengths({ examples: [{ role: 'user', content: 'Hello' }] })).toEqual([]);
});
