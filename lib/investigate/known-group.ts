import { groupCause } from '@/lib/diagnose/cause-group';
import { groupingOf } from '@/lib/scores/repairs';
import type { ScoredRun } from '@/lib/scores/scored-run';
import { SIDES, type Side } from '@/lib/taxonomy/sides';
import { plainLine } from '@/lib/words/plain-text';

/** A group as the verdicts in force have it. */
export interface KnownGroup {
  name: string;
  side: Side;
  /** Left out where only a rule's runs are in it. */
  repair?: string;
  /** With those that a rule put there. */
  runs: ScoredRun[];
}

export function findGroup(all: readonly ScoredRun[], name: string): KnownGroup | null {
  for (const side of SIDES) {
    const { signature } = groupCause({ name: plainLine(name), side });
    const runs = all.filter(({ cause }) => cause?.signature === signature);
    const title = runs[0]?.cause?.title;
    if (title !== undefined) return { name: title, side, repair: groupingOf(runs)?.repair, runs };
  }
  return null;
}
