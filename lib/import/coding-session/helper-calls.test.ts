import { describe, expect, test } from 'vitest';
import type { Run } from '@/lib/trace/run';
import { jsonLines } from '@/test/import-files';
import { importRun } from '@/test/span-story';
import { aWire } from '@/test/wire-story';

const helperCalls = ({ spans }: Run) =>
  spans.filter(({ name }) => name === 'helper call').map(({ attributes }) => attributes);
const turns = ({ spans }: Run) => spans.filter(({ kind }) => kind === 'llm').length;

describe('Claude Code', () => {
  const reply = (id: string, content: unknown, rest = {}) => ({
    type: 'assistant',
    message: { id, model: 'large', content, usage: { input_tokens: 100 } },
    ...rest,
  });
  const stream = (content: unknown) => {
    const modelUsage = {
      'large[1m]': { inputTokens: 100, costUSD: 0.75 },
      small: { inputTokens: 9, costUSD: 0.25 },
    };
    const lines = [
      reply('m', content),
      { type: 'result', subtype: 'success', total_cost_usd: 1, num_turns: 1, modelUsage },
    ];
    return importRun({ 'out.jsonl': jsonLines(lines.map((line) => ({ session_id: 's', ...line }))) });
  };

  test('a model that only the totals name is a helper’s', () => {
    const run = stream('Done');
    expect(run).toMatchObject({ tokens: { input: 100 }, costUsd: 0.75, ending: { kind: 'finished' } });
    expect(helperCalls(run)).toEqual([{ model: 'small', inputTokens: '9', costUsd: '0.25' }]);
  });

  test('unless it may be a subagent’s', () => {
    expect(stream([{ type: 'tool_use', id: 't', name: 'Task', input: {} }]).tokens.input).toBe(109);
  });

  test('a warm-up is no subagent', () => {
    const side = { isSidechain: true, agentId: 'w' };
    const file = (prefix: string, lines: object[]) =>
      jsonLines(lines.map((line, at) => ({ sessionId: 's', uuid: prefix + at, ...line })));
    const run = importRun({
      's.jsonl': file('u', [reply('m', 'Done')]),
      'agent-w.jsonl': file('w', [
        { type: 'user', message: { content: 'Warmup' }, ...side },
        reply('w', 'Ready', side),
      ]),
    });
    expect([turns(run), run.tokens.input, helperCalls(run).length]).toEqual([1, 100, 1]);
  });
});

test('Gemini CLI’s router is a helper, though it read more than the agent', () => {
  const share = (role: string, prompt: number) => ({
    tokens: { prompt },
    roles: { [role]: { tokens: { prompt } } },
  });
  const models = { lite: share('utility_router', 900), pro: share('main', 100) };
  const run = importRun({ 'out.json': { response: 'Done', stats: { models, tools: {} } } });
  expect([run.model, run.tokens.input, turns(run)]).toEqual(['pro', 100, 1]);
  expect(helperCalls(run)).toMatchObject([{ model: 'lite', inputTokens: '900' }]);
});

describe('a capture', () => {
  const ANSWER = Array.from({ length: 60 }, (_, at) => `word${at}`).join(' ');
  const asked = (content: string, rest = {}) => ({
    model: 'small',
    messages: [{ role: 'user', content }],
    ...rest,
  });
  const agent = (content: string) => ({ ...asked(content), model: 'large', tools: [{ name: 'bash' }] });
  const captured = (...bodies: object[]) =>
    importRun({
      ...aWire().files(),
      'run/wire.jsonl': jsonLines(
        bodies.flatMap((body, request) => [
          { request, at: 1.8e12, body },
          { response: request, at: 1.8e12, body: { content: ANSWER, usage: { input_tokens: 100 } } },
        ]),
      ),
    });

  test.each([
    ['a title', asked('Write a title for this conversation.')],
    ['a probe', asked('ping', { max_tokens: 1 })],
    ['a warm-up', { ...agent('Warmup'), model: 'small', tools: [{ name: 'read' }] }],
  ])('keeps %s out of the agent’s model, turns and tokens', (_, helper) => {
    const run = captured(helper, agent('Fix it'));
    expect([run.model, run.taskText, turns(run), run.tokens.input]).toEqual(['large', 'Fix it', 1, 100]);
    expect(helperCalls(run)).toMatchObject([{ model: 'small', inputTokens: '100' }]);
  });

  test.each([
    ['a summary that the agent is sent', [asked('Summarise the work.'), agent(ANSWER)]],
    ['a call of unknown purpose', [asked('Plan the work.'), agent('Fix it')]],
    ['an agent with no tools', [asked('Summarise this.'), asked('Summarise that.')]],
  ])('counts %s', (_, bodies) => {
    expect(captured(...bodies).tokens.input).toBe(200);
  });
});
