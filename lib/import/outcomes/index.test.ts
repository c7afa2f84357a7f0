import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { corpusPath, corpusTable, withoutCorpus } from '@/test/corpus';
import { importTexts, jsonLines } from '@/test/import-files';

const read = (text) => importTexts({ 'results.csv': text });
const rowsOf = ({ runs }) => runs.map(({ task, model, outcome, score }) => [task, model, outcome, score]);

const CLEAN = 'task,model,score\na,m,1\nb,m,0.5\nc,m,0\nd,m,\n';
const EXPECTED = [
  ['a', 'm', 'passed', 1],
  ['b', 'm', 'failed', 0.5],
  ['c', 'm', 'failed', 0],
  ['d', 'm', 'errored', null],
];

it.each([
  ['a clean table', CLEAN],
  [
    "a data frame's columns",
    {
      task: { ...['a', 'b', 'c', 'd'] },
      model: { ...['m', 'm', 'm', 'm'] },
      score: { ...[1, 0.5, 0, null] },
    },
  ],
  [
    'semicolons and decimal commas',
    'sep=;\r\ntask;model;score\r\na;m;1,0\r\nb;m;0,5\r\nc;m;0\r\nd;m;N/A\r\n;;\r\n',
  ],
  ['tabs in UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['a title, a blank row and a total', `Nightly "run, with scores\n,,\n${CLEAN}\nTotal,,1.5\n`],
  ['other names and order', 'Reward, Model Name ,"Instance ID"\nTRUE, m, "a"\n50%,m,b\nfail,m,c\nNaN,m,d'],
  ['percentages', 'task,model,Score (%)\na,m,100\nb,m,50\nc,m,0\nd,m,\n'],
  ['an `id` for the task', CLEAN.replace('task', 'id')],
  ['a prompt beside the id', CLEAN.replace('task', 'task,task_id').replace(/^(?=\w,m)/gm, 'Sort it,')],
  [
    'a list under `results`',
    {
      model: 'm',
      accuracy: 0.25,
      results: [{ id: 'a', score: 1 }, { id: 'b', score: 0.5 }, { id: 'c', score: 0 }, { id: 'd' }],
    },
  ],
  ['a Markdown fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ['a repeated header', CLEAN.replace('c,m', 'task,model,score\nc,m')],
  [
    'a status beside the score',
    'task,model,status,score\na,m,success,1\nb,m,success,.5\nc,m,success,0\nd,m,error,\n',
  ],
  [
    'JSON Lines',
    jsonLines([
      { task: 'a', model: 'm', passed: true },
      { task_id: 'b', model: 'm', score: 0.5 },
      { task: 'c', model: 'm', resolved: false },
      { task: 'd', model: 'm' },
    ]),
  ],
])('reads %s, with the same ids', (_, text) => {
  const imported = read(text);
  expect(rowsOf(imported)).toEqual(EXPECTED);
  expect(imported.problems).toEqual([]);
  expect(imported.runs.map(({ id }) => id)).toEqual(read(CLEAN).runs.map(({ id }) => id));
});

it('reads the optional columns, and leaves empty ones unknown', () => {
  const [run] = read(
    'task,score,trial,ended,input_tokens,output_tokens,cost,started_at,seconds\na,0,2.0,agent_timeout,"12,345",,$0.25,2025-01-01,90',
  ).runs;
  expect(run).toMatchObject({
    trial: '2',
    ending: { kind: 'timeout', name: 'agent_timeout' },
    tokens: { input: 12345, cached: null, output: null },
    costUsd: 0.25,
    endedAt: Date.UTC(2025, 0, 1, 0, 1, 30),
  });
});

it("keeps the prompt that stands beside a task's id", () => {
  expect(read('task,task_id,score\nSort it,a,1').runs).toMatchObject([{ task: 'a', taskText: 'Sort it' }]);
});

it("reads a data frame's times, which are milliseconds", () => {
  const frame = { task: { 0: 'a' }, score: { 0: 1 }, started_at: { 0: Date.UTC(2025, 0, 1) } };
  expect(read(frame).runs[0].startedAt).toBe(Date.UTC(2025, 0, 1));
});

it.each([
  ['search hits', { results: [{ id: 'd1', score: 0.9, text: 'Tides' }] }],
  ['a list of jobs', [{ id: 'j1', status: 'failed' }]],
  ["one run's tests", { task_id: 'a', results: [{ id: 'test_sort', passed: true }] }],
])('does not take %s for outcomes', (_, content) => expect(read(content).runs).toEqual([]));

it('lets a column of passes decide the outcome', () => {
  expect(rowsOf(read('task,score,passed\na,0.8,yes\nb,0.2,no'))).toEqual([
    ['a', null, 'passed', 0.8],
    ['b', null, 'failed', 0.2],
  ]);
});

it.each([
  [
    'task,score\na,1\nb,maybe\n',
    'Left out line 3: "maybe" is neither a score from 0 to 1 nor a word such as pass or fail.',
  ],
  ['task,score\na,1\nb,0,5\n', 'Left out line 3: it has more cells than the header'],
  ['task,model,score\na,m,1\nb,m', 'Left out line 3: it is cut short.'],
  ['task,score\na,1\n,1\n', 'Left out line 3: it names no task.'],
  ['task,score\na,1\n"b,1\n', 'a quote is never closed'],
])('names the row that it leaves out of %j', (text, message) => {
  const { runs, problems } = read(text);
  expect(runs.map(({ task }) => task)).toEqual(['a']);
  expect(problems).toEqual([{ path: 'results.csv', message: expect.stringContaining(message) }]);
});

it('does not guess the scale of scores above 1', () => {
  const { runs, problems } = read('task,score\na,1\nb,7\n');
  expect(problems).toEqual([]);
  expect(runs).toMatchObject(
    [1, 7].map((score) => ({ outcome: 'unknown', score, warnings: [expect.stringContaining('pass mark')] })),
  );
});

it('says which columns a table needs', () => {
  expect(read('name,value\na,1\n').problems[0].message).toContain(
    'a table with the header "name,value". A table of outcomes needs',
  );
});

it('grades a run that came twice, but not two runs that share an id', () => {
  const chat = (content) => ({ task_id: 'a', session_id: 's', messages: [{ role: 'user', content }] });
  const outcomesWith = (second) =>
    importTexts({ '1.json': chat('Go'), '2.json': second, 'grades.csv': 'task,score\na,1' }).runs.map(
      ({ outcome }) => outcome,
    );
  expect(outcomesWith(chat('Go'))).toEqual(['passed']);
  expect(outcomesWith(chat('Stop'))).toEqual(['unknown', 'unknown', 'passed']);
});

it('reads an exported table whose questions hold code', () => {
  const questions = '"answer 1: Did it send {""a"": 1, ""b"": 2}?",answer 2: Was retries=3?';
  const { runs } = read(`task,outcome,faultline_id,blame,${questions}\na,failed,north,model,yes,no\n`);
  expect(runs).toMatchObject([{ id: 'north', task: 'a', outcome: 'failed' }]);
});

describe('repeated trials', () => {
  it('count as runs where their rows are equal', () => {
    expect(read('task,model,score\na,m,1\na,m,1\n').runs).toHaveLength(2);
  });

  it('count as runs where each round has a table of its own', () => {
    expect(
      importTexts({ '1.csv': 'task,model,score\na,m,1\nb,m,0', '2.csv': 'task,model,score\na,m,1\nb,m,1' })
        .runs,
    ).toHaveLength(4);
  });

  it('count once where a table has grown', () => {
    const early = 'task,model,trial,score\na,m,1,1\n';
    expect(importTexts({ '1/r.csv': early, '2/r.csv': `${early}a,m,2,1\n` }).runs).toHaveLength(2);
  });
});

it.skipIf(withoutCorpus)('gives the counts of the real grid', async () => {
  const { runs } = await readPaths([corpusPath('grid')]);
  const facts = corpusTable('grid/facts.tsv');
  expect(runs).toHaveLength(4800);
  for (const fact of facts) {
    const cell = runs.filter(({ harness, model }) => harness === fact.harness && model === fact.model);
    expect(cell).toHaveLength(Number(fact.runs));
    expect(cell.filter(({ outcome }) => outcome === 'errored')).toHaveLength(Number(fact.no_verdict));
    expect(cell.filter(({ outcome }) => outcome === 'passed').length / cell.length).toBeCloseTo(
      Number(fact.published_rate),
      4,
    );
  }
});

it('finds the columns after a quoted name that holds the delimiter', () => {
  const { runs } = importTexts({ 'grid.csv': '"Notes, if any",task,pass@1,cost\nslow,sort,0,1\n' });
  expect(runs).toMatchObject([{ task: 'sort', outcome: 'failed', costUsd: 1 }]);
});

it.each(['2025-02-31', '45717'])('leaves the start time %s unknown, and says so', (cell) => {
  const [run] = importTexts({ 'a.csv': `task,score,started_at\na,1,${cell}\n` }).runs;
  expect([run.startedAt, run.warnings]).toEqual([null, [expect.stringContaining(cell)]]);
});
