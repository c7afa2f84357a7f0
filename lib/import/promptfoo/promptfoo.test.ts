import { expect, it } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';
import { aPromptfooResult } from '@/test/rollout-rows';

const output = (results: object[], evalId = 'eval-1') => ({
  evalId,
  results: {
    version: 3,
    timestamp: '2026-03-01T10:00:00Z',
    results,
    stats: { successes: 1, failures: 2, errors: 1 },
  },
  config: { description: 'Tides' },
});
const read = (...results: object[]) => importTexts({ 'out.json': output(results) }).runs;

it('reads a result with its assertions, and without its grader’s tokens', () => {
  const [run] = read(aPromptfooResult({ namedScores: { exactness: 0.5 } }));
  expect(run).toMatchObject({
    ...{ suite: 'Tides', job: 'eval-1', task: 'Dover', model: 'lab:owl-2', outcome: 'passed' },
    ...{ tokens: { input: 12, output: 4 }, reported: { value: 0.25, runs: 4 } },
  });
  expect(run.spans.at(-1)).toMatchObject({ role: 'test', name: 'contains', input: '06:10', status: 'ok' });
  expect(run.scores).toContainEqual({ name: 'exactness', value: 0.5 });
});

it('follows promptfoo’s verdict, whatever the score', () => {
  const runs = read(
    aPromptfooResult({ score: 0.6 }),
    aPromptfooResult({ success: false, failureReason: 1, error: 'Too slow' }),
    aPromptfooResult({
      success: false,
      score: 0,
      failureReason: 2,
      error: '429',
      response: { error: '429' },
      gradingResult: null,
    }),
  );
  expect(runs.map(({ outcome, ending }) => [outcome, ending.kind])).toEqual([
    ['passed', 'finished'],
    ['failed', 'finished'],
    ['errored', 'exception'],
  ]);
});

it('reads version 2, in which an error and a failed assertion share a field', () => {
  const old = { prompt: { raw: 'Tide?', display: 'terse' }, vars: { port: 'Ayr' }, success: false, score: 0 };
  const results = [
    { ...old, error: 'Expected six', response: { output: 'Ten' } },
    { ...old, error: 'No key' },
  ];
  const { runs } = importTexts({ 'out.json': { version: 2, results, stats: {}, table: {} } });
  expect(runs).toMatchObject([{ outcome: 'failed', harness: 'terse' }, { outcome: 'errored' }]);
});

it('keeps prompts and tests apart, and repeats together', () => {
  const at = (port: string) => aPromptfooResult({ testCase: { description: 'Ports', vars: { port } } });
  const runs = read(at('Ayr'), at('Ayr'), at('Wick'), {
    ...at('Ayr'),
    prompt: { raw: 'Ayr', label: '{{port}}' },
  });
  const distinct = (field: 'id' | 'task' | 'harness') => new Set(runs.map((run) => run[field])).size;
  expect([distinct('id'), distinct('task'), distinct('harness')]).toEqual([4, 2, 2]);
});

it('reads a chat prompt, and a reply’s calls as never run', () => {
  const raw = JSON.stringify([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Tide?' },
  ]);
  const response = { output: [{ type: 'function', function: { name: 'tide', arguments: '{}' } }] };
  const [{ spans }] = read(aPromptfooResult({ prompt: { raw }, response, gradingResult: null }));
  expect(spans).toMatchObject([
    { kind: 'context' },
    { input: 'Tide?' },
    { kind: 'llm' },
    { name: 'tide', status: 'skipped' },
  ]);
});

it('reads an agent’s calls, and knows no tokens of a cached reply', () => {
  const toolCalls = [{ id: 't1', name: 'Read', input: { path: 'a' }, output: 'No file', is_error: true }];
  const response = { output: 'None.', tokenUsage: { cached: 16, total: 16 }, metadata: { toolCalls } };
  const [run] = read(aPromptfooResult({ response }));
  expect(run.spans[1]).toMatchObject({ kind: 'tool', status: 'error', output: 'No file' });
  expect(run.tokens).toEqual({ input: null, cached: null, output: null });
});

it('counts one evaluation once in two files, and equal results of two evaluations twice', () => {
  const result = aPromptfooResult({ id: '0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f' });
  expect(importTexts({ 'a.json': output([result]), 'a.jsonl': jsonLines([result]) }).runs).toHaveLength(1);
  const [first, second] = ['eval-1', 'eval-2'].map((id) => output([aPromptfooResult()], id));
  expect(importTexts({ 'a.json': first, 'b.json': second, 'c.json': first }).runs).toHaveLength(2);
});
