import { describe, expect, it } from 'vitest';
import { jsonLines } from '@/test/import-files';
import { runOfFile, START, story } from '@/test/otlp-requests';

const observation = (id: string, type: string, second: number, rest: object = {}) => ({
  id,
  type,
  name: id,
  traceId: 't1',
  parentObservationId: id === 'root' ? null : 'root',
  startTime: new Date(START + second * 1e3).toISOString(),
  endTime: new Date(START + 9e3).toISOString(),
  ...rest,
});

const offered = { role: 'tool', content: { type: 'function', function: { name: 'tide', parameters: {} } } };
const observations = [
  observation('tide', 'SPAN', 2, {
    input: "{'port': 'Dover'}",
    output: '"Caf\\u00e9 at six"',
    level: 'ERROR',
    statusMessage: 'Stale',
  }),
  observation('chat', 'GENERATION', 1, {
    model: 'pilot-1',
    input: JSON.stringify([{ role: 'user', content: 'Tide?' }, offered]),
    output: {
      role: 'assistant',
      tool_calls: [{ id: 'c', function: { name: 'tide', arguments: '{"port":"Dover"}' } }],
    },
    usageDetails: { input: 12, output: 3, total: 15 },
    totalCost: 0.25,
  }),
  observation('root', 'AGENT', 0, { usageDetails: { input: 99, output: 9 } }),
];

describe('Langfuse', () => {
  it.each<[string, string | object]>([
    ['a download', { trace: { id: 't1', observations }, observations }],
    ["the API's trace", { id: 't1', observations }],
    ["the API's page of observations", { data: observations, meta: {} }],
    [
      'an export in snake case',
      jsonLines(observations).replace(
        /"(traceId|parentObservationId|startTime|endTime|usageDetails|statusMessage)"/g,
        (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      ),
    ],
  ])('reads %s', (_, file) => {
    const run = runOfFile(file);
    expect(story(run)).toEqual(['agent:', 'user: Tide?', 'llm:', 'tool: {"port":"Dover"} → Café at six']);
    expect(run).toMatchObject({
      source: { format: 'langfuse' },
      model: 'pilot-1',
      tokens: { input: 12, output: 3 },
      costUsd: 0.25,
      tools: [{ name: 'tide' }],
    });
    expect(run.spans[3]).toMatchObject({ status: 'error', error: 'Stale' });
  });

  it.each([
    [
      {
        usageDetails: {
          input: 10,
          input_cached_tokens: 40,
          output: 2,
          output_reasoning_tokens: 3,
          total: 55,
        },
      },
      [50, 40, 5],
    ],
    [
      { usageDetails: { input: 50, input_cache_read: 40, output: 5, output_reasoning: 3, total: 55 } },
      [50, 40, 5],
    ],
    [
      { usageDetails: { input: 3, cache_read_input_tokens: 40, cache_creation_input_tokens: 7, output: 5 } },
      [50, 40, 5],
    ],
    [
      {
        usageDetails: {
          input: 50,
          output: 5,
          'prompt_details.cache_read': 40,
          'details.output_tokens': 5,
          total: 100,
        },
      },
      [50, 40, 5],
    ],
    [
      {
        usageDetails: { input: 50, cache_read_tokens: 40, output: 5, output_reasoning_tokens: 3, total: 98 },
        metadata: { attributes: { 'gen_ai.usage.input_tokens': '50', 'gen_ai.usage.output_tokens': '5' } },
      },
      [50, 40, 5],
    ],
    [{ usage: { input: 50, output: 5, total: 55 } }, [50, null, 5]],
    [{ usage: { input: 0, output: 0, total: 0 } }, [null, null, null]],
  ])('counts %j once', (usage, [input, cached, output]) => {
    expect(runOfFile([observation('root', 'GENERATION', 0, usage)]).tokens).toEqual({
      input,
      cached,
      output,
    });
  });

  it.each(['total_cost', 'calculated_total_cost'])('takes the cost from %s', (key) => {
    expect(
      runOfFile([observation('root', 'GENERATION', 0, { usage: { input: 5 }, [key]: 0.5 })]).costUsd,
    ).toBe(0.5);
  });

  it("shows the trace's question and answer where a download left out those of its observations", () => {
    const trace = { id: 't1', input: '"Tide?"', output: '"At six."' };
    const run = runOfFile({
      trace,
      observations: [observation('root', 'SPAN', 0, { input: null, output: null })],
    });
    expect(story(run)).toEqual(['other: Tide? → At six.']);
  });

  it.each([
    ['two integrations once', { ls_provider: 'acme' }, 10],
    ['two voters that run at once twice', {}, 20],
  ])('counts equal generations of %s', (_, metadata, input) => {
    const call = { model: 'pilot-1', usageDetails: { input: 10, output: 1 } };
    const run = runOfFile([
      observation('root', 'SPAN', 0),
      observation('first', 'GENERATION', 1, { ...call, metadata }),
      observation('second', 'GENERATION', 2, call),
    ]);
    expect(run.tokens.input).toBe(input);
  });

  it('keeps a category as a score with no figure', () => {
    const scores = [{ name: 'tone', dataType: 'CATEGORICAL', value: 0, stringValue: 'warm' }];
    expect(runOfFile({ id: 't1', observations, scores }).scores).toEqual([{ name: 'tone', value: null }]);
  });

  it('grades a run only by the scores that are named for it', () => {
    const scores = [{ name: 'politeness', value: 0 }];
    const ungraded = runOfFile({ id: 't1', observations, scores, metadata: '{"faultline.task": "tides"}' });
    expect(ungraded).toMatchObject({ outcome: 'unknown', task: 'tides' });
    expect(ungraded).toMatchObject({ scores, score: null, scoreName: null });
    expect(ungraded.spans[0].attributes['score.politeness']).toBe('0');
    expect(
      runOfFile({ id: 't1', observations, scores: [{ name: 'faultline.score', value: 1 }] }).outcome,
    ).toBe('passed');
  });
});
