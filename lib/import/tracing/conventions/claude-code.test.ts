import { describe, expect, it } from 'vitest';
import { countToolCalls } from '@/lib/trace/run';
import { importTexts } from '@/test/import-files';
import { logsRequest, otlpRequest, runOfFile, runOfSpans, START, type TestSpan } from '@/test/otlp-requests';

const span = (
  id: string,
  parent: string | null,
  type: string,
  attributes = {},
  rest: Partial<TestSpan> = {},
) => ({
  id,
  parent,
  name: `claude_code.${type}`,
  attributes: { 'session.id': 's1', ...attributes },
  ...rest,
});
const USAGE = {
  model: 'pilot-1',
  input_tokens: 3,
  cache_read_tokens: 40,
  cache_creation_tokens: 7,
  output_tokens: 5,
};
const prompt = (text: string) => span('a', null, 'interaction', { user_prompt: text }, { to: 60 });
const callsOf = (spans: TestSpan[]) =>
  runOfSpans([prompt('Tide?'), ...spans]).spans.filter(({ kind }) => kind === 'tool');

describe('Claude Code’s spans', () => {
  it('give the prompt, the tokens with their cache, and each tool call once', () => {
    const run = runOfSpans([
      prompt('Tide?'),
      span('b', 'a', 'llm_request', USAGE),
      span(
        'c',
        'a',
        'tool',
        { tool_name: 'Bash', full_command: 'tide Hull' },
        { to: 9, events: [['tool.output', { output: '06:00' }]] },
      ),
      span('d', 'c', 'tool.blocked_on_user', { decision: 'accept' }),
      span('e', 'c', 'tool.execution', { success: true, 'gen_ai.tool.call.id': 't1' }),
    ]);
    expect(run).toMatchObject({
      taskText: 'Tide?',
      model: 'pilot-1',
      tokens: { input: 50, cached: 40, output: 5 },
      warnings: [],
    });
    expect(run.spans.filter(({ kind }) => kind === 'tool')).toMatchObject([
      { name: 'Bash', input: '{"command":"tide Hull"}', output: '06:00', status: 'ok' },
    ]);
  });

  it('say how to record the texts where they are withheld', () => {
    expect(runOfSpans([prompt('<REDACTED>')])).toMatchObject({
      taskText: null,
      warnings: [expect.stringContaining('OTEL_LOG_USER_PROMPTS')],
    });
  });

  it.each([
    ['tool.execution', { success: true }, 'ok', null],
    ['tool.execution', { success: false, error: 'ShellError' }, 'error', 'ShellError'],
    ['tool.execution', {}, 'unknown', null],
    [
      'tool.blocked_on_user',
      { decision: 'reject', source: 'config' },
      'error',
      'Permission for the call was refused (config).',
    ],
    ['tool.blocked_on_user', { decision: 'accept' }, 'unknown', null],
  ])('give a call the result of its %s with %j', (type, attributes, status, error) => {
    const calls = callsOf([
      span('b', 'a', 'tool', { tool_name: 'Bash' }, { to: 9 }),
      span('c', 'b', type, attributes),
    ]);
    expect(calls).toMatchObject([{ status, error, exitCode: null }]);
  });

  it('give a subagent the calls below the tool that started it', () => {
    const calls = callsOf([
      span('b', 'a', 'tool', { tool_name: 'Agent', subagent_type: 'scout' }, { to: 9 }),
      span('c', 'b', 'tool.execution', { success: true }, { to: 9 }),
      span('d', 'c', 'llm_request', USAGE),
      span('e', 'c', 'tool', { tool_name: 'Read' }),
    ]);
    expect(calls).toMatchObject([
      { name: 'Agent', role: 'delegation', agent: 'main' },
      { name: 'Read', agent: 'scout' },
    ]);
  });
});

describe('Claude Code’s events', () => {
  const events: [string, Record<string, unknown>][] = [
    ['user_prompt', { prompt: 'Tide?' }],
    ['api_error', { model: 'pilot-1', error: 'Overloaded', duration_ms: '200' }],
    ['api_request', { ...USAGE, cost_usd: '0.25', duration_ms: '500' }],
    ['tool_decision', { tool_name: 'Bash', decision: 'accept' }],
    [
      'tool_result',
      {
        tool_name: 'Bash',
        success: 'false',
        error: 'No such port',
        tool_parameters: { full_command: 'tide' },
      },
    ],
    ['tool_decision', { tool_name: 'Write', decision: 'reject', source: 'hook' }],
  ];
  const logs = logsRequest(
    events.map(([name, attributes], place) => ({
      body: { stringValue: `claude_code.${name}` },
      attributes: {
        'event.name': name,
        'event.timestamp': new Date(START + place * 1000).toISOString(),
        'session.id': 's1',
        ...attributes,
      },
    })),
    { 'service.name': 'claude-code' },
  );

  it('make a run of a session that has no spans', () => {
    const run = runOfFile(logs);
    expect(run).toMatchObject({
      harness: 'claude-code',
      taskText: 'Tide?',
      tokens: { input: 50, output: 5 },
      costUsd: 0.25,
      ending: { kind: 'unknown' },
    });
    expect(run.spans.slice(2)).toMatchObject([
      { kind: 'llm', status: 'error', error: 'Overloaded' },
      { kind: 'llm', status: 'ok', startedAt: START + 1500, endedAt: START + 2000 },
      { name: 'Bash', input: '{"command":"tide"}', status: 'error', error: 'No such port' },
      { name: 'Write', status: 'error' },
    ]);
  });

  it('add nothing to a session whose spans are in the same file or beside it', () => {
    const spans = otlpRequest([prompt('Tide?'), span('b', 'a', 'tool', { tool_name: 'Bash' })]);
    for (const files of [{ 'all.json': [logs, spans] }, { 'logs.json': logs, 'spans.json': spans }]) {
      const { runs, problems } = importTexts(files);
      expect(problems).toEqual([]);
      expect(runs.map(countToolCalls)).toEqual([1]);
    }
  });
});

it('says what a file of metrics is, and refuses it only where no spans lie beside it', () => {
  const metrics = {
    resourceMetrics: [{ scopeMetrics: [{ metrics: [{ name: 'claude_code.token.usage' }] }] }],
  };
  expect(importTexts({ 'metrics.json': metrics }).problems).toEqual([
    { path: 'metrics.json', message: expect.stringMatching(/metrics and no spans.*OTEL_TRACES_EXPORTER/) },
  ]);
  expect(
    importTexts({ 'metrics.json': metrics, 'spans.json': otlpRequest([prompt('Tide?')]) }),
  ).toMatchObject({
    problems: [],
    notices: [{ path: 'metrics.json' }],
  });
});
