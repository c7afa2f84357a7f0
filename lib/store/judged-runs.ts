// The runs of one of the judge's jobs, as its page lists them.
import { JUDGE_NAME, opinionNamed, type Opinion } from '@/lib/analysis/analysis';
import type { Blame } from '@/lib/taxonomy/sides';
import { listAnalyses } from './analyses';
import { db } from './connection';

export interface JudgedRun {
  id: string;
  title: string;
  /** Null where the run has not been judged, or has changed since. */
  opinion: Opinion | null;
  /** Of the verdict in force. */
  blame: Blame | null;
}

/** In the order of `ids`, less the runs that are gone. */
export async function listJudgedRuns(projectId: string, ids: string[]): Promise<JudgedRun[]> {
  const rows = await db().run.findMany({
    where: { projectId, id: { in: ids } },
    select: { key: true, id: true, task: true, path: true, blame: true },
  });
  const analyses = await listAnalyses(rows.map(({ key }) => key));
  return rows
    .map(({ key, id, task, path, blame }) => ({
      id,
      title: task ?? path,
      blame: blame as Blame | null,
      opinion: opinionNamed(analyses.get(key) ?? [], JUDGE_NAME),
    }))
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}
