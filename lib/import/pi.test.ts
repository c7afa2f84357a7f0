import { expect, test } from 'vitest';
import { jsonLines } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';

const usage = { input: 10, cacheRead: 60, cacheWrite: 30, output: 5, cost: { total: 0.25 } };
const message = (fields: object, rest = {}) => ({ type: 'message', message: fields, ...rest });
const user = (content: string, rest = {}) => message({ role: 'user', content }, rest);
const reply = (content: object[], fields = {}, rest = {}) =>
  message({ role: 'assistant', model: 'm1', content, usage, ...fields }, rest);
const call = { type: 'toolCall', id: 'c', name: 'bash', arguments: {} };
const session = (...lines: object[]) =>
  importRun({ 's.jsonl': jsonLines([{ type: 'session', id: 's1', cwd: '/app' }, ...lines]) });

test('the cache is added to the input, and a failed command has its exit code', () => {
  const run = session(
    user('Go'),
    reply([call]),
    message({
      role: 'toolResult',
      toolCallId: 'c',
      isError: true,
      content: 'no\n\nCommand exited with code 4',
    }),
  );
  expect(run).toMatchObject({ harness: 'pi', tokens: { input: 100, cached: 60, output: 5 }, costUsd: 0.25 });
  expect(run.spans[2]).toMatchObject({ status: 'error', exitCode: 4 });
});

test('every branch is read, and says where it left the last', () => {
  const run = session(
    user('A', { id: '1', parentId: null }),
    reply([], {}, { id: '2', parentId: '1' }),
    reply([], {}, { id: '3', parentId: '1' }),
  );
  expect(run.spans.map((span) => span.attributes.branchedFrom)).toEqual([undefined, undefined, '1']);
  expect(run.tokens.output).toBe(10);
});

test('the calls of a reply that was cut short never ran, and so were not dropped', () => {
  const aborted = session(reply([call], { stopReason: 'aborted' }));
  expect([story(aborted), aborted.ending.kind]).toEqual([['llm skipped:', 'tool skipped: {}'], 'cancelled']);
  const failed = session(reply([call], { stopReason: 'error', errorMessage: 'overloaded' }));
  expect([story(failed), failed.ending.kind]).toEqual([
    ['llm error: overloaded', 'tool skipped: {}'],
    'exception',
  ]);
});

test("the user's own command and OpenClaw's copy of a delivery are not the model's", () => {
  const run = session(
    message({ role: 'bashExecution', command: 'ls', output: 'a', exitCode: 0 }),
    { type: 'compaction', summary: 'So far' },
    reply([{ type: 'text', text: 'Sent' }], { provider: 'openclaw', model: 'delivery-mirror' }),
  );
  expect(story(run)).toEqual(['other: ls → a', 'context compaction: So far', 'context injected: Sent']);
  expect(run.harness).toBe('openclaw');
});

test('of the events of --mode json, only finished messages count', () => {
  const events = ['message_start', 'message_update', 'message_end', 'turn_end'].map((type) =>
    reply([], {}, { type }),
  );
  expect(session(...events).tokens.output).toBe(5);
});

test('what a tool or a summary spent counts', () => {
  const result = message({ role: 'toolResult', toolCallId: 'c', content: 'ok', usage });
  expect(
    session(reply([call]), result, { type: 'branch_summary', summary: 'So far', usage }).tokens.input,
  ).toBe(300);
});

test('a title may stand before the header', () => {
  const lines = [{ type: 'title', title: 'Work' }, { type: 'session', id: 's1', cwd: '/app' }, user('Go')];
  expect(importRun({ 's.jsonl': jsonLines(lines) })).toMatchObject({ sourceId: 's1', taskText: 'Go' });
});

test.each([
  [{ isError: false }, 'ok'],
  [{}, 'unknown'],
  [{ isError: false, details: { status: 'running' } }, 'unknown'],
  [{ isError: false, details: { status: 'failed' } }, 'error'],
])('a result with %j is %s', (fields, status) => {
  const run = session(reply([call]), message({ role: 'toolResult', toolCallId: 'c', ...fields }));
  expect(run.spans[1].status).toBe(status);
});

test.each([
  ['exec', [0, 58_000], [58_000, 60_000]],
  ['write', [0, 60_000], [null, 60_000]],
  ['web_fetch', [0, null], [null, 60_000]],
])("among events, %s is not charged the model's time", (name, ...times) => {
  const [start, event] = [1.8e12, { type: 'message_end' }];
  const run = session(
    reply([{ ...call, name }], { timestamp: start }, event),
    message(
      { role: 'toolResult', toolCallId: 'c', timestamp: start + 60_000, details: { durationMs: 2000 } },
      event,
    ),
  );
  expect(run.spans.map((span) => [span.startedAt, span.endedAt].map((time) => time && time - start))).toEqual(
    times,
  );
});
