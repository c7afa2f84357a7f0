import { describe, expect, it } from 'vitest';
import { countToolCalls } from '@/lib/trace/run';
import { importTexts } from '@/test/import-files';
import {
  agent,
  asks,
  chat,
  otlpSpan,
  returns,
  runOfFile,
  runOfSpans,
  says,
  spanId,
  tool,
  type TestSpan,
} from '@/test/otlp-requests';

const usage = (figures: Record<string, number>) =>
  Object.fromEntries(Object.entries(figures).map(([key, value]) => [`gen_ai.usage.${key}`, value]));
const sum = usage({ input_tokens: 30, output_tokens: 3 });

describe('usage', () => {
  it('is not counted on a parent that repeats the sum, even where a span between them is missing', () => {
    for (const parent of ['a', 'ff']) {
      const run = runOfSpans([
        agent('a', { attributes: sum }),
        chat('b', parent, { tokens: [10, 1] }),
        chat('c', parent, { tokens: [20, 2] }),
      ]);
      expect(run.tokens).toEqual({ input: 30, cached: null, output: 3 });
    }
  });

  it('is counted on an agent that has no model calls', () => {
    expect(runOfSpans([agent('a', { attributes: sum }), tool('b', 'a', 'tide')]).tokens.output).toBe(3);
  });

  it('stays unknown where no span has any', () => {
    expect(runOfSpans([agent('a'), chat('b', 'a')]).tokens).toEqual({
      input: null,
      cached: null,
      output: null,
    });
  });

  it('goes to the innermost of nested model spans, with the messages of the outermost', () => {
    const run = runOfSpans([
      chat('a', null, { to: 9, tokens: [10, 1], reply: says('assistant', 'Six') }),
      chat('b', 'a', { to: 8, tokens: [10, 1] }),
      chat('c', 'b', { tokens: [10, 1] }),
    ]);
    expect(run.spans.filter(({ kind }) => kind === 'llm')).toMatchObject([
      { id: spanId('c'), output: 'Six' },
    ]);
    expect(run.tokens.input).toBe(10);
  });

  it('is counted for a model call inside a tool inside a model span', () => {
    expect(
      runOfSpans([
        chat('a', null, { to: 9, tokens: [10, 1] }),
        tool('b', 'a', 'ask', { to: 8 }),
        chat('c', 'b', { tokens: [5, 1] }),
      ]).tokens.input,
    ).toBe(15);
  });

  it('is counted once for two instrumentations of one response, and twice for two responses with one id', () => {
    const call = { tokens: [10, 1] as [number, number], attributes: { 'gen_ai.response.id': 'r1' } };
    expect(runOfSpans([chat('a', null, { ...call, to: 5 }), chat('b', null, call)]).tokens.input).toBe(10);
    expect(runOfSpans([chat('a', null, call), chat('b', null, call)]).tokens.input).toBe(20);
  });

  it.each([
    [
      'two spellings',
      { input_tokens: 50, prompt_tokens: 50, output_tokens: 5, completion_tokens: 5 },
      [50, null, 5],
    ],
    [
      'a cache inside the input',
      { input_tokens: 50, 'cache_read.input_tokens': 40, output_tokens: 5, total_tokens: 55 },
      [50, 40, 5],
    ],
    [
      'a cache too large to be inside',
      { input_tokens: 3, cache_read_input_tokens: 40, cache_creation_input_tokens: 7, output_tokens: 5 },
      [50, 40, 5],
    ],
    [
      'a cache that the total sets apart',
      { input_tokens: 40, cache_read_input_tokens: 10, output_tokens: 5, total_tokens: 55 },
      [50, 10, 5],
    ],
    [
      'reasoning inside the output',
      { input_tokens: 50, output_tokens: 9, 'reasoning.output_tokens': 4 },
      [50, null, 9],
    ],
    [
      'reasoning that the total sets apart',
      { input_tokens: 50, output_tokens: 5, reasoning_tokens: 4, total_tokens: 59 },
      [50, null, 9],
    ],
  ])('is right with %s', (_, figures, [input, cached, output]) => {
    expect(runOfSpans([chat('a', null, { attributes: usage(figures) })]).tokens).toEqual({
      input,
      cached,
      output,
    });
  });
});

describe('tool calls', () => {
  it('count once where client and server both record one, and twice where a tool calls another', () => {
    expect(countToolCalls(runOfSpans([tool('a', null, 'tide', { to: 5 }), tool('b', 'a', 'tide')]))).toBe(1);
    expect(countToolCalls(runOfSpans([tool('a', null, 'plan', { to: 5 }), tool('b', 'a', 'tide')]))).toBe(2);
  });
});

/** Spans that come from several instrumentations. */
const requestOfScopes = (scopes: Record<string, TestSpan[]>) => ({
  resourceSpans: [
    {
      scopeSpans: Object.entries(scopes).map(([name, spans]) => ({
        scope: { name },
        spans: spans.map(otlpSpan),
      })),
    },
  ],
});
const runOfScopes = (scopes: Record<string, TestSpan[]>) => runOfFile(requestOfScopes(scopes));

const modelCalls = (run: { spans: { kind: string }[] }) => run.spans.filter(({ kind }) => kind === 'llm');

