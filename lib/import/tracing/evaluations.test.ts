import { describe, expect, it } from 'vitest';
import { importTexts } from '@/test/import-files';
import {
  agent,
  chat,
  logsRequest,
  otlpRequest,
  runOfSpans,
  spanId,
  TRACE_ID,
  type TestSpan,
} from '@/test/otlp-requests';

const EVENT = 'gen_ai.evaluation.result';
const fields = (name: string, value?: number, label?: string) => ({
  'gen_ai.evaluation.name': name,
  'gen_ai.evaluation.score.value': value,
  'gen_ai.evaluation.score.label': label,
});
const results = (...all: Parameters<typeof fields>[]): TestSpan['events'] =>
  all.map((one) => [EVENT, fields(...one)]);
const evaluated = (...all: Parameters<typeof fields>[]) =>
  runOfSpans([agent('a', { events: results(...all) })]);

describe('one evaluation', () => {
  it.each([
    ['correctness', 0, 'fail', 'failed', 0],
    ['relevance', 4, 'pass', 'passed', 4],
    ['tone', undefined, 'FAIL', 'failed', 0],
    ['TaskSuccess', 1, undefined, 'passed', 1],
    ['answer_correctness_score', 0.5, undefined, 'failed', 0.5],
    ['correctness', undefined, 'no', 'failed', 0],
    ['correctness', 4, undefined, 'unknown', 4],
    ['correctness', undefined, undefined, 'errored', null],
    ['correctness', undefined, 'partly', 'unknown', null],
    ['toxicity', 0, undefined, 'unknown', null],
    ['hallucination', undefined, 'yes', 'unknown', null],
    ['attack_success', 1, undefined, 'unknown', null],
  ])('%s of %s, labelled %s, leaves the run %s', (name, value, label, outcome, score) => {
    expect(evaluated([name, value, label])).toMatchObject({ outcome, score, scores: [{ name }] });
  });

  it('is replaced by a later one of its name', () => {
    expect(evaluated(['correctness', 1], ['correctness', 0])).toMatchObject({
      outcome: 'failed',
      scores: [{ name: 'correctness', value: 0 }],
      scoreName: 'correctness',
    });
  });

  it('gives way to faultline.outcome, and stays as a score', () => {
    const span = agent('a', {
      events: results(['correctness', 0]),
      attributes: { 'faultline.outcome': 'passed' },
    });
    expect(runOfSpans([span])).toMatchObject({
      outcome: 'passed',
      scores: [{ name: 'correctness', value: 0 }],
    });
  });
});

describe('several evaluations', () => {
  it('are all kept, and none is chosen or averaged where they differ', () => {
    expect(evaluated(['correctness', 0, 'fail'], ['tone', 1, 'pass'])).toMatchObject({
      outcome: 'unknown',
      score: null,
      scores: [
        { name: 'correctness', value: 0 },
        { name: 'tone', value: 1 },
      ],
      warnings: [expect.stringContaining('correctness, tone')],
    });
  });

  it('grade the run where they agree', () => {
    expect(evaluated(['correctness', 0.2], ['tone', 0.4, 'fail'])).toMatchObject({
      outcome: 'failed',
      score: 0,
      scoreName: null,
    });
  });

  it('of one name on several calls are numbered, but for the last', () => {
    const run = runOfSpans([
      chat('a', null, { events: results(['tone', 0.1]) }),
      chat('b', null, { events: results(['tone', 0.9]) }),
    ]);
    expect(run.scores).toEqual([
      { name: 'tone (1)', value: 0.1 },
      { name: 'tone', value: 0.9 },
    ]);
  });
});

describe('an evaluation that was sent as a log record', () => {
  const spans = otlpRequest([agent('a'), chat('b', 'a', { attributes: { 'gen_ai.response.id': 'r1' } })]);

  it.each([
    ['its span', { traceId: TRACE_ID, spanId: spanId('b') }, { 'gen_ai.response.id': 'r1' }],
    ['its trace', { traceId: TRACE_ID }, {}],
    ['the response', {}, { 'gen_ai.response.id': 'r1' }],
  ])('and names %s grades the run, from the same file or one beside it', (_, ids, more) => {
    const logs = logsRequest([
      { ...ids, eventName: EVENT, attributes: { ...fields('correctness', 1), ...more } },
    ]);
    for (const files of [
      { 'all.json': [spans, logs] },
      { 'all.json': [logs, spans] },
      { 'logs.json': logs, 'spans.json': spans },
    ]) {
      expect(importTexts(files)).toMatchObject({
        problems: [],
        runs: [{ outcome: 'passed', scores: [{ name: 'correctness', value: 1 }] }],
      });
    }
  });
});
