import { db } from './connection';
import type { Project } from './projects';

export interface DiagnosisBacklog {
  /** Those that are known to wait. Which others the grid has new evidence on, only the job can tell. */
  runs: number;
}

/**
 * Null only where every verdict is current, and was so at the project's revision, on which figures are cached. Read it
 * before the verdicts themselves, so that a page never stops refreshing on figures that were still changing.
 */
export async function findDiagnosisBacklog({ id, revision }: Project): Promise<DiagnosisBacklog | null> {
  const [row] = await db().$queryRaw<{ runs: number; busy: boolean }[]>`
    SELECT (SELECT count(*)::int FROM "Diagnosis" JOIN "Run" ON key = "runKey"
        WHERE "projectId" = ${id} AND "evidenceKey" IS NULL) AS runs,
      revision <> ${revision} OR EXISTS (SELECT FROM pgboss.job
        WHERE name = 'diagnose' AND state < 'completed' AND data->>'projectId' = ${id}) AS busy
    FROM "Project" WHERE id = ${id}`;
  return row && (row.runs > 0 || row.busy) ? { runs: row.runs } : null;
}
