import { expect, test } from 'vitest';
import { jsonLines } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';

const TOKENS = { input: 10, output: 20, reasoning: 8, cache: { read: 60, write: 30 } };
const text = (words: string, rest = {}) => ({ type: 'text', text: words, ...rest });
const finish = (tokens = {}) => ({ type: 'step-finish', tokens: { ...TOKENS, ...tokens }, cost: 0 });
const tool = (name: string, state: object) => ({
  type: 'tool',
  tool: name,
  callID: name,
  state: { input: {}, ...state },
});
const reply = (parts: object[], info = {}) => ({
  info: {
    role: 'assistant',
    modelID: 'm1',
    tokens: TOKENS,
    time: { created: 1.7e12, completed: 1.7e12 },
    ...info,
  },
  parts,
});
const session = (...messages: object[]) => importRun({ 's.json': { info: { id: 'ses_1' }, messages } });

test('a step and its message count once, with the cache, and a cost of 0 is unknown', () => {
  expect(session(reply([finish()]))).toMatchObject({
    tokens: { input: 100, cached: 60, output: 20 },
    costUsd: null,
  });
  expect(session(reply([finish(), finish()])).tokens.input).toBe(200);
});

test.each([
  [{ total: 120 }, 20],
  [{ total: 128 }, 28],
  [{ reasoning: 50 }, 70],
])('reasoning is added to the output only where %j shows it to be apart', (tokens, output) => {
  expect(session(reply([finish(tokens)])).tokens.output).toBe(output);
});

test('calls, injected text, compaction and errors are steps', () => {
  const run = session(
    { info: { role: 'user' }, parts: [text('Go'), text('File: a', { synthetic: true })] },
    reply([
      tool('bash', { status: 'completed', output: 'no', metadata: { exit: 1 } }),
      tool('read', { status: 'running' }),
    ]),
    reply([text('So far')], { summary: true }),
    reply([], { error: { name: 'APIError', data: { message: 'overloaded' } } }),
  );
  expect(story(run)).toEqual([
    'user: Go',
    'context injected: File: a',
    'llm:',
    'tool error: {} → no',
    'tool pending: {}',
    'context compaction: So far',
    'llm error: overloaded',
  ]);
  expect(run.ending).toEqual({ kind: 'exception', name: 'APIError' });
});

test("a subagent's export hangs below its call", () => {
  const run = importRun({
    'child.json': {
      info: { id: 'ses_2', parentID: 'ses_1' },
      messages: [reply([text('Found')], { agent: 'explore' })],
    },
    'parent.json': {
      info: { id: 'ses_1' },
      messages: [reply([tool('task', { status: 'completed', metadata: { sessionId: 'ses_2' } })])],
    },
  });
  expect(run.spans.slice(2)).toMatchObject([
    { kind: 'agent', parentId: 'task' },
    { agent: 'explore', output: 'Found' },
  ]);
});

test('the events of a run make one reply a step', () => {
  const step = (messageID: string, part: object) =>
    [{ type: 'step-start' }, part, finish()].map((each) => ({
      type: 'event',
      timestamp: 1.7e12,
      sessionID: 'ses_1',
      part: { ...each, messageID },
    }));
  const run = importRun({
    'out.jsonl': jsonLines([
      ...step('a', tool('ls', { status: 'completed', output: 'x' })),
      ...step('b', text('Done')),
    ]),
  });
  expect(story(run)).toEqual(['llm:', 'tool: {} → x', 'llm: Done']);
  expect(run.tokens.input).toBe(200);
});

const flat = (id: string, messages: object[], info = {}) => ({
  info: { id, ...info },
  messages: messages.map((message, at) => ({
    id: `msg_${id}${at}`,
    time: { created: 1.7e12, completed: 1.7e12 },
    ...message,
  })),
});
const flatReply = (content: object[], rest = {}) => ({
  type: 'assistant',
  model: { id: 'm2' },
  content,
  tokens: TOKENS,
  ...rest,
});
const flatTool = (name: string, state: object) => ({
  type: 'tool',
  id: name,
  name,
  state: { input: {}, ...state },
});

test("the second version's export has its calls, subagents and tokens read", () => {
  const run = importRun({
    'a.json': flat('a', [
      { type: 'model-switched' },
      { type: 'user', text: 'Go' },
      flatReply([
        flatTool('shell', { status: 'completed', content: [text('no rule')], metadata: { exit: 2 } }),
        flatTool('read', { status: 'error', error: { type: 'tool.execution', message: 'missing' } }),
        flatTool('subagent', { status: 'completed', content: [text('sent')], metadata: { sessionID: 'b' } }),
      ]),
      { type: 'compaction', summary: 'So far' },
      flatReply([text('Done')]),
      { type: 'idle', outcome: 'succeeded' },
    ]),
    'b.json': flat('b', [flatReply([text('Mine')])], { parentID: 'a' }),
  });
  expect(story(run)).toEqual([
    'user: Go',
    'llm:',
    'tool error: {} → no rule',
    'tool error: {} → missing',
    'tool delegation: {} → sent',
    'agent unknown:',
    'llm: Mine',
    'context compaction: So far',
    'llm: Done',
  ]);
  expect(run).toMatchObject({
    model: 'm2',
    tokens: { input: 300, output: 84 },
    ending: { kind: 'finished' },
  });
});

test.each([
  [flatReply([], { error: { type: 'aborted', message: 'Stopped' } }), 'cancelled'],
  [{ type: 'idle', outcome: 'failed', error: { type: 'provider.auth', message: 'No key' } }, 'exception'],
])('the second version ends at %j', (last, kind) => {
  expect(importRun({ 'a.json': flat('a', [{ type: 'user', text: 'Go' }, last]) }).ending.kind).toBe(kind);
});

test('a command that timed out has not succeeded', () => {
  const run = session(reply([tool('bash', { status: 'completed', metadata: { exit: null } })]));
  expect(run.spans[1]).toMatchObject({ status: 'unknown', exitCode: null });
});
