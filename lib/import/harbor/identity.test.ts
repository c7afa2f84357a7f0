import { describe, expect, it } from 'vitest';
import type { Run } from '@/lib/trace/run';
import {
  atifCall,
  atifTrajectory,
  exceptionInfo,
  trialConfig,
  trialFiles,
  trialResult,
} from '@/test/harbor-trial';
import { importTexts } from '@/test/import-files';
import { importRun } from '@/test/span-story';

const trace = (timestamp: string) => atifTrajectory([atifCall('c1', 'sort', 'done', { timestamp })]);
const MONDAY = trace('2026-02-02T10:03:00Z');

function files(config: object, result: object = {}, trajectory: object | null = MONDAY, folder?: string) {
  const whole = trialConfig(config);
  return trialFiles(
    {
      'config.json': whole,
      'result.json': trialResult({ config: whole, ...result }),
      'agent/trajectory.json': trajectory,
    },
    folder,
  );
}

const regrade = (source: object, trajectory: object | null = MONDAY) =>
  importRun(
    files(
      {
        job_id: 'job-8',
        trials_dir: 'jobs/again',
        trial_name: 'sort-ledger__z9',
        source_trial: { action: 'regrade', ...source },
      },
      { id: 'result-2', verifier_result: { rewards: { reward: 1 } } },
      trajectory,
    ),
  );

const shareAnId = (a: Run, b: Run) => [a.id, ...a.aliases].some((id) => [b.id, ...b.aliases].includes(id));

describe('a regrade', () => {
  it.each([
    [{ type: 'hub', trial_id: 'result-1' }, null],
    [{ type: 'local', trial_id: 'result-1', path: '/kept/renamed/sort-ledger__k3' }, MONDAY],
    [{ type: 'local', path: '/home/kim/runner/jobs/nightly/sort-ledger__k3' }, MONDAY],
  ])('of %j shares an id with its source, and has the later grade', (source, trajectory) => {
    const [first, second] = [importRun(files({}, {}, trajectory)), regrade(source, trajectory)];
    expect(shareAnId(first, second)).toBe(true);
    expect(second.gradedAt).toBeGreaterThanOrEqual(first.gradedAt ?? Infinity);
  });

  it("shares none with a trial in a folder of its source's name", () => {
    const namesake = importRun(files({}, {}, trace('2026-02-03T10:03:00Z')));
    expect(shareAnId(namesake, regrade({ type: 'local', path: 'jobs/nightly/sort-ledger__k3' }))).toBe(false);
  });
});

describe('two trials share no id', () => {
  it.each([
    [MONDAY, trace('2026-02-03T10:03:00Z')],
    [null, null],
  ])('in two jobs with one folder name', (first, second) => {
    const other = importRun(files({ job_id: 'job-8' }, { id: 'result-2' }, second));
    expect(shareAnId(importRun(files({}, {}, first)), other)).toBe(false);
  });

  it('where their publisher gave both results one id', () => {
    const trial = (trial_name: string, n_input_tokens: number) =>
      importRun(files({ trial_name }, { agent_result: { n_input_tokens } }));
    expect(shareAnId(trial('a', 900), trial('b', 1200))).toBe(false);
  });
});

it('two jobs with one folder name are two runs, even with equal traces', () => {
  const other = files({ job_id: 'job-8' }, { id: 'result-2' }, MONDAY, 'copy/nightly/sort-ledger__k3');
  expect(importTexts({ ...files({}), ...other }).runs).toHaveLength(2);
});

describe('two attempts under one name in one job', () => {
  const later = files(
    {},
    { id: 'result-2', started_at: '2026-02-03T11:00:00Z' },
    trace('2026-02-03T11:03:00Z'),
    'late/t',
  );

  it('are a lost attempt and its retry, where the first raised', () => {
    const lost = files({}, { ...exceptionInfo('ApiRateLimitError', 'Slow down'), verifier_result: null });
    const { runs, lostAttempts } = importTexts({ ...lost, ...later });
    expect(runs).toMatchObject([{ source: { path: 'late/t' } }]);
    expect([...(lostAttempts?.values() ?? [])]).toMatchObject([[{ outcome: 'errored' }]]);
  });

  it('both count where neither did', () => {
    expect(importTexts({ ...files({}), ...later }).runs).toHaveLength(2);
  });
});
