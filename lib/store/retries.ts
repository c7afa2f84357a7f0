// Attempts that a runner replaced by a retry. The rule is that of lib/trace/retries.ts.
import type { RunFilter } from '@/lib/review/run-filter';
import { db, transaction, type Transaction } from './connection';
import { lockProject, touchProject } from './projects';
import { fillBlindQueues } from './review-queues';
import { runWhere } from './run-where';

/** Points each lost attempt at the latest run of its slot. It goes by what is stored now, whatever came or went. */
export async function markRetries(projectId: string): Promise<void> {
  await transaction(async (tx) => {
    await lockProject(tx, projectId);
    const changed = await tx.$executeRaw`
      UPDATE "Run" r SET "retriedAs" = due.retry
      FROM (
        SELECT key, CASE WHEN slot IS NOT NULL AND "slotAt" < first_value("slotAt") OVER latest
          THEN first_value(id) OVER latest END AS retry
        FROM "Run" WHERE "projectId" = ${projectId} AND (slot IS NOT NULL OR "retriedAs" IS NOT NULL)
        WINDOW latest AS (PARTITION BY slot ORDER BY "slotAt" DESC, key)) due
      WHERE r.key = due.key AND r."retriedAs" IS DISTINCT FROM due.retry`;
    if (changed === 0) return;
    await touchProject(tx, projectId);
    await fillBlindQueues(tx, projectId);
  });
}

/** The matching runs and the attempts that they replaced, oldest first. Apart from its retry, one would count. */
export async function listWithLostAttempts(
  projectId: string,
  filter: RunFilter,
  tx: Transaction = db(),
): Promise<{ key: number; id: string }[]> {
  const select = { key: true, id: true, retriedAs: true };
  const runs = await tx.run.findMany({ where: await runWhere(projectId, filter, tx), select });
  const lost = await tx.run.findMany({ where: await runWhere(projectId, { flag: ['retried'] }, tx), select });
  const ids = new Set<string | null>(runs.map(({ id }) => id));
  return runs
    .concat(lost.filter(({ id, retriedAs }) => ids.has(retriedAs) && !ids.has(id)))
    .sort((a, b) => a.key - b.key);
}
