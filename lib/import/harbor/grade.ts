// A trial's rewards. Each key is a figure of its own, as in Harbor, which never combines them.
import { group } from 'd3-array';
import type { NamedScore, Run } from '@/lib/trace/run';
import { isShare, namedGrade, withoutPassMark } from '../grading';
import type { RunFolder } from '../run-folder';
import { asNumber, asObject, type JsonObject } from '../values';
import { REWARD_FILE, stageFiles } from './layout';

export type Grade = Pick<Run, 'outcome' | 'score' | 'scores' | 'scoreName'>;

/** What a job's trials together show of their keys, and one trial alone cannot. */
export interface RewardKeys {
  /** Some trial has more than 1 of it, so 1 is not the full reward. */
  beyondOne: ReadonlySet<string>;
  /** Some trial has it beside `reward`, so it is not the grade of a trial that lacks that. */
  secondary: ReadonlySet<string>;
}

export function rewardKeys(trials: readonly NamedScore[][]): RewardKeys {
  const names = (scores: NamedScore[]): Set<string> => new Set(scores.map(({ name }) => name));
  const withReward = trials.filter((rewards) => names(rewards).has('reward'));
  return {
    beyondOne: names(trials.flat().filter(({ value }) => !isShare(Math.max(0, value ?? 0)))),
    secondary: names(withReward.flat().filter(({ name }) => name !== 'reward')),
  };
}

/**
 * The verifier's files count only where no record says what it gave, since Harbor may have refused what they hold.
 */
export function gradeOf(run: RunFolder, result: JsonObject | null, keys: RewardKeys): Grade {
  const scores = result && 'verifier_result' in result ? rewardsOf(result) : rewardsInFiles(run);
  const { warnings, ...grade } = inJob(headlineGrade(scores, result), keys);
  // Harbor grades a trial that its provider or sandbox broke, and then leaves that reward out of the job's figures.
  if (result?.reward_valid === false && scores.length > 0) {
    const reward = grade.score === null ? 'rewards' : `reward of ${grade.score}`;
    run.warnings.push(`Harbor marks the ${reward} as not valid, so the trial counts as never graded.`);
    return { outcome: 'errored', score: null, scores: [], scoreName: null };
  }
  run.warnings.push(...warnings);
  return grade;
}

/**
 * Harbor's own rule (`_primary_reward` in cli/jobs.py): the key `reward`, or else the only key. Some publishers write
 * `score` wherever Harbor writes `reward`.
 */
export function headlineOf(keys: string[], word = 'reward'): string | null {
  if (keys.includes(word)) return word;
  return keys.length === 1 ? (keys[0] ?? null) : null;
}

/** Of a trial's result, or a step's. */
export function rewardsOf(result: JsonObject): NamedScore[] {
  const word = wordOf(result);
  const verdict = asObject(result.verifier_result);
  // Some publishers write the one figure in place of the keys.
  return namedScores(verdict[`${word}s`] ?? (word in verdict && { [word]: verdict[word] }));
}

/** Whether a step earned its full reward. */
export function hasPassed(step: JsonObject): boolean {
  return headlineGrade(rewardsOf(step), step).outcome === 'passed';
}

function headlineGrade(scores: NamedScore[], result: JsonObject | null): ReturnType<typeof namedGrade> {
  const keys = scores.map(({ name }) => name);
  return namedGrade(scores, headlineOf(keys, keys.includes('reward') ? 'reward' : wordOf(result)));
}

function inJob(grade: ReturnType<typeof namedGrade>, keys: RewardKeys): ReturnType<typeof namedGrade> {
  const { scoreName, score, scores } = grade;
  if (scoreName === null || score === null) return grade;
  if (keys.secondary.has(scoreName)) return namedGrade(scores, null);
  return keys.beyondOne.has(scoreName) ? { ...grade, ...withoutPassMark(score) } : grade;
}

function wordOf(result: JsonObject | null): 'reward' | 'score' {
  const { rewards, reward, scores, score } = asObject(result?.verifier_result);
  return !rewards && (scores || (score !== undefined && reward === undefined)) ? 'score' : 'reward';
}

/** Harbor takes reward.json before reward.txt. Files in several folders are several graders', of which none is the grade. */
function rewardsInFiles(run: RunFolder): NamedScore[] {
  const depth = (path: string): number => path.split('/').length;
  const found = stageFiles(run, '').verifier.filter((path) => REWARD_FILE.test(path));
  const nearest = found.filter((path) => found.every((other) => depth(path) <= depth(other))).sort();
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
  const byFolder = [...group(nearest, folderOf)];
  return byFolder.flatMap(([folder, [path = '']]) => {
    const word = /score\.\w+$/.test(path) ? 'score' : 'reward';
    const scores = namedScores(path.endsWith('.json') ? run.object(path) : { [word]: run.text(path) });
    return byFolder.length > 1 ? scores.map((each) => ({ ...each, name: folder + each.name })) : scores;
  });
}

function namedScores(rewards: unknown): NamedScore[] {
  return Object.entries(asObject(rewards)).map(([name, value]) => ({
    name,
    value: typeof value === 'boolean' ? Number(value) : asNumber(value),
  }));
}
