import { describe, expect, it } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';
import { runOfFile, runOfSpans, START, story, TRACE_ID } from '@/test/otlp-requests';

const question = { role: 'user', content: 'Tide?' };
const request = {
  role: 'assistant',
  content: null,
  tool_calls: [{ id: 'c1', function: { name: 'tide', arguments: '{}' } }],
};
const result = { role: 'tool', tool_call_id: 'c1', content: '06:00' };

const step = (name: string, type: string, inputs: unknown, outputs: unknown, more: object = {}) => ({
  name,
  values: {
    'mlflow.traceRequestId': `tr-${TRACE_ID}`,
    'mlflow.spanType': type,
    'mlflow.spanInputs': inputs,
    'mlflow.spanOutputs': outputs,
    ...more,
  },
});
const completion = (name: string, messages: object[], message: object) =>
  step(
    name,
    'CHAT_MODEL',
    { model: 'pilot-1', messages },
    { choices: [{ message }], usage: { prompt_tokens: 10, completion_tokens: 1 } },
  );

const STEPS = [
  step('ask', 'AGENT', { question: 'Tide?' }, 'At six.'),
  completion('Completions_1', [question], request),
  step('tide', 'TOOL', { port: 'Hull' }, '06:00'),
  completion('Completions_2', [question, request, result], { role: 'assistant', content: 'At six.' }),
];
const STORY = [
  'agent: {"question":"Tide?"} → At six.',
  'user: Tide?',
  'llm:',
  'tool: {"port":"Hull"} → 06:00',
  'llm: At six.',
];

const dumped = (values: object) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)]));
const nanoseconds = (seconds: number) => BigInt(START + seconds * 1000) * 1_000_000n;
const hex = (place: number) => String(place + 1).padStart(16, '0');
const base64 = (id: string) => Buffer.from(id, 'hex').toString('base64');

const version3 = (steps = STEPS) =>
  steps.map(({ name, values }, place) => ({
    trace_id: base64(TRACE_ID),
    span_id: base64(hex(place)),
    parent_span_id: place ? base64(hex(0)) : null,
    name,
    start_time_unix_nano: nanoseconds(place),
    end_time_unix_nano: nanoseconds(place ? place + 1 : 9),
    status: { code: 'STATUS_CODE_OK', message: '' },
    attributes: dumped(values),
  }));

const version2 = STEPS.map(({ name, values }, place) => ({
  name,
  context: { trace_id: `0x${TRACE_ID}`, span_id: `0x${hex(place)}` },
  parent_id: place ? `0x${hex(0)}` : null,
  start_time: nanoseconds(place),
  end_time: nanoseconds(place ? place + 1 : 9),
  status_code: 'OK',
  attributes: dumped(values),
}));

const info = { trace_id: `tr-${TRACE_ID}`, trace_location: { type: 'MLFLOW_EXPERIMENT' } };
const trace = (more: object = {}, spans = version3()) => ({ info: { ...info, ...more }, data: { spans } });
const textOf = (value: unknown) => jsonLines([value]).trim();
const feedback = (name: string, value: unknown, more = {}) => ({
  assessment_name: name,
  feedback: { value },
  ...more,
});

