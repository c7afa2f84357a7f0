import { isStale } from '@/lib/review/staleness';
import { OUTCOMES } from '@/lib/trace/run';
import { transaction, type Transaction } from './connection';
import { lockProject, touchProject } from './projects';
import { fillBlindQueues } from './review-queues';
import { settleVerdicts } from './settle-verdicts';

/** The rule as a list that SQL can look up: the outcome reviewed, a space, and the outcome now. */
const STALE_PAIRS = OUTCOMES.flatMap((reviewed) =>
  OUTCOMES.filter((outcome) => isStale(reviewed, outcome)).map((outcome) => `${reviewed} ${outcome}`),
);

/** Sets aside the reviews whose run has another outcome now, and puts back those whose outcome has returned. */
export async function markStaleReviews(projectId: string): Promise<void> {
  await transaction(async (tx) => {
    await lockProject(tx, projectId);
    const keys = await writeStaleness(tx, projectId);
    // Even with no such review, a run that others rested on may have been deleted or merged.
    if ((await settleVerdicts(tx, projectId, keys)) === 0) return;
    await touchProject(tx, projectId);
    await fillBlindQueues(tx, projectId);
  });
}

/** Of these runs, or of all. Returns the runs whose reviews changed, and leaves their verdicts to the caller. */
export async function writeStaleness(tx: Transaction, projectId: string, keys?: number[]): Promise<number[]> {
  const changed = await tx.$queryRaw<{ key: number }[]>`
    UPDATE "Review" v SET stale = NOT v.stale FROM "Run" r
    WHERE r.key = v."runKey" AND r."projectId" = ${projectId} AND (${!keys} OR r.key = ANY(${keys ?? []}::int[]))
      AND v.stale <> (v.outcome || ' ' || r.outcome = ANY(${STALE_PAIRS}::text[]))
    RETURNING r.key`;
  return [...new Set(changed.map(({ key }) => key))];
}
