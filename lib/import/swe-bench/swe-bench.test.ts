import { describe, expect, it } from 'vitest';
import { importTexts } from '@/test/import-files';
import { testsOf } from '@/test/span-tree';

const trajectory = (task: string) => ({
  [`trajs/${task}.traj`]: {
    history: [],
    info: {},
    trajectory: [{ action: `grep ${task}`, observation: '', response: 'Look.' }],
  },
});

function grades(files: Record<string, string | object>) {
  const { runs, problems } = importTexts(files);
  expect(problems).toEqual([]);
  return {
    runs,
    lines: runs.map(({ task, source, outcome }) => `${task} ${source.format} ${outcome}`).sort(),
  };
}

it('grades each trajectory once, from its own report or else from the summary', () => {
  const folder = 'logs/run_evaluation/friday/owl/a__b-1';
  const tests_status = {
    FAIL_TO_PASS: { success: [], failure: ['t.py::test_order'] },
    PASS_TO_PASS: { success: ['t.py::test_old'], failure: [] },
  };
  const { runs, lines } = grades({
    ...trajectory('a__b-1'),
    ...trajectory('a__b-2'),
    ...trajectory('a__b-3'),
    [`${folder}/report.json`]: {
      'a__b-1': { resolved: false, patch_successfully_applied: true, tests_status },
    },
    [`${folder}/test_output.txt`]: 'FAILED t.py::test_order - assert 9 < 2\n',
    'owl.friday.json': {
      resolved_ids: ['a__b-2'],
      unresolved_ids: ['a__b-1'],
      error_ids: ['a__b-3'],
      empty_patch_ids: ['a__b-4'],
      incomplete_ids: ['a__b-5'],
    },
  });
  expect(lines).toEqual([
    'a__b-1 swe-agent failed',
    'a__b-2 swe-agent passed',
    'a__b-3 swe-agent errored',
    'a__b-4 swe-bench failed',
  ]);
  expect(testsOf(runs.find(({ task }) => task === 'a__b-1')!)).toMatchObject([
    { name: 't.py::test_order', error: expect.stringContaining('9 < 2') },
  ]);
});

it("fails the instances that the leaderboard's summary does not list", () => {
  const { lines } = grades({
    ...trajectory('a__b-1'),
    ...trajectory('a__b-2'),
    'results/results.json': { resolved: ['a__b-2'], no_generation: [], no_logs: [] },
  });
  expect(lines).toEqual(['a__b-1 swe-agent failed', 'a__b-2 swe-agent passed']);
});

it('has no grade where the evaluation itself broke', () => {
  const { lines } = grades({
    ...trajectory('a__b-1'),
    'logs/a__b-1/report.json': { 'a__b-1': { resolved: false, infra_failure: true } },
  });
  expect(lines).toEqual(['a__b-1 swe-agent errored']);
});

it('reads reports that were joined, one a line', () => {
  const { runs } = importTexts({
    'all.jsonl': '{"a__b-1":{"resolved":true}}\n{"a__b-2":{"resolved":false}}\n',
  });
  expect(runs.map(({ task, outcome }) => `${task} ${outcome}`)).toEqual(['a__b-1 passed', 'a__b-2 failed']);
});

it('says so where a summary lists nothing', () => {
  expect(importTexts({ 'owl.night.json': { resolved_ids: [], unresolved_ids: [] } }).problems).toEqual([
    { path: 'owl.night.json', message: expect.stringContaining('It lists no instance') },
  ]);
});

it('names the instances that had no prediction, and gives the total that counts them', () => {
  const { runs, notices } = importTexts({
    'owl.night.json': {
      total_instances: 4,
      resolved_ids: ['a__b-1'],
      unresolved_ids: [],
      empty_patch_ids: ['a__b-2'],
      incomplete_ids: ['a__b-3', 'a__b-4'],
    },
    'logs/run_evaluation/night/owl/a__b-1/report.json': { 'a__b-1': { resolved: true } },
  });
  const reported = { value: 0.25, runs: 4, reason: expect.stringContaining('2 of which had no prediction') };
  expect(runs).toMatchObject([
    { task: 'a__b-1', job: 'night', reported },
    { task: 'a__b-2', job: 'night', reported },
  ]);
  expect(notices).toEqual([{ path: 'owl.night.json', message: expect.stringContaining('a__b-3, a__b-4') }]);
});

describe('an instance with a log and no report', () => {
  const folder = 'logs/run_evaluation/night/owl/a__b-1';
  const summary = { 'owl.night.json': { resolved_ids: [], unresolved_ids: [], error_ids: ['a__b-1'] } };
  const evaluated = (...records: string[]) => ({
    ...trajectory('a__b-1'),
    'logs/run_evaluation/night/run.json': { dataset: 'acme/bugs', split: 'test' },
    [`${folder}/patch.diff`]: 'half a diff',
    [`${folder}/run_instance.log`]: ['Starting', ...records]
      .map((text, second) => `2026-03-02 12:00:0${second},250 - INFO - ${text}\n`)
      .join(''),
  });
  const traceback = (message: string) =>
    `Traceback (most recent call last):\n  File "run.py", line 9\nswebench.harness.utils.EvaluationError: ${message}`;
  const refusal = '>>>>> Patch Apply Failed:\nHunk #1 FAILED at 12.';

  it.each([summary, {}])('has failed where its patch does not apply', (files) => {
    const { runs, lines } = grades({ ...evaluated(refusal, traceback(refusal)), ...files });
    expect(lines).toEqual(['a__b-1 swe-agent failed']);
    expect(testsOf(runs[0]!)).toMatchObject([{ status: 'error', error: refusal }]);
    expect(runs[0]?.artifacts.map(({ role }) => role)).toEqual(['runner-log', 'diff']);
  });

  it('was never graded where its tests ran out of time, and says so', () => {
    const { runs, lines } = grades({
      ...evaluated('>>>>> Applied Patch:', traceback('Test timed out after 60 seconds.')),
      ...summary,
    });
    expect(lines).toEqual(['a__b-1 swe-agent errored']);
    expect(runs[0]?.spans.at(-1)).toMatchObject({
      role: 'verifier',
      error: 'Test timed out after 60 seconds.',
    });
  });

  it('has the result that its log states', () => {
    const files = evaluated('report: {}\nResult for a__b-1: resolved: True');
    expect(grades({ ...files, [`${folder}/report.json`]: '' }).lines).toEqual(['a__b-1 swe-agent passed']);
  });

  it('is graded once, at the time of its last record, when the report is there too', () => {
    const { runs } = importTexts({
      [`${folder}/run_instance.log`]: evaluated('report: {}\nResult for a__b-1: resolved: True')[
        `${folder}/run_instance.log`
      ]!,
      [`${folder}/report.json`]: { 'a__b-1': { resolved: true } },
    });
    expect(runs).toMatchObject([{ outcome: 'passed', gradedAt: Date.parse('2026-03-02T12:00:01Z') }]);
  });
});
