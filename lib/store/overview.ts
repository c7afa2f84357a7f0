import type { RunFilter } from '@/lib/review/run-filter';
import { BLAMES, type Blame, type VerdictSide } from '@/lib/taxonomy/sides';
import { isLost, LOST_OUTCOMES, OUTCOMES, type Outcome } from '@/lib/trace/run';
import { db } from './connection';
import { runWhere } from './run-where';

export interface CauseCount {
  signature: string;
  title: string;
  side: VerdictSide;
  runs: number;
}

/** The headline counts of a set of runs, by the verdicts in force. */
export interface Overview {
  runs: number;
  outcomes: Record<Outcome, number>;
  /** Of the failed and errored runs. */
  sides: Record<Blame, number>;
  unearned: number;
  /** Lost attempts, which are in none of the other counts. */
  retried: number;
  /** Largest first. */
  causes: CauseCount[];
}

const MOST_CAUSES = 8;

export async function countOverview(projectId: string, filter: RunFilter = {}): Promise<Overview> {
  const [groups, causes, retried] = await Promise.all([
    db().run.groupBy({
      by: ['outcome', 'blame', 'unearnedPass'],
      where: await runWhere(projectId, filter),
      _count: true,
    }),
    db().run.groupBy({
      by: ['causeSignature', 'side'],
      where: {
        ...(await runWhere(projectId, { ...filter, outcome: LOST_OUTCOMES })),
        causeSignature: { not: null },
      },
      _count: true,
      _min: { causeTitle: true },
      orderBy: [{ _count: { key: 'desc' } }, { causeSignature: 'asc' }],
      take: MOST_CAUSES,
    }),
    db().run.count({ where: await runWhere(projectId, { ...filter, flag: ['retried'] }) }),
  ]);

  type Group = (typeof groups)[number];
  const count = (matches: (group: Group) => boolean): number =>
    groups.filter(matches).reduce((sum, group) => sum + group._count, 0);

  return {
    runs: count(() => true),
    outcomes: tally(OUTCOMES, (outcome) => count((group) => group.outcome === outcome)),
    sides: tally(BLAMES, (blame) =>
      count((group) => isLost(group.outcome as Outcome) && group.blame === blame),
    ),
    unearned: count(({ unearnedPass }) => unearnedPass),
    retried,
    causes: causes.map((cause) => ({
      signature: cause.causeSignature ?? '',
      title: cause._min.causeTitle ?? '',
      side: cause.side as VerdictSide,
      runs: cause._count,
    })),
  };
}

function tally<Key extends string>(keys: readonly Key[], count: (key: Key) => number): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, count(key)])) as Record<Key, number>;
}
