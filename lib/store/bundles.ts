import { randomUUID } from 'node:crypto';
import type { Problem } from '@/lib/import/importer';
import { digest } from '@/lib/trace/digest';
import type { RunLabels } from '@/lib/trace/run';
import { storable } from '@/lib/trace/storable';
import { audit, type Actor } from './audit';
import { writeBlob } from './blobs/blobs';
import { discardNow, planDiscard } from './blobs/discard';
import { db, transaction, type Transaction } from './connection';
import type { Bundle as StoredBundle, BundleStage } from './generated/client';
import { lockProject, touchProject } from './projects';
import { spreadProposals } from './proposals';
import { enqueue } from './queue';
import { countRemovable, onlyIn, removalText, type Removable } from './removable';
import type { SavedRun } from './run-save';

export interface Upload {
  projectId: string;
  name: string;
  labels: RunLabels;
  example?: boolean;
}

export interface Bundle extends Required<Upload> {
  id: string;
  size: number;
  status: 'queued' | 'running' | 'done' | 'failed';
  stage: BundleStage;
  /** How far the stage has come, in 0–1. */
  progress: number;
  /** The runs in the bundle, and how many of them it was the first to bring. */
  runs: number;
  added: number;
  problems: Problem[];
  /** What to know of files that were not refused. */
  notices: Problem[];
  /** ISO 8601. */
  createdAt: string;
}

const LONGEST_UPLOAD_SECONDS = 86_400;

/** A job whose lease ran out may still be at work beside the next. It must not move a bundle back. */
const UNREAD: BundleStage[] = ['queued', 'reading'];

/**
 * Keeps the bytes and queues their ingest. The same upload again is the same bundle (`repeated`), and is read
 * again only where it had failed.
 */
export async function receiveBundle(
  upload: Upload,
  bytes: AsyncIterable<Uint8Array>,
): Promise<{ id: string; repeated: boolean }> {
  const id = randomUUID();
  // In case this process ends between the blob and its row.
  await planDiscard(db(), id, LONGEST_UPLOAD_SECONDS);
  const { size, sha256 } = await writeBlob(id, bytes);
  const { projectId, labels } = upload;
  const fingerprint = digest([sha256, labels.suite, labels.harness, labels.model]);

  const earlier = await transaction(async (tx) => {
    await touchProject(tx, projectId);
    const found = await tx.bundle.findUnique({
      where: { projectId_fingerprint: { projectId, fingerprint } },
    });
    if (found && found.stage !== 'failed') {
      // Retention counts from the last time that it came.
      await tx.bundle.update({ where: { id: found.id }, data: { createdAt: new Date() } });
      return { id: found.id, stands: true };
    }
    // A failed bundle may have brought runs before it failed, so the new one takes its row over.
    const fresh = {
      id,
      name: upload.name,
      stage: 'queued' as const,
      progress: 0,
      problems: [],
      notices: [],
      createdAt: new Date(),
    };
    if (found) await tx.bundle.update({ where: { id: found.id }, data: fresh });
    else await tx.bundle.create({ data: { ...upload, ...fresh, size, fingerprint } });
    await enqueue(tx, 'ingest', { bundleId: id });
    if (found) await planDiscard(tx, found.id);
    return found && { id: found.id, stands: false };
  });

  if (earlier) await discardNow(earlier.stands ? id : earlier.id);
  return earlier?.stands ? { id: earlier.id, repeated: true } : { id, repeated: false };
}

export async function findBundle(id: string): Promise<Bundle | null> {
  const [bundle] = await withCounts(await db().bundle.findMany({ where: { id } }));
  return bundle ?? null;
}

export async function findProjectBundle(projectId: string, id: string): Promise<Bundle | null> {
  const bundle = await findBundle(id);
  return bundle?.projectId === projectId ? bundle : null;
}

/** Newest first. */
export async function listBundles(projectId: string, take: number, skip = 0): Promise<Bundle[]> {
  return withCounts(
    await db().bundle.findMany({ where: { projectId }, orderBy: { createdAt: 'desc' }, take, skip }),
  );
}

export async function listBundleIds(projectId: string, stage: BundleStage): Promise<string[]> {
  const rows = await db().bundle.findMany({ where: { projectId, stage }, select: { id: true } });
  return rows.map(({ id }) => id);
}

export function countBundles(projectId: string): Promise<number> {
  return db().bundle.count({ where: { projectId } });
}

