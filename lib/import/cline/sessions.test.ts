import { expect, it } from 'vitest';
import { importRun } from '@/test/span-story';
import { toolsOf } from '@/test/span-tree';

const say = (text) => ({ role: 'user', content: [{ type: 'text', text }] });
const reply = (block, inputTokens) => ({
  role: 'assistant',
  content: [block],
  ts: Date.UTC(2026, 0, 1),
  modelInfo: { id: 'owl-2', provider: 'local' },
  metrics: { inputTokens, outputTokens: 5, cacheReadTokens: 10, cacheWriteTokens: 2, cost: 0.25 },
});
const session = (agent, messages) => ({ version: 1, agent, sessionId: '1767225600000_abcde', messages });
const lead = (content) =>
  session('lead', [
    say('<user_input mode="act">Build it</user_input>'),
    reply({ type: 'tool_use', id: 'c1', name: 'run_commands', input: { commands: ['make'] } }, 100),
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content, is_error: false }] },
    reply({ type: 'text', text: 'That is all.' }, 200),
  ]);
const BUILT = [{ query: 'make', result: 'built', success: true }];
const BROKE = [{ query: 'make', result: '', error: 'Command failed: no rule', success: false }];
const HELPER = session('subagent', [say('Look around'), reply({ type: 'text', text: 'Seen.' }, 40)]);

it('reads a session with its subagent and its manifest as one run', () => {
  const run = importRun({
    's/1767225600000_abcde.messages.json': lead(BUILT),
    's/1767225600000_abcde.json': { version: 1, session_id: '1767225600000_abcde', cwd: '/app' },
    's/0-helper.messages.json': HELPER,
  });
  expect(run).toMatchObject({
    harness: 'cline',
    model: 'owl-2',
    sourceId: '1767225600000_abcde',
    taskText: 'Build it',
    tokens: { input: 340, cached: 30, output: 15 },
    costUsd: 0.75,
    environment: { cwd: '/app' },
    warnings: [],
  });
  expect(toolsOf(run)).toMatchObject([{ status: 'ok', output: 'built' }]);
});

it.each([[BROKE], [JSON.stringify(BROKE)]])('fails a call whose command failed', (content) => {
  expect(toolsOf(importRun({ 'a.json': lead(content) }))).toMatchObject([
    { status: 'error', error: 'Command failed: no rule' },
  ]);
});

it("does not give a subagent that comes alone its lead's id", () => {
  expect(importRun({ 'helper.messages.json': HELPER }).sourceId).toBe('1767225600000_abcde/helper');
});
