// A blob and its row cannot be removed in one transaction, so a job that commits with the row's change sees to the blob.
import { db, type Transaction } from '../connection';
import type { BundleStage } from '../generated/client';
import { enqueue } from '../queue';
import { removeBlob } from './blobs';

export const UNREAD: BundleStage[] = ['queued', 'reading'];

export function planDiscard(tx: Transaction, blobId: string, afterSeconds = 0): Promise<void> {
  return enqueue(tx, 'discard', { blobId }, afterSeconds);
}

/** Spares the caller's user the wait for the planned job, which still follows. */
export function discardNow(blobId: string): Promise<void> {
  return discardBlob(blobId).catch(() => undefined);
}

/** Removes the blob, unless its upload keeps it or has yet to be read. */
export async function discardBlob(blobId: string): Promise<void> {
  const bundle = await db().bundle.findUnique({ where: { id: blobId }, select: { stage: true, kept: true } });
  if (bundle && (bundle.kept !== false || UNREAD.includes(bundle.stage))) return;
  await removeBlob(blobId);
}
