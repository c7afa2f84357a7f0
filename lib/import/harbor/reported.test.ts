import { expect, it } from 'vitest';
import { trialConfig, trialFiles, trialResult } from '@/test/harbor-trial';
import { importTexts } from '@/test/import-files';

function reported(trials: Record<string, object>, stats?: object, id = 'job-7') {
  const files = Object.entries(trials).map(([trial_name, fields]) => {
    const config = trialConfig({ trial_name });
    const result = trialResult({ trial_name, config, ...fields });
    return trialFiles({ 'config.json': config, 'result.json': result }, `nightly/${trial_name}`);
  });
  const totals = stats && {
    'nightly/result.json': { id, n_total_trials: 3, stats: { evals: { quill__adhoc: stats } } },
  };
  return importTexts(Object.assign({}, totals, ...files)).runs.map((run) => run.reported);
}

const rewarded = (reward: number, reward_valid?: boolean) => ({
  verifier_result: { rewards: { reward } },
  reward_valid,
});
const stats = (metric: object, reward_stats: object = { reward: { '1.0': ['a'], '0.0': ['b'] } }) => ({
  metrics: [metric],
  reward_stats,
  exception_stats: { ApiRateLimitError: ['c'], AgentTimeoutError: ['b'] },
});

it("gives each trial the job's own mean, and says which trials that leaves out", () => {
  const total = {
    by: 'Harbor',
    metric: 'mean reward',
    value: 0.5,
    runs: 2,
    reason: 'Harbor leaves out 1 trial with no valid reward.',
  };
  expect(reported({ a: rewarded(1, true), c: rewarded(1, false) }, stats({ mean: 0.5 }))).toEqual([
    total,
    total,
  ]);
});

it('knows that older versions count a trial with no reward as 0', () => {
  expect(reported({ a: rewarded(1) }, stats({ mean: 1 / 3 }))).toMatchObject([{ runs: 3, reason: null }]);
});

it('takes the figure of the key that counts, and of no other', () => {
  const keys = { style: { '1.0': ['a'] }, speed: { '1.0': ['a'] } };
  expect(reported({ a: rewarded(1) }, stats({ style: 1, speed: 1 }, keys))).toEqual([null]);
  expect(
    reported({ a: rewarded(1) }, stats({ style: 1, reward: 0.25 }, { ...keys, reward: {} })),
  ).toMatchObject([{ metric: 'reward', value: 0.25 }]);
});

it("takes nothing from another job's result", () => {
  expect(reported({ a: rewarded(1) }, stats({ mean: 0.5 }), 'job-8')).toEqual([null]);
});

it("works the mean out where the job's result is missing and Harbor would leave a trial out", () => {
  const [total] = reported({ a: rewarded(1, true), b: rewarded(0, true), c: rewarded(1, false) });
  expect(total).toMatchObject({
    value: 0.5,
    runs: 2,
    reason: expect.stringMatching(/^Worked out .* 1 trial /),
  });
  expect(reported({ a: rewarded(1, true) })).toEqual([null]);
});