describe('two instrumentations side by side', () => {
  const question = says('user', 'Tide?');
  const request = asks('c1', 'tide', { port: 'Hull' });
  const first = { sent: [question], reply: request, tokens: [10, 1] as [number, number] };
  const second = {
    sent: [question, request, returns('c1', '06:00')],
    reply: says('assistant', 'Six'),
    tokens: [20, 2] as [number, number],
  };

  it('count each model call, its tokens and its tool call once, on the framework’s spans', () => {
    const run = runOfScopes({
      framework: [
        agent('a'),
        chat('b', 'a', { ...first, from: 1, to: 2 }),
        tool('c', 'a', 'tide', { from: 3, to: 4, args: { port: 'Hull' } }),
        chat('d', 'a', { ...second, from: 5, to: 6 }),
      ],
      client: [
        chat('1b', 'a', { ...first, from: 1.1, to: 1.9 }),
        tool('1c', 'a', 'tide', { from: 3.1, to: 3.9, args: { port: 'Hull' }, result: '06:00' }),
        chat('1d', 'a', {
          tokens: [20, 2],
          from: 5.1,
          to: 6.01,
          attributes: { 'gen_ai.response.model': 'pilot-1-2026-01-05' },
        }),
      ],
    });
    expect(modelCalls(run)).toMatchObject([{ id: spanId('b') }, { id: spanId('d') }]);
    expect(run.spans.filter(({ kind }) => kind === 'tool')).toMatchObject([
      { id: spanId('c'), output: '06:00' },
    ]);
    expect(run.tokens).toMatchObject({ input: 30, output: 3 });
  });

  it.each([
    [[10, 1], [10]],
    [
      [10, 4],
      [10, 10],
    ],
  ])('with a call of %j tokens in a trace of its own give runs of %j', (tokens, inputs) => {
    const stray = { ...first, tokens: tokens as [number, number], trace: 'b'.repeat(32), from: 1.1, to: 1.9 };
    const { runs } = importTexts({
      trace: requestOfScopes({
        framework: [agent('a'), chat('b', 'a', { ...first, from: 1, to: 2 })],
        client: [chat('c', null, stray)],
      }),
    });
    expect(runs.map((run) => run.tokens.input)).toEqual(inputs);
  });

  it('take the tokens from the one that has them', () => {
    const run = runOfScopes({
      framework: [chat('a', null, { ...second, tokens: undefined, to: 2 })],
      client: [chat('b', null, { ...second, from: 0.1, to: 1.9 })],
    });
    expect(modelCalls(run)).toMatchObject([{ usage: { input: 20 } }]);
  });

  it('keep equal calls that run at once apart', () => {
    const pair = (ids: string[], from: number) => ids.map((id) => chat(id, null, { ...first, from, to: 2 }));
    expect(modelCalls(runOfScopes({ framework: pair(['a', 'b'], 0) }))).toHaveLength(2);
    expect(
      modelCalls(runOfScopes({ framework: pair(['a', 'b'], 0), client: pair(['c', 'd'], 0.1) })),
    ).toHaveLength(2);
  });

  it.each([
    ['other tokens', { tokens: [10, 4] as [number, number] }],
    ['another model', { attributes: { 'gen_ai.request.model': 'pilot-1-mini' } }],
    ['a later start', { from: 2, to: 2.01 }],
  ])('keep a call with %s', (_, difference) => {
    const run = runOfScopes({
      framework: [chat('a', null, { ...first, to: 2 })],
      client: [chat('b', null, { ...first, from: 0.1, to: 1.9, ...difference })],
    });
    expect(modelCalls(run)).toHaveLength(2);
  });
});

describe('a grader inside the trace', () => {
  const evaluator = { 'openinference.span.kind': 'EVALUATOR' };
  const work = [agent('a', { to: 3 }), chat('b', 'a', { tokens: [10, 1] }), tool('c', 'a', 'tide')];

  it.each([[evaluator], [{ 'gen_ai.evaluation.name': 'tone' }]])(
    'marked %j keeps its calls to itself',
    (attributes) => {
      const judging = { sent: [says('user', 'Was it right?')], reply: says('assistant', 'Yes') };
      const run = runOfSpans([
        ...work,
        { id: 'd', to: 9, attributes },
        chat('e', 'd', { ...judging, tokens: [500, 50], attributes: { 'gen_ai.request.model': 'judge' } }),
        tool('f', 'd', 'lookup'),
      ]);
      expect(run).toMatchObject({ tokens: { input: 10, output: 1 }, model: 'pilot-1', taskText: null });
      expect(countToolCalls(run)).toBe(1);
      expect(run.spans.find(({ id }) => id === spanId('e'))).toMatchObject({
        kind: 'grader',
        model: 'judge',
        output: 'Yes',
        usage: { input: 500 },
      });
    },
  );

  it('does not take the agent that it stands around', () => {
    const run = runOfSpans([
      { id: 'f', to: 9, attributes: evaluator },
      { ...work[0], parent: 'f' },
      ...work.slice(1),
    ]);
    expect(run.tokens.input).toBe(10);
    expect(countToolCalls(run)).toBe(1);
  });
});
