// Which runs the judge goes through.
import type { RunFilter } from '@/lib/review/run-filter';
import { db } from './connection';
import type { Prisma } from './generated/client';
import { runWhere } from './run-where';

/** The runs of the filter that have an attribution, oldest first. */
export async function listAttributedIds(
  projectId: string,
  filter: RunFilter,
  take: number,
): Promise<string[]> {
  const where: Prisma.RunWhereInput = {
    ...(await runWhere(projectId, filter)),
    attributedSide: { not: null },
  };
  const rows = await db().run.findMany({ where, select: { id: true }, orderBy: { key: 'asc' }, take });
  return rows.map(({ id }) => id);
}
