// A proposal is accepted for particular runs. So it outlasts a new diagnosis of them, and never reaches another.
import { holds } from '@/lib/review/kin';
import { isStale } from '@/lib/review/staleness';
import type { Outcome } from '@/lib/trace/run';
import type { Transaction } from './connection';
import { findFootings, type StoredFooting } from './footings';

export interface Accepted extends StoredFooting {
  /** A name. Null for a proposal of the first release, which needed nobody to accept it. */
  acceptedBy: string | null;
}

/** What was accepted for each of these runs and still holds, by the run's key. */
export async function findAccepted(tx: Transaction, keys: readonly number[]): Promise<Map<number, Accepted>> {
  if (keys.length === 0) return new Map();
  const rows = await tx.acceptance.findMany({
    where: { runKey: { in: [...keys] } },
    include: { run: { select: { outcome: true } } },
  });
  const footings = await findFootings(
    tx,
    rows.map(({ reviewSequence }) => reviewSequence),
  );
  return new Map(
    rows.flatMap(({ runKey, reviewSequence, outcome, run, acceptedBy }) => {
      const footing = footings.get(reviewSequence);
      const inForce = footing && holds(footing) && !isStale(outcome as Outcome, run.outcome as Outcome);
      return inForce ? [[runKey, { ...footing, acceptedBy }]] : [];
    }),
  );
}

/** The runs that follow a proposal which no longer holds, or have yet to follow one that does. */
export async function listOutOfStep(tx: Transaction, projectId: string): Promise<number[]> {
  const sources = await tx.acceptance.groupBy({ by: ['reviewSequence'], where: { run: { projectId } } });
  const footings = await findFootings(
    tx,
    sources.map(({ reviewSequence }) => reviewSequence),
  );
  const holding = [...footings.values()].filter(holds).map(({ review }) => review.sequence);
  const rows = await tx.$queryRaw<{ key: number }[]>`
    SELECT key FROM "Run" LEFT JOIN "Acceptance" ON "runKey" = key
    WHERE "projectId" = ${projectId} AND "verdictSource" = 'proposal'
      AND ("reviewSequence" = "proposedBy" AND "proposedBy" = ANY(${holding}::int[])) IS NOT TRUE
    UNION ALL SELECT key FROM "Acceptance" JOIN "Run" ON "runKey" = key
    WHERE "reviewSequence" = ANY(${holding}::int[]) AND "reviewState" = 'unreviewed' AND "proposedBy" IS NULL`;
  return rows.map(({ key }) => key);
}
