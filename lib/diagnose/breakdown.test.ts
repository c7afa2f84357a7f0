import { expect, it } from 'vitest';
import { outlineRun } from '@/lib/trace/outline';
import { flattenTree } from '@/lib/trace/tree';
import { aRun } from '@/test/run-builder';
import { breakDown, exceedsRun } from './breakdown';

const during = (startedAt, endedAt) => ({ startedAt, endedAt });
function figures(run, field, findings = []) {
  const outline = outlineRun(run);
  return Object.fromEntries(
    breakDown(outline, flattenTree(outline.spans), findings).map((row) => [row.key, row[field]]),
  );
}

it('gives each millisecond to one component', () => {
  // sandbox |==|
  // agent      |==============|
  //   model    |===|
  //     bash       |=====|
  // verifier                  |====|
  const run = aRun(during(0, 100))
    .span('setup', 'sandbox', { role: 'sandbox', ...during(0, 10) })
    .span('agent', 'agent', { role: 'agent', ...during(10, 70) })
    .says('Look', { parentId: 's1', ...during(10, 25) })
    .shell('ls', '', 0, { parentId: 's2', ...during(25, 50) })
    .span('grader', 'verifier', { role: 'verifier', ...during(70, 90) })
    .passed();
  expect(figures(run, 'durationMs')).toEqual({
    model: 15,
    'tool:bash': 25,
    harness: 20,
    environment: 10,
    grader: 20,
    rest: 10,
  });
});

it('counts the time of calls that run at once as parallel work', () => {
  // model |====|
  //   bash    |========|
  //   grep        |========|
  //   grep            |==|
  const run = aRun(during(0, 100))
    .says('Look', during(0, 30))
    .shell('ls', '', 0, { parentId: 's0', ...during(20, 60) })
    .calls('grep', {}, '', { parentId: 's0', ...during(40, 90) })
    .calls('grep', {}, '', { parentId: 's0', ...during(55, 70) })
    .passed();
  expect(figures(run, 'durationMs')).toEqual({
    model: 20,
    'tool:bash': 20,
    'tool:grep': 20,
    parallel: 30,
    rest: 10,
  });
  expect(figures(run, 'parallelMs')).toMatchObject({ model: 0, 'tool:bash': 20, 'tool:grep': 30 });
});

it('does not take spans that wait beside a call for work', () => {
  const run = aRun(during(0, 100))
    .span('other', 'POST /', during(0, 100))
    .span('other', 'receive', { parentId: 's0', ...during(0, 100) })
    .span('other', 'queue', during(5, 95))
    .calls('ask', {}, '', { role: 'delegation', ...during(10, 90) })
    .says('Hi', during(20, 80))
    .passed();
  expect(figures(run, 'durationMs')).toEqual({ model: 60, 'tool:ask': 20, harness: 20 });
});

it('cuts a span at the run’s end, and leaves unknown one that another clock timed', () => {
  const run = aRun(during(100, 200)).says('Hi', during(150, 900)).shell('ls', '', 0, during(0, 40)).passed();
  expect(figures(run, 'durationMs')).toEqual({ model: 50, 'tool:bash': null, rest: 50 });
});

it('does not charge the harness for an agent whose model calls are not recorded', () => {
  const run = aRun(during(0, 60))
    .span('agent', 'helper', during(0, 60))
    .shell('ls', '', 0, { parentId: 's0', ...during(10, 20) })
    .passed();
  expect(figures(run, 'durationMs')).toEqual({ 'tool:bash': 10, harness: null, rest: 50 });
});

it.each([
  [30, true],
  [50, false],
])('tells whether spans of 50 tokens exceed a run of %i', (input, expected) => {
  const usage = { input: 50, cached: null, output: null, costUsd: null };
  const run = outlineRun(
    aRun({ tokens: { input, cached: null, output: null } })
      .says('Hi', { usage })
      .passed(),
  );
  expect(exceedsRun(breakDown(run, flattenTree(run.spans), []), run)).toBe(expected);
});

it('does not charge the harness for a phase whose steps have no times', () => {
  const run = aRun(during(0, 60))
    .span('agent', 'agent', { role: 'agent', ...during(0, 60) })
    .says('Hi', { parentId: 's0' })
    .passed();
  expect(figures(run, 'durationMs')).toEqual({ model: null, harness: null, rest: 60 });
});

it('counts a request inside a model call for the model', () => {
  const run = aRun()
    .says('Hi', during(0, 50))
    .span('other', 'POST', { parentId: 's0', ...during(1, 49) })
    .passed();
  expect(figures(run, 'durationMs')).toEqual({ model: 50 });
});

it('gives a subagent its own row, and leaves unknown tokens unknown', () => {
  const usage = (input) => ({ usage: { input, cached: null, output: 1, costUsd: null } });
  const run = aRun({ tokens: { input: 100, cached: null, output: 2 } })
    .says('Delegate', usage(30))
    .says('Search', { agent: 'scout', ...usage(50) })
    .shell('ls', '', 0, { agent: 'scout' })
    .passed();
  expect(figures(run, 'input')).toEqual({ model: 30, 'agent:scout': 50, rest: 20 });
  expect(figures(run, 'cached')).toEqual({ model: null, 'agent:scout': null, rest: null });
});

it('counts a finding for its span’s component, else for its side', () => {
  const findings = [
    { spanId: 's0', side: 'model' },
    { spanId: null, side: 'grader' },
  ];
  expect(figures(aRun().shell('ls', '').failed(), 'findings', findings)).toEqual({
    'tool:bash': 1,
    grader: 1,
  });
});
