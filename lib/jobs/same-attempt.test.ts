// Files that look like one attempt and are two, or the reverse. Each set is read as one bundle, and uploaded one by one.
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { TABLES_COMPARED } from '@/lib/import/outcomes/tables';
import { readSettings } from '@/lib/settings/settings';
import { db } from '@/lib/store/connection';
import { applyRetention } from '@/lib/store/retention';
import { addReview } from '@/lib/store/reviews';
import { exportCsv } from '@/lib/store/run-export';
import { loadRuns } from '@/lib/store/run-load';
import type { Run } from '@/lib/trace/run';
import { csv, tracePart } from '@/test/attempt-files';
import { importTexts, jsonLines } from '@/test/import-files';
import { TRACE_ID } from '@/test/otlp-requests';
import { acting } from '@/test/reviews';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { assembleDueTraces } from './live-assemble';
import { receiveSpans } from './live-receive';

const traced = (sourceId, task) =>
  JSON.stringify({
    faultline: 1,
    run: { sourceId, task, spans: [{ id: 's', kind: 'llm', name: 'owl', output: sourceId }] },
  });

const answer = (model, reward) =>
  JSON.stringify({
    task_id: 'sum',
    model,
    reward,
    messages: [
      { role: 'user', content: 'Add 2 and 2.' },
      { role: 'assistant', content: '4' },
    ],
  });

const second = (at) => `2026-01-05T09:00:0${at}Z`;

const langSmithRun = (at, score?) => ({
  id: `r${at}`,
  trace_id: 'r1',
  parent_run_id: at === 1 ? null : 'r1',
  run_type: at === 1 ? 'chain' : 'tool',
  name: `step ${at}`,
  start_time: second(at),
  end_time: second(9),
  inputs: { input: `question ${at}` },
  outputs: { output: `answer ${at}` },
  feedback_stats: score === undefined ? null : { 'faultline.score': { n: 1, avg: score } },
});

const langfusePage = (at) =>
  JSON.stringify({
    data: [{ id: `o${at}`, traceId: 'paged', type: 'TOOL', name: 'search', startTime: second(at) }],
  });

const CASES: Record<string, { files: [name: string, text: string][]; runs: string[] }> = {
  'a correction with fewer columns supersedes the row of its id': {
    files: [
      ['results.csv', 'run_id,task,model,score\nr-1,a,owl,0\nr-2,b,owl,1\n'],
      ['fix.csv', 'run_id,score\nr-1,1\n'],
    ],
    runs: ['a owl passed, was failed', 'b owl passed'],
  },
  'a correction with fewer columns regrades the trace of its id': {
    files: [
      ['run.jsonl', traced('r-1', 'a')],
      ['results.csv', 'run_id,task,model,score\nr-1,a,owl,0\n'],
      ['fix.csv', 'run_id,score\nr-1,1\n'],
    ],
    runs: ['a owl passed, was failed, traced'],
  },
  'one run id under two models is two runs': {
    files: [
      ['owl.csv', 'run_id,task,model,score\nr-1,a,owl,0\n'],
      ['wren.csv', 'run_id,task,model,score\nr-1,a,wren,1\n'],
    ],
    runs: ['a owl failed', 'a wren passed'],
  },
  'tables of one name and one score are two nights where their other cells differ': {
    files: [
      ['results.csv', 'task,date,score\na,2026-03-01,1\n'],
      ['results.csv', 'task,date,score\na,2026-03-02,1\n'],
    ],
    runs: ['a passed', 'a passed'],
  },
  'a table that has grown may number its rows anew': {
    files: [
      ['results.csv', 'index,task,seconds,score\n0,b,12,1\n'],
      ['results.csv', 'index,task,seconds,score\n0,a,3.5,0\n1,b,12.0,1\n'],
    ],
    runs: ['a failed', 'b passed'],
  },
  'a table that has grown by a second row of one id keeps its other rows': {
    files: [
      ['results.csv', 'run_id,task,score\nr-1,a,0\nr-2,b,1\n'],
      ['results.csv', 'run_id,task,score\nr-1,a,0\nr-2,b,1\nr-1,a,1\n'],
    ],
    runs: ['a failed', 'a passed', 'b passed'],
  },
  'equal tables that are more than are compared are as many nights': {
    files: Array.from({ length: TABLES_COMPARED + 2 }, (_, night) => [`${night}.csv`, 'task,score\na,1\n']),
    runs: Array(TABLES_COMPARED + 2).fill('a passed'),
  },
  'tables of one name are two nights where their scores differ, with no pass mark': {
    files: [7, 4].map((score) => ['results.csv', `task,score\na,${score}\n`]),
    runs: ['a unknown', 'a unknown'],
  },
  'a date alone does not make two rows one': {
    files: [
      ['morning.csv', 'task,timestamp,score\na,2026-03-01,1\n'],
      ['evening.csv', 'task,timestamp,score\na,2026-03-01,0\n'],
    ],
    runs: ['a failed', 'a passed'],
  },
  'a row waits for the trace of its id, though another of its task comes first': {
    files: [
      ['results.csv', 'run_id,task,score\nr-1,a,0\n'],
      ['other.jsonl', traced('r-2', 'a')],
      ['own.jsonl', traced('r-1', 'a')],
    ],
    runs: ['a failed, traced', 'a unknown, traced'],
  },
  'a row with an id of the table’s own making grades the trace of its task': {
    files: [
      ['results.csv', 'run_id,task,score\n9f2c41d7,a,0\n'],
      ['run.jsonl', traced(TRACE_ID, 'a')],
    ],
    runs: ['a failed, traced'],
  },
  'a row that has no grade yet joins its trace': {
    files: [
      ['results.csv', 'task,score\na,pending\nb,1\n'],
      ['run.jsonl', traced('r-1', 'a')],
    ],
    runs: ['a unknown, traced', 'b passed'],
  },
  'two models that give one answer are two runs': {
    files: [
      ['owl.json', answer('owl', 1)],
      ['wren.json', answer('wren', 0)],
      ['again.json', `${answer('wren', 0)}\n`],
    ],
    runs: ['sum owl passed, traced', 'sum wren failed, traced'],
  },
  'Langfuse’s pages are one trace, though each has an outermost observation': {
    files: [1, 2].map((at) => [`${at}.json`, langfusePage(at)]),
    runs: ['paged unknown, traced'],
  },
  'a root that comes again with feedback grades its trace': {
    files: [
      ['all.jsonl', jsonLines([langSmithRun(1), langSmithRun(2)])],
      ['roots.jsonl', jsonLines([langSmithRun(1, 1)])],
    ],
    runs: ['r1 passed, traced'],
  },
  'a part that changes the grade keeps the earlier one as history': {
    files: [
      ['1.jsonl', jsonLines([langSmithRun(1, 0), langSmithRun(2)])],
      ['2.jsonl', jsonLines([langSmithRun(1, 1), langSmithRun(3)])],
    ],
    runs: ['r1 passed, was failed, traced'],
  },
};

