// Brings fixes to the readers to the runs that are stored. An upload is read again as it was the first time, and
// each new record takes the place of the old. This file sees to the runs whose records now come under other ids.
import { OUTCOME_FORMATS } from '@/lib/import/merge/record';
import { READER_VERSION } from '@/lib/import/version';
import { hasBlob } from './blobs/blobs';
import { db, transaction, type Transaction } from './connection';
import { listKeyedRuns, mergeOf, pairsOf } from './late-outcomes';
import { touchProject } from './projects';
import { enqueue } from './queue';
import { requireBundle } from './removed';
import { mergeRuns, stillStored, type Merge } from './run-merge';
import { releaseRecords, unsettle } from './run-records';
import { findSuccessors, type Reread } from './successors';

/** Queues each upload that an older version read, where its bytes are kept. */
export async function requestRereading(): Promise<void> {
  const outdated = { kept: true, readerVersion: { lt: READER_VERSION } };
  for (const { id } of await db().bundle.findMany({
    where: outdated,
    select: { id: true },
    orderBy: { sequence: 'asc' },
  })) {
    if (!(await hasBlob(id))) continue;
    await transaction(async (tx) => {
      const data = { readerVersion: READER_VERSION, stage: 'queued', progress: 0 } as const;
      if ((await tx.bundle.updateMany({ where: { id, ...outdated }, data })).count === 0) return;
      await outdateLinks(tx, id);
      await enqueue(tx, 'ingest', { bundleId: id });
    });
  }
}

export async function outdateLinks(tx: Transaction, bundleId: string): Promise<void> {
  await tx.bundleRun.updateMany({ where: { bundleId }, data: { outdated: true } });
}

export async function hasOldReading(bundleId: string, path: string): Promise<boolean> {
  return (await db().bundleRun.findFirst({ where: { bundleId, outdated: true, run: { path } } })) !== null;
}

/**
 * Deals with the runs that the old reading of a bundle gave and the new one has not come to. Each takes over the new
 * run that stands in its place, and so keeps its id, names and reviews. One that the old reading had doubled is merged
 * with its twin. One with no successor goes, unless it has a review or its file is now `refused`.
 */
export async function adoptLeftovers(
  { id: bundleId, projectId }: { id: string; projectId: string },
  records: readonly Reread[],
  refused: readonly string[],
): Promise<void> {
  const leftover = { bundles: { some: { bundleId, outdated: true } } };
  const leftovers = await listKeyedRuns(leftover);
  if (leftovers.length === 0) return;
  const merges = await findMerges(bundleId, records);
  const paired = new Set(merges.flatMap(({ from, into }) => [from, into]));
  const unpaired = leftovers.filter(
    ({ key, source }) => !paired.has(key) && !isRefused(source.path, refused),
  );

  await transaction(async (tx) => {
    await touchProject(tx, projectId);
    await requireBundle(tx, bundleId);
    const keys = unpaired.map(({ key }) => key);
    const sole = await tx.$queryRaw<{ key: number; isReviewed: boolean }[]>`
      SELECT key, EXISTS (SELECT FROM "Review" WHERE "runKey" = key) AS "isReviewed"
      FROM "Run" JOIN "BundleRun" l ON l."runKey" = key AND l."bundleId" = ${bundleId}
      WHERE key = ANY(${keys}::int[])
        AND NOT EXISTS (SELECT FROM "BundleRun" WHERE "runKey" = key AND "bundleId" <> ${bundleId})
        AND NOT EXISTS (SELECT FROM "RunRecord" WHERE "runKey" = key AND ("isLive" OR hash <> ALL(l.hashes)))`;
    const soleKeys = new Set(sole.map(({ key }) => key));
    const shared = keys.filter((key) => !soleKeys.has(key));
    const released = leftovers
      .map(({ key }) => key)
      .filter((key) => paired.has(key))
      .concat(shared);
    await releaseRecords(tx, bundleId, released);
    await unsettle(tx, released);
    await mergeRuns(tx, await stillStored(tx, merges));
    const junk = sole.filter(({ isReviewed }) => !isReviewed).map(({ key }) => key);
    await tx.$executeRaw`DELETE FROM "Run" WHERE key = ANY(${junk}::int[])`;
    await tx.$executeRaw`DELETE FROM "BundleRun" WHERE "bundleId" = ${bundleId} AND "runKey" = ANY(${shared}::int[])`;
    await tx.bundleRun.updateMany({ where: { bundleId, outdated: true }, data: { outdated: false } });
  });
}

function isRefused(path: string, refused: readonly string[]): boolean {
  return refused.some(
    (other) => other === '.' || `${path}/`.startsWith(`${other}/`) || other.startsWith(`${path}/`),
  );
}

async function findMerges(bundleId: string, records: readonly Reread[]): Promise<Merge[]> {
  const [leftover, reached] = [true, false].map((outdated) => ({
    bundles: { some: { bundleId, outdated } },
  }));
  const paths = new Set(records.map(({ path }) => path));
  // This upload's rows may have graded another's traces.
  const rows = await listKeyedRuns({ ...reached, format: { in: OUTCOME_FORMATS } });
  const traces = await listKeyedRuns({ ...leftover, format: { notIn: OUTCOME_FORMATS } });
  const joins = pairsOf(
    rows,
    traces.filter(({ source }) => !paths.has(source.path)),
  ).map(mergeOf);
  const taken = new Set(joins.flatMap(({ from, into }) => [from, into]));
  const isFree = ({ key }: { key: number }): boolean => !taken.has(key);
  // A run that another upload's new reading has come to is that upload's.
  const unread = await listKeyedRuns({ ...leftover, readerVersion: { lt: READER_VERSION } });
  const old = unread.filter(isFree).map((run) => ({ ...run, path: unitOf(run.source.path, paths) }));
  return joins.concat(findSuccessors(old, records.filter(isFree)));
}

/** A file that was a run of its own may now be a part of its folder's. */
function unitOf(path: string, paths: ReadonlySet<string>): string {
  for (let above = path; above !== ''; above = above.slice(0, Math.max(0, above.lastIndexOf('/')))) {
    if (paths.has(above)) return above;
  }
  return path;
}
