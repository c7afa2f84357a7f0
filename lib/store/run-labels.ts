import type { RunFilter } from '@/lib/review/run-filter';
import type { RunLabels } from '@/lib/trace/run';
import { transaction, type Transaction } from './connection';
import { touchProject } from './projects';
import { enqueue } from './queue';
import { listWithLostAttempts } from './retries';

/** Sets names on the runs that match and their lost attempts, and has their project diagnosed again. Returns how many. */
export function relabelRuns(projectId: string, filter: RunFilter, labels: RunLabels): Promise<number> {
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const runs = await listWithLostAttempts(projectId, filter, tx);
    const keys = runs.map(({ key }) => key);
    await writeLabels(tx, keys, labels);
    await tx.$executeRaw`
      UPDATE "Run" SET corrections = corrections || ${JSON.stringify(labels)}::jsonb WHERE key = ANY(${keys}::int[])`;
    await enqueue(tx, 'diagnose', { projectId });
    return runs.length;
  });
}

export async function writeLabels(tx: Transaction, keys: number[], labels: RunLabels): Promise<void> {
  const { suite = null, harness = null, model = null } = labels;
  await tx.$executeRaw`
    UPDATE "Run" SET labels = labels || ${JSON.stringify(labels)}::jsonb,
      suite = COALESCE(${suite}, suite), harness = COALESCE(${harness}, harness), model = COALESCE(${model}, model)
    WHERE key = ANY(${keys}::int[])`;
  await tx.$executeRaw`UPDATE "Diagnosis" SET profile = NULL WHERE "runKey" = ANY(${keys}::int[])`;
}
