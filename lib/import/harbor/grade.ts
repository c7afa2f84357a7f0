// A trial's rewards. Each key is a figure of its own, as in Harbor, which never combines them.
import type { NamedScore, Run } from '@/lib/trace/run';
import type { Span } from '@/lib/trace/span';
import { namedGrade } from '../grading';
import type { RunFolder } from '../run-folder';
import { asNumber, asObject, at, type JsonObject } from '../values';

export type Grade = Pick<Run, 'outcome' | 'score' | 'scores' | 'scoreName'>;

/**
 * Also notes each reward on the verifier's span. The reward files count only where result.json could not be read, since
 * Harbor may have refused what they hold.
 */
export function gradeOf(run: RunFolder, result: JsonObject | null, spans: Span[]): Grade {
  const scores = result ? rewardsOf(result) : rewardsInFiles(run);
  const { warnings, ...grade } = namedGrade(scores, headlineOf(scores.map(({ name }) => name)));
  const verifier = spans.findLast((span) => span.role === 'verifier');
  for (const { name, value } of scores) {
    if (verifier && value !== null)
      verifier.attributes[name === 'reward' ? name : `reward.${name}`] = String(value);
  }
  // Harbor grades a trial that its provider or sandbox broke, and then leaves that reward out of the job's figures.
  if (result?.reward_valid === false && scores.length > 0) {
    const reward = grade.score === null ? 'rewards' : `reward of ${grade.score}`;
    run.warnings.push(`Harbor marks the ${reward} as not valid, so the trial counts as never graded.`);
    return { outcome: 'errored', score: null, scores: [], scoreName: null };
  }
  run.warnings.push(...warnings);
  return grade;
}

/** Harbor's own rule (`_primary_reward` in cli/jobs.py): the key `reward`, or else the only key. */
export function headlineOf(keys: string[]): string | null {
  if (keys.includes('reward')) return 'reward';
  return keys.length === 1 ? (keys[0] ?? null) : null;
}

export function rewardsOf(result: JsonObject): NamedScore[] {
  return namedScores(at(result, 'verifier_result', 'rewards'));
}

function rewardsInFiles(run: RunFolder): NamedScore[] {
  const text = run.text('verifier/reward.txt');
  return namedScores(run.object('verifier/reward.json') ?? (text === null ? {} : { reward: text }));
}

function namedScores(rewards: unknown): NamedScore[] {
  return Object.entries(asObject(rewards)).map(([name, value]) => ({
    name,
    value: typeof value === 'boolean' ? Number(value) : asNumber(value),
  }));
}