describe('MLflow', () => {
  it.each([
    ['traces.json of version 3', { spans: version3() }],
    ['traces.json of version 2', { spans: version2, request: '{}', response: '"At six."' }],
    ['a whole trace', trace()],
    ['the command line’s search', { traces: [trace()], next_page_token: null }],
    ['the REST API', { trace: { trace_info: info, spans: version3() } }],
    ['a data frame’s rows', [{ trace_id: info.trace_id, trace: textOf(trace()), spans: version3() }]],
    [
      'a data frame’s columns',
      { request_id: { 0: 'r' }, trace: { 0: { info: {} } }, tags: { 0: {} }, spans: { 0: version2 } },
    ],
    [
      'a data frame as CSV',
      `request_id,trace,spans,tags\nr,Trace(request_id=r),"${textOf(version2).replaceAll('"', '""')}",{}\n`,
    ],
  ])('reads %s', (_, content) => {
    const run = runOfFile(content);
    expect(run).toMatchObject({
      source: { format: 'mlflow' },
      sourceId: TRACE_ID,
      model: 'pilot-1',
      tokens: { input: 20, output: 2 },
      outcome: 'unknown',
    });
    expect(story(run)).toEqual(STORY);
  });

  it('reads its spans from OTLP', () => {
    const spans = STEPS.map(({ name, values }, place) => ({
      id: hex(place),
      parent: place ? hex(0) : null,
      name,
      attributes: dumped(values),
    }));
    expect(story(runOfSpans(spans))).toEqual(STORY);
  });

  it('names a tool without the number of its span, and counts a method inside another once', () => {
    const names = (steps: typeof STEPS) =>
      runOfFile({ spans: version3(steps) }).spans.flatMap(({ kind, name }) => (kind === 'tool' ? name : []));
    expect(
      names([STEPS[0], ...['tide_1', 'tide_2', 'sha_256'].map((name) => step(name, 'TOOL', {}, ''))]),
    ).toEqual(['tide', 'tide', 'sha_256']);
    expect(
      names(['Tool.__call__', 'Tool.call'].map((name) => step(name, 'TOOL', {}, '', { name: 'tide' }))),
    ).toEqual(['tide']);
  });

  it('takes messages, tokens and cost from its own attributes, and the cache from the response', () => {
    const response = {
      role: 'assistant',
      content: [],
      usage: { input_tokens: 10, cache_read_input_tokens: 40, output_tokens: 1 },
    };
    const call = step('create', 'LLM', {}, response, {
      'mlflow.chat.messages': [question, { role: 'assistant', content: 'At six.' }],
      'mlflow.chat.tokenUsage': { input_tokens: 10, output_tokens: 1, total_tokens: 11 },
      'mlflow.llm.cost': { total_cost: 0.5 },
    });
    const run = runOfFile({ spans: version3([call]) });
    expect(story(run)).toEqual(['user: Tide?', 'llm: At six.']);
    expect(run).toMatchObject({ tokens: { input: 50, cached: 40, output: 1 }, costUsd: 0.5 });
  });

  it('reads the messages and tool results of LlamaIndex', () => {
    const asked = { role: 'user', blocks: [{ block_type: 'text', text: 'Tide?' }] };
    const call = { block_type: 'tool_call', tool_call_id: 'c1', tool_name: 'tide', tool_kwargs: {} };
    const failure = { tool_name: 'tide', raw_output: 'No such port', is_error: true };
    const run = runOfFile({
      spans: version3([
        step('run', 'CHAIN', null, null),
        step('chat', 'CHAT_MODEL', { messages: [asked] }, { message: { role: 'assistant', blocks: [call] } }),
        step('Tool.call', 'TOOL', { kwargs: { port: 'Oz' } }, failure, { name: 'tide' }),
      ]),
    });
    expect(story(run)).toEqual(['other:', 'user: Tide?', 'llm:', 'tool: {"port":"Oz"} → No such port']);
    expect(run.spans.at(-1)).toMatchObject({ status: 'error', attributes: { callId: 'c1' } });
  });

  it('grades by the feedback that stands, and not by an expectation', () => {
    const assessments = [
      feedback('correctness', 'no'),
      feedback('correctness', 'yes', { valid: false }),
      { assessment_name: 'expected_response', expectation: { value: 'At seven.' } },
    ];
    const run = runOfFile(trace({ assessments, tags: { 'faultline.task': 'hull' } }));
    expect(run).toMatchObject({
      outcome: 'failed',
      task: 'hull',
      scores: [{ name: 'correctness', value: 0 }],
    });
    expect(run.spans[0].attributes['expectation.expected_response']).toBe('At seven.');
  });

  it('keeps feedback of several names, and lets none stand in for one that failed', () => {
    const broken = { assessment_name: 'correctness', feedback: { error: { error_code: 'TIMEOUT' } } };
    expect(runOfFile(trace({ assessments: [broken, feedback('exact_match', true)] }))).toMatchObject({
      outcome: 'unknown',
      scores: [
        { name: 'correctness', value: null },
        { name: 'exact_match', value: 1 },
      ],
    });
  });

  it('does not take a scorer’s own trace for an agent’s work', () => {
    const run = runOfFile(
      trace({ tags: { 'mlflow.trace.sourceScorer': 'tone' } }, version3(STEPS.slice(0, 2))),
    );
    expect(run).toMatchObject({ tokens: { input: null }, spans: [{ kind: 'grader' }, { kind: 'grader' }] });
  });

  it.each(['mlruns', 'mlartifacts'])('reads a file store whose spans are in %s', (store) => {
    const folder = `0/traces/${info.trace_id}`;
    const imported = importTexts({
      [`mlruns/${folder}/trace_info.yaml`]: `state: OK\ntrace_id: ${info.trace_id}\n`,
      [`mlruns/${folder}/tags/faultline.task`]: 'hull',
      [`mlruns/${folder}/request_metadata/mlflow.traceInputs`]: { messages: [question, request, result] },
      [`mlruns/${folder}/assessments/a-1.yaml`]:
        "assessment_name: correctness\nfeedback:\n  value: 'yes'\nvalid: true\n",
      [`${store}/${folder}/artifacts/traces.json`]: { spans: version3() },
    });
    expect(imported).toMatchObject({ problems: [], runs: [{ outcome: 'passed', task: 'hull' }] });
    expect(imported.notices ?? []).toEqual([]);
  });

  it('says so where a search left the spans out', () => {
    expect(importTexts({ 'found.json': { traces: [info] } }).problems).toEqual([
      { path: 'found.json', message: expect.stringContaining('without their spans') },
    ]);
  });
});
