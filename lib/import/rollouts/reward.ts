// What a reward says of a rollout. A reward is a weighted sum of parts, on whatever scale its environment chose.
import type { NamedScore } from '@/lib/trace/run';
import { isShare, namedGrade, withoutPassMark } from '../grading';

export interface Scale {
  /** The runner's own, where it states one. */
  passMark: number | null;
  /** Some reward of the job is above 1, so 1 is not the full score. */
  isOpen: boolean;
}

export function scaleOf(rewards: Iterable<number | null>, passMark: number | null = null): Scale {
  let highest = 0;
  for (const reward of rewards) highest = Math.max(highest, reward ?? 0);
  return { passMark, isOpen: !isShare(highest) };
}

export function rewardGrade(
  reward: number | null,
  parts: readonly NamedScore[],
  { passMark, isOpen }: Scale,
): ReturnType<typeof namedGrade> {
  const others = new Map(parts.filter(({ name }) => name !== 'reward').map((part) => [part.name, part]));
  const grade = namedGrade([{ name: 'reward', value: reward }, ...others.values()], 'reward');
  if (reward === null) return grade;
  if (passMark !== null) return { ...grade, outcome: reward >= passMark ? 'passed' : 'failed', warnings: [] };
  return isOpen ? { ...grade, ...withoutPassMark(reward) } : grade;
}
