// An upload or a project may be deleted while a job is at work on it.
import { db, type Transaction } from './connection';

export async function isRemoved(
  { bundleId, projectId }: { bundleId?: string; projectId?: string },
  tx: Transaction = db(),
): Promise<boolean> {
  if (bundleId) return (await tx.bundle.count({ where: { id: bundleId } })) === 0;
  return projectId !== undefined && (await tx.project.count({ where: { id: projectId } })) === 0;
}

/** Call it in the project's turn, before writing rows that refer to the upload. */
export async function requireBundle(tx: Transaction, bundleId: string): Promise<void> {
  if (await isRemoved({ bundleId }, tx)) throw new Error('The upload has been deleted.');
}
