// Harbor's own figure for a job. It has one for each agent, model and dataset.
// Source: harbor-framework/harbor, src/harbor/job.py, models/job/result.py and metrics/base.py.
import { mean } from 'd3-array';
import type { NamedScore, ReportedTotal } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { asArray, asNumber, asObject, asObjects, asString, at, type JsonObject } from '../values';
import { headlineOf, rewardsOf } from './grade';

/** What a job's figure needs of one trial. */
export interface Tally {
  job: string | null;
  group: string;
  rewards: NamedScore[];
  /** Null before Harbor began to judge rewards. Until then it counted a trial with no reward as 0. */
  isValid: boolean | null;
}

const METRICS = ['mean', 'sum', 'min', 'max'];

export function tallyOf(result: JsonObject): Tally {
  const names = [at(result, 'agent_info', 'name'), at(result, 'agent_info', 'model_info', 'name')];
  return {
    job: asString(at(result, 'config', 'job_id')),
    group: [...names.filter(asString), asString(result.source) ?? 'adhoc'].join('__'),
    rewards: rewardsOf(result),
    isValid: typeof result.reward_valid === 'boolean' ? result.reward_valid : null,
  };
}

/** From the job's result.json. Null where that is another job's, or has no figure for the reward that counts. */
export function statedTotal(totals: JsonObject, trial: Tally): ReportedTotal | null {
  if (trial.job !== null && asString(totals.id) !== null && totals.id !== trial.job) return null;
  const stats = asObject(at(totals, 'stats', 'evals', trial.group));
  const rewards = asObject(stats.reward_stats);
  const key = headlineOf(Object.keys(rewards)) ?? 'reward';
  const metrics = asObjects(stats.metrics);
  // With several reward keys a metric's figures go by the keys' names, and nothing says which metric it is.
  const [name, value] =
    [...METRICS, key]
      .flatMap((each) => metrics.map((metric) => [each, asNumber(metric[each])] as const))
      .find(([, figure]) => figure !== null) ?? [];
  if (name === undefined || typeof value !== 'number') return null;

  const graded = new Set(Object.values(rewards).flatMap(trialsIn));
  const ungraded = new Set(trialsIn(stats.exception_stats).filter((other) => !graded.has(other))).size;
  const counted = graded.size || (asNumber(stats.n_trials) ?? 0);
  const leftOut = trial.isValid === null ? 0 : ungraded;
  const isPartial = Object.keys(asObject(rewards[key])).some((reward) => ![0, 1].includes(Number(reward)));
  return {
    by: 'Harbor',
    metric: name === key ? key : `${name} ${key}`,
    value,
    runs: counted + ungraded - leftOut || null,
    reason: reasonOf('Harbor', leftOut, isPartial),
  };
}

/** Without the job's result.json: Harbor's rule on the trials that are here, where that leaves some of them out. */
export function workedOutTotal(trials: Tally[]): ReportedTotal | null {
  const valid = trials.filter(({ isValid }) => isValid);
  const key = headlineOf([...new Set(valid.flatMap(({ rewards }) => rewards.map(({ name }) => name)))]);
  const values = valid.map(({ rewards }) => rewards.find(({ name }) => name === key)?.value ?? 0);
  const value = mean(values);
  const isUnreadable = valid.some(({ rewards }) => rewards.some((reward) => reward.value === null));
  if (key === null || value === undefined || isUnreadable || valid.length === trials.length) return null;
  return {
    by: 'Harbor',
    metric: `mean ${key}`,
    value,
    runs: valid.length,
    reason: reasonOf(
      "Worked out from these trials by Harbor's rule, which",
      trials.length - valid.length,
      values.some((reward) => reward !== 0 && reward !== 1),
    ),
  };
}

/** Both of Harbor's tables list trials' names under a value. */
function trialsIn(table: unknown): unknown[] {
  return Object.values(asObject(table)).flatMap(asArray);
}

function reasonOf(subject: string, leftOut: number, isPartial: boolean): string | null {
  const habits = [
    ...(leftOut > 0 ? [`leaves out ${plural(leftOut, 'trial')} with no valid reward`] : []),
    ...(isPartial ? ['counts each reward at its value, not as a pass or a failure'] : []),
  ];
  return habits.length > 0 ? `${subject} ${habits.join(' and ')}.` : null;
}