/** The example bundle, where it is loaded, and what would go with it. */
export async function findExample(projectId: string): Promise<({ id: string } & Removable) | null> {
  const row = await db().bundle.findFirst({ where: { projectId, example: true }, select: { id: true } });
  return row && { id: row.id, ...(await countRemovable(await onlyIn(row.id))) };
}

export async function setBundleStage(ids: string[], stage: BundleStage, progress: number): Promise<void> {
  const from: BundleStage[] = stage === 'reading' ? UNREAD : ['diagnosing'];
  if (ids.length === 0) return;
  await db().bundle.updateMany({
    where: { id: { in: ids }, stage: { in: from } },
    data: { stage, progress },
  });
}

export async function linkRuns(tx: Transaction, bundleId: string, saved: readonly SavedRun[]): Promise<void> {
  const data = saved.map(({ given: { source }, key, added }) => {
    const folder = source.path.slice(0, Math.max(0, source.path.lastIndexOf('/')));
    return { bundleId, runKey: key, folder, added };
  });
  await tx.bundleRun.createMany({ data, skipDuplicates: true });
}

/** Ends the reading of a bundle, and queues the diagnosis of what it brought. */
export async function finishReading(
  bundle: Bundle,
  { problems, notices }: Pick<Bundle, 'problems' | 'notices'>,
  failed: boolean,
): Promise<void> {
  const listed = (all: Problem[]): Record<string, string>[] =>
    all.map(({ path, message }) => ({ path: storable(path), message: storable(message) }));
  await transaction(async (tx) => {
    await lockProject(tx, bundle.projectId);
    const stage = failed ? 'failed' : 'diagnosing';
    await tx.bundle.updateMany({
      where: { id: bundle.id, stage: { in: UNREAD } },
      data: { stage, progress: 0, problems: listed(problems), notices: listed(notices) },
    });
    await enqueue(tx, 'diagnose', { projectId: bundle.projectId });
  });
}

/** Fails the bundles whose job was set aside, as happens to one that ends its worker on every attempt. */
export async function failAbandonedBundles(): Promise<void> {
  const message =
    'The worker stopped on every attempt at this upload. It may need more memory: try a smaller bundle.';
  await db().$executeRaw`
    UPDATE "Bundle" b SET stage = 'failed',
      problems = problems || jsonb_build_array(jsonb_build_object('path', b.name, 'message', ${message}::text))
    WHERE stage IN ('queued', 'reading', 'diagnosing') AND NOT EXISTS (
      SELECT FROM pgboss.job WHERE state < 'completed' AND
        (data->>'bundleId' = b.id OR (b.stage = 'diagnosing' AND job.name = 'diagnose' AND data->>'projectId' = b."projectId")))`;
}

/** Deletes its bytes and the runs that no other bundle holds, unless `agree` throws at what would go. */
export async function removeBundle(
  { id, name, projectId }: Pick<Bundle, 'id' | 'name' | 'projectId'>,
  actor: Actor,
  agree: (going: Removable) => void = () => undefined,
): Promise<Removable> {
  const removed = await transaction(async (tx) => {
    await touchProject(tx, projectId);
    const own = await onlyIn(id, tx);
    const going = await countRemovable(own, tx);
    agree(going);
    await tx.run.deleteMany({ where: own });
    await tx.bundle.deleteMany({ where: { id } });
    await spreadProposals(tx, projectId);
    await audit(tx, { projectId, actor }, 'deletion.upload', `Deleted ${name}: ${removalText(going)}.`);
    await enqueue(tx, 'diagnose', { projectId });
    await planDiscard(tx, id);
    return going;
  });
  await discardNow(id);
  return removed;
}

async function withCounts(rows: StoredBundle[]): Promise<Bundle[]> {
  const counts = await db().bundleRun.groupBy({
    by: ['bundleId', 'added'],
    where: { bundleId: { in: rows.map(({ id }) => id) } },
    _count: true,
  });
  return rows.map(({ fingerprint, ...row }) => {
    const count = (added: boolean): number =>
      counts.find((group) => group.bundleId === row.id && group.added === added)?._count ?? 0;
    return {
      ...row,
      size: Number(row.size),
      labels: row.labels as RunLabels,
      status: row.stage === 'reading' || row.stage === 'diagnosing' ? 'running' : row.stage,
      runs: count(true) + count(false),
      added: count(true),
      problems: row.problems as unknown as Problem[],
      notices: row.notices as unknown as Problem[],
      createdAt: row.createdAt.toISOString(),
    };
  });
}
