// Which runs the judges take, and what they are given of each.
import type { Casebook } from '@/lib/investigate/casebook';
import type { Run } from '@/lib/trace/run';
import type { Goal } from './goals';
import { judgesCasebook } from './judges-casebook';

/** One run before the judges. */
export interface Hearing {
  run: Run;
  goal: Goal;
  casebook: Casebook;
}

/** Null for a run that is gone, or that the goal does not take. */
export type Docket = (runId: string) => Promise<Hearing | null>;

export function docketOf(casebook: Casebook, goal: Goal): Docket {
  // Each stored opinion would have the list made again, though judges see nothing of it that changes.
  let runs: ReturnType<Casebook['runs']> | undefined;
  const listed: Casebook['runs'] = () => (runs ??= casebook.runs());
  return async (runId) => {
    const opened = await casebook.open(runId, { opinions: false });
    if (!opened || !goal.takes(opened)) return null;
    return { run: opened.view.run, goal, casebook: judgesCasebook(casebook, opened, listed) };
  };
}
