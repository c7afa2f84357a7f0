import { db } from './connection';

/** The runs in one folder of a bundle: for Harbor, one job. */
export interface FolderSummary {
  folder: string;
  harness: string | null;
  model: string | null;
  runs: number;
  passed: number;
  failed: number;
  errored: number;
  /** Over the runs with an outcome; an errored one counts as 0. */
  meanScore: number | null;
}

export const MOST_FOLDERS = 500;

/** A job's harness and model are shown where its runs name just one: a run that never started may name none. */
export function summariseFolders(bundleId: string): Promise<FolderSummary[]> {
  return db().$queryRaw<FolderSummary[]>`
    SELECT folder,
      CASE WHEN min(harness) = max(harness) THEN min(harness) END AS harness,
      CASE WHEN min(model) = max(model) THEN min(model) END AS model,
      count(*)::int AS runs,
      count(*) FILTER (WHERE outcome = 'passed')::int AS passed,
      count(*) FILTER (WHERE outcome = 'failed')::int AS failed,
      count(*) FILTER (WHERE outcome = 'errored')::int AS errored,
      avg(CASE outcome WHEN 'errored' THEN 0 WHEN 'unknown' THEN NULL
        ELSE COALESCE(CASE WHEN grading IS NULL THEN score END, (outcome = 'passed')::int) END) AS "meanScore"
    FROM "BundleRun" JOIN "Run" ON key = "runKey"
    WHERE "bundleId" = ${bundleId} AND "retriedAs" IS NULL
    GROUP BY folder ORDER BY folder LIMIT ${MOST_FOLDERS}`;
}
