import type { Caption } from '@/lib/investigate/casebook';
import { db } from './connection';

/** By run id. */
export async function listCaptions(projectId: string, ids: readonly string[]): Promise<Map<string, Caption>> {
  const rows = await db().run.findMany({
    where: { projectId, id: { in: [...ids] } },
    select: { id: true, path: true, summary: true },
  });
  return new Map(rows.map(({ id, ...caption }) => [id, caption]));
}
