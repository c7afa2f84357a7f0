import { expect, it } from 'vitest';
import { runOfSpans, START, type TestSpan } from '@/test/otlp-requests';

const KINDS: Record<string, string> = { agent: 'AGENT', backend: 'LLM', tool: 'TOOL' };

/** Each event starts at its second, and ends with the run. */
function runOfEvents(events: [name: string, attributes?: Record<string, unknown>][]) {
  const root = {
    id: 'f',
    name: 'beeai-framework-main',
    to: 60,
    attributes: { 'openinference.span.kind': 'AGENT' },
  };
  const spans = events.map(([name, attributes], place): TestSpan => ({
    id: `1${place}`,
    parent: 'f',
    name: `${name}-1`,
    to: 60,
    attributes: { 'openinference.span.kind': KINDS[name.split('.')[0]], ...attributes },
  }));
  return runOfSpans([root, ...spans]);
}

it('joins the events of a call into one span, with its real duration', () => {
  const run = runOfEvents([
    ['agent.react.start'],
    ['backend.acme.chat.start', { 'input.value': [{ role: 'user', content: 'Tide?' }] }],
    ['backend.acme.chat.success', { 'output.value': 'Look it up', 'llm.token_count.prompt': 10 }],
    ['backend.acme.chat.finish'],
    ['tool.sea.tide.start', { 'tool.parameters': { port: 'Hull' } }],
    ['tool.sea.tide.success', { 'tool.parameters': { port: 'Hull' }, 'output.value': '06:00' }],
    ['tool.sea.tide.finish'],
  ]);
  expect(run.spans.filter(({ kind }) => kind !== 'other')).toMatchObject([
    { kind: 'agent' },
    { kind: 'user', input: 'Tide?' },
    { kind: 'llm', output: 'Look it up', startedAt: START + 2000, endedAt: START + 3000 },
    {
      kind: 'tool',
      name: 'tide',
      input: '{"port":"Hull"}',
      output: '06:00',
      status: 'ok',
      endedAt: START + 6000,
    },
  ]);
  expect(run.tokens.input).toBe(10);
});

it('tells calls of one tool apart by their arguments, and leaves the end of a cut stream unknown', () => {
  const run = runOfEvents([
    ['backend.acme.chat.start'],
    ['tool.tide.start', { 'tool.parameters': 'Hull' }],
    ['tool.tide.start', { 'tool.parameters': 'Goole' }],
    ['tool.tide.error', { 'tool.parameters': 'Hull', 'exception.message': 'Down' }],
    ['tool.tide.success', { 'tool.parameters': 'Goole', 'output.value': '07:00' }],
  ]);
  expect(run.spans.slice(1)).toMatchObject([
    { kind: 'llm', status: 'unknown', endedAt: null },
    { input: 'Hull', status: 'error', error: 'Down' },
    { input: 'Goole', status: 'ok', output: '07:00' },
  ]);
});
