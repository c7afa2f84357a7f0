import { describe, expect, test } from 'vitest';
import { grows } from '@/test/growth';
import { importTexts } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';

const DETAILS = '<environment_details>\n# Current Mode\nACT MODE\n</environment_details>';
const block = (part: string | object) => (typeof part === 'string' ? { type: 'text', text: part } : part);
const user = (...parts: (string | object)[]) => ({ role: 'user', content: [...parts, DETAILS].map(block) });
const reply = (...parts: (string | object)[]) => ({ role: 'assistant', content: parts.map(block) });
const task = user('<task>\nBuild it\n</task>');
const use = (id: string, name: string, input = {}) => ({ type: 'tool_use', id, name, input });
const make = reply('<execute_command><command>make</command></execute_command>');
const done = reply('<attempt_completion>\n<result>Built</result>\n</attempt_completion>');
const history = (...messages: object[]) =>
  importRun({ 'api_conversation_history.json': [task, ...messages] });
const steps = (run: Parameters<typeof story>[0]) => story(run).filter((line) => !line.includes(DETAILS));

test('calls in a reply’s text are joined to their results', () => {
  const run = history(
    reply(
      '<thinking>A page.</thinking>Writing.\n<write_to_file>\n<path>a.xml</path>\n<content>\n<content>x</content>\n</content>\n</write_to_file>',
    ),
    user("[write_to_file for 'a.xml'] Result:", 'Saved.'),
    done,
  );
  expect(steps(run)).toEqual([
    'user: Build it',
    'llm: Writing.',
    'tool: {"path":"a.xml","content":"<content>x</content>"} → Saved.',
    'llm:',
    'tool final-answer: {"result":"Built"}',
  ]);
  expect(run).toMatchObject({
    harness: 'cline',
    taskText: 'Build it',
    tokens: { input: null },
    ending: { kind: 'finished' },
  });
  expect(run.spans[2].reasoning).toBe('A page.');
});

test.each([
  ['Command executed successfully (exit code 0).\nOutput:\nfine', 'ok', 0],
  ['Command failed with exit code 2.\nOutput:\nno rule', 'error', 2],
  ['Command executed.\nOutput:\nCommand executed successfully (exit code 0).', 'unknown', null],
  ["Command is still running in the user's terminal.", 'unknown', null],
  ['The tool execution failed with the following error:\n<error>\nNo shell\n</error>', 'error', null],
  ['The user denied this operation.', 'skipped', null],
])('a command ends as its result says: %j', (said, status, exitCode) => {
  const run = history(make, user(`[execute_command for 'make'] Result:\n${said}`));
  expect(run.spans.find(({ kind }) => kind === 'tool')).toMatchObject({ status, exitCode });
});

test('native calls are answered by id or by name, and one that was not run is skipped', () => {
  const run = history(
    {
      ...reply(use('a', 'read_file'), use('b', 'list_files'), use('c', 'search_files')),
      modelInfo: { modelId: 'm1', providerId: 'p' },
      metrics: { tokens: { prompt: 10, completion: 5, cached: 90 }, cost: 0.5 },
    },
    user(
      { type: 'tool_result', tool_use_id: 'b', content: "[list_files for '.'] Result:\na.txt" },
      "[read_file for 'a.txt'] Result:\nFour",
      'Tool [search_files] was not executed because a tool has already been used.',
    ),
  );
  expect(run.spans.filter(({ kind }) => kind === 'tool')).toMatchObject([
    { id: 'a', output: 'Four' },
    { id: 'b', output: 'a.txt' },
    { id: 'c', status: 'skipped' },
  ]);
  expect(run).toMatchObject({ model: 'm1', tokens: { input: 100, cached: null, output: 5 }, costUsd: 0.5 });
});

test('feedback is the user’s, a reminder is Cline’s, and a call that is cut off is no call', () => {
  const run = history(
    done,
    user('[attempt_completion] Result: Done', '<feedback>\nAgain\n</feedback>'),
    reply('Fine.'),
    user('[ERROR] You did not use a tool.'),
    reply('<read_file><path>a\n[Response interrupted by user]'),
  );
  expect(steps(run).slice(3, 6)).toEqual([
    'user: Again',
    'llm: Fine.',
    'context injected: [ERROR] You did not use a tool.',
  ]);
  expect([run.spans.at(-1)?.kind, run.ending.kind]).toEqual(['llm', 'cancelled']);
});

test('a task that has grown is the same run', () => {
  const [early, late] = [history(make), history(make, user("[execute_command for 'make'] Result:\nx"), done)];
  expect(grows(early, late)).toBe(true);
});

describe('the files beside the history', () => {
  const T = 1.8e12;
  const answered = [task, make, user("[execute_command for 'make'] Result:\nx")];
  const usage = { tokensIn: 10, cacheReads: 60, cacheWrites: 30, tokensOut: 5, cost: 0.25 };
  const request = (ts: number, conversationHistoryIndex?: number, info: object = usage) => ({
    ...{ ts: T + ts, type: 'say', say: 'api_req_started', conversationHistoryIndex },
    text: JSON.stringify(info),
  });
  const folder = (messages: object[], shown: object[]) =>
    importRun({
      [`${T}/api_conversation_history.json`]: messages,
      [`${T}/ui_messages.json`]: shown,
      [`${T}/context_history.json`]: [[1, [0, []]]],
      [`${T}/task_metadata.json`]: {
        model_usage: [{ ts: T, model_id: 'm1' }],
        environment_history: [{ cline_version: '3.1.0' }],
      },
    });

  test.each([[[-1, 1]], [[undefined, undefined]]])(
    'give times, tokens and the model (positions %j)',
    ([first, second]) => {
      const reopened = { ts: T + 9e8, type: 'ask', ask: 'resume_completed_task' };
      const run = folder([...answered, done], [request(0, first), request(4000, second), reopened]);
      expect(run).toMatchObject({
        ...{
          sourceId: String(T),
          model: 'm1',
          harnessVersion: '3.1.0',
          costUsd: 0.5,
          startedAt: T,
          endedAt: T + 4000,
        },
        tokens: { input: 200, cached: 120, output: 10 },
      });
      expect(run.id).toBe(importRun({ 'alone.json': answered }).id);
    },
  );

  test('give the request that failed', () => {
    const failed = { ts: T + 5000, type: 'ask', ask: 'api_req_failed', text: '401 No key' };
    const run = folder(answered, [request(0, -1), request(4000, 1, {}), failed]);
    expect([story(run).at(-1), run.ending.kind]).toEqual(['llm error: 401 No key', 'exception']);
  });

  test('are no run without it', () => {
    expect(importTexts({ 'ui_messages.json': [request(0)] }).problems[0].message).toContain(
      'api_conversation_history.json',
    );
  });
});

test.each([
  ['use_mcp_tool', 'error'],
  ['read_file', 'ok'],
])('a result of %s that opens with "Error:" is %s', (name, status) => {
  const run = history(reply(use('a', name)), user(`[${name} for 'x'] Result:\nError:\nNo disk`));
  expect(run.spans.find(({ kind }) => kind === 'tool')?.status).toBe(status);
});