function lineOf({ task, sourceId, model, outcome, earlierGrades, spans }: Run) {
  const facts = [[task ?? sourceId, model, outcome].filter(Boolean).join(' ')];
  for (const earlier of earlierGrades) facts.push(`was ${earlier.outcome}`);
  return facts.concat(spans.length > 0 ? 'traced' : []).join(', ');
}

it.each(Object.entries(CASES))('%s, in one bundle', (_, { files, runs }) => {
  const imported = importTexts(Object.fromEntries(files.map(([name, text], at) => [`${at}/${name}`, text])));
  expect(imported.runs.map(lineOf).sort()).toEqual(runs);
});

onEachDatabase((context) => {
  const send = (name, text) => uploadAndWork({ projectId: context.projectId, name }, text);
  async function stored() {
    const { projectId } = context;
    const ids = (await db().run.findMany({ where: { projectId } })).map(({ id }) => id);
    return [...(await loadRuns(projectId, ids)).values()].map(lineOf).sort();
  }

  it.each(Object.entries(CASES))('%s', async (_, { files, runs }) => {
    for (const [name, text] of files) await send(name, text);
    expect(await stored()).toEqual(runs);
  });

  it.each([
    [0, 1, 'a passed, was failed'],
    [1, 0, 'a failed, was passed'],
  ])('keeps %i corrected to %i after retention has removed both uploads', async (first, later, line) => {
    const { projectId } = context;
    for (const score of [first, later]) await send('results.csv', `run_id,task,score\nr-1,a,${score}\n`);
    const { id } = await db().run.findFirstOrThrow({ where: { projectId } });
    await addReview(acting(context), id, { decision: 'override', side: 'grader' });
    await applyRetention(new Date(Date.now() + 1000));
    await send('export.csv', await text(exportCsv(projectId, {})));
    expect(await stored()).toEqual([line]);
  });

  it('grades a live trace by a row that came first', async () => {
    await send('results.csv', csv('trace_id,task,score', [[TRACE_ID, 'a', 0]]));
    await receiveSpans(context.projectId, tracePart(TRACE_ID), new Date());
    await assembleDueTraces(readSettings({}), new Date(Date.now() + 60_000));
    await workAll();
    expect(await stored()).toEqual(['a pilot-1 failed, traced']);
  });
});
