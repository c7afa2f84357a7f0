import { randomUUID } from 'node:crypto';
import { tableName } from '@/lib/import/outcomes/tables';
import { READER_VERSION } from '@/lib/import/version';
import { redactedFileName } from '@/lib/settings/redaction';
import { currentSettings } from '@/lib/settings/settings';
import { digest } from '@/lib/trace/digest';
import { readBlob, writeBlob } from './blobs/blobs';
import { discardNow, planDiscard, UNREAD } from './blobs/discard';
import type { Upload } from './bundles';
import { db, transaction, type Transaction } from './connection';
import type { Bundle as StoredBundle } from './generated/client';
import { outageOf } from './outage';
import { touchProject } from './projects';
import { enqueue } from './queue';
import { outdateLinks } from './reread';

const LONGEST_UPLOAD_SECONDS = 86_400;

/**
 * Stores the bytes and queues their ingest. The same upload again is the same bundle (`repeated`), and is read
 * again only where it had failed, or an older version read it.
 */
export async function receiveBundle(
  upload: Upload,
  bytes: AsyncIterable<Uint8Array>,
): Promise<{ id: string; repeated: boolean }> {
  const id = randomUUID();
  // In case this process ends between the blob and its row.
  await planDiscard(db(), id, LONGEST_UPLOAD_SECONDS);
  const blob = { id, ...(await writeBlob(id, bytes)) };
  const named = { ...upload, name: redactedFileName(upload.name) };
  const { earlier, repeated } = await transaction((tx) => register(tx, named, blob)).catch(
    async (error: unknown) => {
      // Where the connection broke, the row may yet be committed.
      if (!outageOf(error)) await discardNow(id);
      throw error;
    },
  );
  if (!earlier) return { id, repeated };
  const [stays, goes] = repeated ? [earlier.id, id] : [id, earlier.id];
  if (repeated && currentSettings().keepUploads && !earlier.kept) await keepAs(stays, goes);
  await discardNow(goes);
  return { id: stays, repeated };
}

async function register(
  tx: Transaction,
  upload: Upload,
  { id, size, sha256 }: { id: string; size: number; sha256: string },
): Promise<{ earlier: StoredBundle | null; repeated: boolean }> {
  const { projectId, labels } = upload;
  await touchProject(tx, projectId);
  const { fingerprint, found } = await findEarlier(tx, upload, [
    sha256,
    labels.suite,
    labels.harness,
    labels.model,
  ]);
  if (found && found.stage !== 'failed' && found.readerVersion >= READER_VERSION) {
    // Retention counts from the last time that it came.
    await tx.bundle.update({ where: { id: found.id }, data: { createdAt: new Date() } });
    return { earlier: found, repeated: true };
  }
  // The earlier bundle may have brought runs, so the new one takes its row over.
  const fresh = {
    id,
    name: upload.name,
    kept: currentSettings().keepUploads || found?.kept === true,
    stage: 'queued' as const,
    progress: 0,
    problems: [],
    notices: [],
    readerVersion: READER_VERSION,
    createdAt: new Date(),
  };
  if (found) await tx.bundle.update({ where: { id: found.id }, data: fresh });
  else await tx.bundle.create({ data: { ...upload, ...fresh, size, fingerprint } });
  if (found) await outdateLinks(tx, id);
  await enqueue(tx, 'ingest', { bundleId: id });
  if (found) await planDiscard(tx, found.id);
  return { earlier: found, repeated: false };
}

/** Gives a bundle whose bytes were discarded those that have come again. */
async function keepAs(bundleId: string, blobId: string): Promise<void> {
  const bytes = await readBlob(blobId);
  if (!bytes) return;
  await db().bundle.updateMany({ where: { id: bundleId }, data: { kept: true } });
  await writeBlob(bundleId, bytes);
  // It may have been deleted meanwhile.
  await discardNow(bundleId);
}

/** Two rounds can give equal tables, so where the upload is a table, or may yet prove one, its name counts too. */
async function findEarlier(
  tx: Transaction,
  { projectId, name }: Upload,
  content: unknown[],
): Promise<{ fingerprint: string; found: StoredBundle | null }> {
  const find = (fingerprint: string): Promise<StoredBundle | null> =>
    tx.bundle.findUnique({ where: { projectId_fingerprint: { projectId, fingerprint } } });
  const [plain, named] = [digest(content), digest([...content, tableName(name)])];
  const namesake = await find(named);
  if (namesake) return { fingerprint: named, found: namesake };
  const found = await find(plain);
  if (!found || tableName(found.name) === tableName(name)) return { fingerprint: plain, found };
  const isTable = (await tx.outcomeTable.count({ where: { bundleId: found.id, path: found.name } })) > 0;
  return isTable || UNREAD.includes(found.stage)
    ? { fingerprint: named, found: null }
    : { fingerprint: plain, found };
}
