import { describe, expect, test } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { countToolCalls, type Run } from '@/lib/trace/run';
import { corpusPath, withoutCorpus } from '@/test/corpus';
import { importTexts, jsonLines } from '@/test/import-files';
import { importRun } from '@/test/span-story';

const at = (second: number) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString();
const figures = (run: Run) => [run.sourceId, countToolCalls(run), run.tokens.input];

/** A parent of one call and 100 tokens, and its fork, which spent 7 more. */
function expectEachOnce(files: Parameters<typeof importTexts>[0], ids = ['parent', 'fork']) {
  const { runs, problems } = importTexts(files);
  expect(problems).toEqual([]);
  const [parent, fork] = ids.map((id) => runs.find(({ sourceId }) => sourceId === id)!);
  expect([runs.length, figures(parent), figures(fork)]).toEqual([2, [ids[0], 1, 100], [ids[1], 0, 7]]);
  expect(fork.spans[0]).toMatchObject({ name: 'copied history', input: expect.stringContaining('List it') });
  expect(fork.taskText).toBe('List it');
  expect(fork.startedAt).toBeGreaterThan(parent.startedAt!);
  return fork;
}

describe('Claude Code', () => {
  const line = (second: number, role: string, content: unknown, input_tokens?: number) => ({
    ...{
      type: role,
      uuid: String(second).padStart(36, '0'),
      parentUuid: second ? 'x' : null,
      timestamp: at(second),
    },
    message: { id: `m${second}`, role, content, usage: { input_tokens } },
  });
  const history = [
    line(0, 'user', 'List it'),
    line(1, 'assistant', [{ type: 'tool_use', id: 'a', name: 'Bash', input: {} }], 100),
    line(2, 'user', [{ type: 'tool_result', tool_use_id: 'a', content: 'x' }]),
  ];
  const own = [line(50, 'user', 'Why?'), line(51, 'assistant', 'So', 7)];
  const of = (sessionId: string, lines: object[], rest = {}) =>
    jsonLines(lines.map((each) => ({ ...each, sessionId, ...rest })));
  const marked = of('fork', history, { forkedFrom: { sessionId: 'parent' } });

  test.each([
    ['marked', marked],
    ['under the old id', of('parent', history)],
  ])('copies that are %s count once, with their parent or without', (_, copies) => {
    const fork = { 'fork.jsonl': copies + of('fork', own) };
    expect(expectEachOnce({ ...fork, 'parent.jsonl': of('parent', history) })).toEqual(importRun(fork));
  });

  test('copies with no mark are known by their uuids', () => {
    expectEachOnce({ 'fork.jsonl': of('fork', [...history, ...own]), 'parent.jsonl': of('parent', history) });
  });

  test("copies with no mark are known in another project's folder", () => {
    expectEachOnce({
      'projects/a/fork.jsonl': of('fork', [...history, ...own]),
      'projects/b/parent.jsonl': of('parent', history),
    });
  });

  test('a session that went on in its own file, under a new id, keeps all of it', () => {
    expect(figures(importRun({ 'parent.jsonl': of('parent', history) + of('next', own) }))).toEqual([
      'next',
      1,
      107,
    ]);
  });

  test('a fork that was never used is no run, and the upload says so', () => {
    const { runs, notices } = importTexts({ 'fork.jsonl': marked, 'parent.jsonl': of('parent', history) });
    expect([runs.length, notices]).toEqual([
      1,
      [{ path: 'fork.jsonl', message: expect.stringContaining('only repeats') }],
    ]);
  });
});

describe('Codex', () => {
  const says = (role: string, text: string) => ({
    type: 'response_item',
    payload: {
      type: 'message',
      role,
      content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
    },
  });
  const count = (input_tokens: number) => ({
    type: 'event_msg',
    payload: { type: 'token_count', info: { total_token_usage: { input_tokens } } },
  });
  const history = [
    says('user', 'List it'),
    { type: 'response_item', payload: { type: 'function_call', call_id: 'a', name: 'shell' } },
    count(100),
  ];
  const stamped = (second: number, lines: object[]) =>
    jsonLines(lines.map((line) => ({ ...line, timestamp: at(second) })));
  const meta = (id: string, rest = {}) => ({ type: 'session_meta', payload: { id, ...rest } });
  const parent = stamped(0, [meta('parent'), ...history]);
  const opening = meta('fork', { forked_from_id: 'parent' });
  const own = stamped(60, [says('user', 'Why?'), says('assistant', 'So'), count(107)]);

  test('copies count once, with their parent or without', () => {
    const fork = { 'fork.jsonl': stamped(50, [opening, meta('parent'), ...history]) + own };
    expect(expectEachOnce({ ...fork, 'parent.jsonl': parent })).toEqual(importRun(fork));
  });

  test('copies that time does not tell are known from the parent', () => {
    expectEachOnce({
      'fork.jsonl': stamped(40, [opening]) + stamped(50, history) + own,
      'parent.jsonl': parent,
    });
  });

  test.skipIf(withoutCorpus)('the case of a fork and its parent adds up', async () => {
    const { runs } = await readPaths([corpusPath('../cases/reading/codex-fork-replay')]);
    expect(runs.map((run) => figures(run).slice(1))).toEqual([
      [1, 2200],
      [0, 1300],
    ]);
  });
});

test('pi’s copies are older than the fork', () => {
  const entry = (second: number, message: object) => ({
    type: 'message',
    id: `e${second}`,
    timestamp: at(second),
    message,
  });
  const history = [
    entry(1, { role: 'user', content: 'List it' }),
    entry(2, { role: 'assistant', content: [{ type: 'toolCall', id: 'a' }], usage: { input: 100 } }),
  ];
  const own = [
    entry(51, { role: 'user', content: 'Why?' }),
    entry(52, { role: 'assistant', usage: { input: 7 } }),
  ];
  expectEachOnce({
    'parent.jsonl': jsonLines([{ type: 'session', id: 'parent', timestamp: at(0) }, ...history]),
    'fork.jsonl': jsonLines([
      { type: 'session', id: 'fork', timestamp: at(50), parentSession: '/s/parent.jsonl' },
      ...history,
      ...own,
    ]),
  });
});

test('opencode’s copies are older than the fork', () => {
  const message = (second: number, role: string, part: object, input?: number) => ({
    info: { role, time: { created: at(second), completed: at(second) }, tokens: { input } },
    parts: [part],
  });
  const history = [
    message(1, 'user', { type: 'text', text: 'List it' }),
    message(2, 'assistant', { type: 'tool', callID: 'a' }, 100),
  ];
  const own = [
    message(51, 'user', { type: 'text', text: 'Why?' }),
    message(52, 'assistant', { type: 'text', text: 'So' }, 7),
  ];
  expectEachOnce(
    {
      'parent.json': { info: { id: 'ses_1', time: { created: at(0) } }, messages: history },
      'fork.json': { info: { id: 'ses_2', time: { created: at(50) } }, messages: [...history, ...own] },
    },
    ['ses_1', 'ses_2'],
  );
});
