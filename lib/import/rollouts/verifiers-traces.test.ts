import { expect, it } from 'vitest';
import { importTexts, jsonLines } from '@/test/import-files';
import { aVerifiersTrace } from '@/test/rollout-rows';

const episode = (traces: object[], fields = {}) => ({
  id: 'episode-1',
  env: { id: 'tides' },
  ok: true,
  errors: [],
  traces,
  ...fields,
});
const read = (...lines: object[]) => importTexts({ 'traces.jsonl': jsonLines(lines) }).runs;

it('reads an episode’s trace, with the cache in its input and the call that failed in its place', () => {
  const [run] = read(
    episode([aVerifiersTrace({ extra_usage: [{ prompt_tokens: 900, completion_tokens: 9 }] })]),
  );
  expect(run).toMatchObject({
    ...{ sourceId: 'trace-1', suite: 'tides', task: '3', harness: 'bash', model: 'owl-2', outcome: 'passed' },
    tokens: { input: 50, cached: 20, output: 9 },
  });
  expect(run.spans.map(({ kind, error }) => error ?? kind)).toEqual([
    'user',
    'llm',
    'tool',
    'Overloaded',
    'llm',
  ]);
  expect(run.scores.map(({ name }) => name)).toEqual(['reward', 'correct', 'format']);
});

it('reads the bare traces of 0.2, whose rewards are weighted already', () => {
  const nodes = [
    {
      sampled: true,
      message: { role: 'assistant', content: 'Six.' },
      usage: { prompt_tokens: 8, completion_tokens: 2 },
    },
  ];
  const [run] = read(aVerifiersTrace({ nodes, calls: undefined, rewards: { correct: 0, format: 0.2 } }));
  expect(run).toMatchObject({ outcome: 'failed', score: 0.2, tokens: { input: 8 } });
});

it('keeps a judge’s trace as evidence, and not as a run', () => {
  const judge = aVerifiersTrace({ id: 'trace-2', agent: { name: 'judge', trainable: false }, rewards: {} });
  const runs = read(episode([judge, aVerifiersTrace()]));
  expect(runs.map(({ sourceId }) => sourceId)).toEqual(['trace-1']);
  expect(runs[0].artifacts.map(({ path }) => path)).toContain('judge.json');
});

it('has no grade where a part was never scored, or the episode never began', () => {
  const errors = [{ type: 'SandboxError', message: 'No room' }];
  const half = aVerifiersTrace({ ok: false, errors, rewards: { correct: null, format: { score: 1 } } });
  const runs = read(episode([half]), episode([], { ok: false, errors, task: { data: { idx: 4 } } }));
  const lost = { outcome: 'errored', score: null, ending: { kind: 'exception', name: 'SandboxError' } };
  expect(runs).toMatchObject([
    { ...lost, task: '3' },
    { ...lost, task: '4' },
  ]);
});

it('does not end a trace with the error of an attempt before it', () => {
  const [run] = read(episode([aVerifiersTrace({ errors: [{ type: 'SandboxError', message: 'No room' }] })]));
  expect(run.ending.kind).toBe('finished');
});
