// What is stored as it came, with its secrets: uploads that are kept, and the live spans of earlier releases.
import { redactedFileName } from '@/lib/settings/redaction';
import { currentSettings } from '@/lib/settings/settings';
import { plural } from '@/lib/words/figures';
import { audit, type Acting } from './audit';
import { hasBlob } from './blobs/blobs';
import { discardNow, planDiscard } from './blobs/discard';
import { db, transaction, type Transaction } from './connection';
import { lockProject } from './projects';
import { enqueue, hasJob } from './queue';

export interface Originals {
  /** Whether the instance keeps new uploads, and lets admins download kept ones. */
  keeping: boolean;
  uploads: number;
  /** Of those uploads, as they came. */
  bytes: number;
  liveTraces: number;
  /** Whether the worker is still at the last request to discard them all. */
  discarding: boolean;
}

export async function countOriginals(projectId: string): Promise<Originals> {
  const [kept, liveTraces, discarding] = await Promise.all([
    db().bundle.aggregate({ where: { projectId, kept: true }, _count: true, _sum: { size: true } }),
    db().liveTrace.count({ where: { projectId, original: true } }),
    hasJob('purge', { projectId }),
  ]);
  const keeping = currentSettings().keepUploads;
  return { keeping, uploads: kept._count, bytes: Number(kept._sum.size ?? 0), liveTraces, discarding };
}

/**
 * Marks the uploads of earlier releases whose bytes are there. The others are looked for at each start: one start
 * with the wrong folder or bucket must not hide them for good.
 */
export async function findEarlierOriginals(): Promise<void> {
  const unknown = await db().bundle.findMany({ where: { kept: null }, select: { id: true, name: true } });
  for (const { id, name } of unknown) {
    const data = { kept: (await hasBlob(id)) || null, name: redactedFileName(name) };
    if (data.kept || data.name !== name) await db().bundle.updateMany({ where: { id, kept: null }, data });
  }
}

/** Its runs stay. Where it is being read, its bytes go when that ends. */
export async function discardOriginal(
  acting: Acting,
  { id, name }: { id: string; name: string },
): Promise<void> {
  await transaction(async (tx) => {
    const released = await release(tx, acting.projectId, id);
    if (released.length > 0)
      await audit(tx, acting, 'deletion.original', `Discarded the original of ${name}.`);
  });
  await discardNow(id);
}

/** Discards every upload's bytes, and has the worker redact what the database holds: see purge.ts. */
export async function discardOriginals(acting: Acting): Promise<void> {
  const { projectId } = acting;
  const { uploads, liveTraces } = await countOriginals(projectId);
  const released = await transaction(async (tx) => {
    const detail = `Discarded the originals of ${plural(uploads, 'upload')} and ${plural(liveTraces, 'live trace')}.`;
    const ids = await release(tx, projectId);
    await audit(tx, acting, 'deletion.originals', detail);
    await enqueue(tx, 'purge', { projectId });
    return ids;
  });
  for (const id of released) await discardNow(id);
}

async function release(tx: Transaction, projectId: string, id?: string): Promise<string[]> {
  await lockProject(tx, projectId);
  const rows = await tx.bundle.updateManyAndReturn({
    where: { projectId, id, OR: [{ kept: true }, { kept: null }] },
    data: { kept: false },
    select: { id: true },
  });
  for (const row of rows) await planDiscard(tx, row.id);
  return rows.map((row) => row.id);
}
