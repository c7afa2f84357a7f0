// Which analyses outlive a change to their run's content. The database deletes all that are not kept here.
import { requote } from '@/lib/analysis/requote';
import { digest } from '@/lib/trace/digest';
import { traceDigest } from '@/lib/trace/trace-digest';
import type { Transaction } from './connection';
import { pack, unpack } from './packing';
import { loadImportedRun } from './run-load';
import { joinRun } from './run-parts';

/**
 * Call it before the run is given these parts. What an investigator said stays where the trace is the same, as when
 * only a score has come, and where newer readers have read the same files. Rules search the run again.
 */
export async function keepAnalyses(
  tx: Transaction,
  runKey: number,
  { contentHash, parts }: { contentHash: string; parts: Uint8Array[] },
): Promise<void> {
  const rows = await tx.analysis.findMany({ where: { runKey, kind: { not: 'rule' } } });
  if (rows.length === 0) return;
  const [before, after] = [await loadImportedRun(runKey, tx), joinRun(parts)];
  const isSame =
    before && (before.readerVersion < after.readerVersion || traceDigest(before) === traceDigest(after));
  if (!isSame) return;
  for (const { kind, name, body: packed } of rows) {
    const body = requote(unpack(packed), after);
    const where = { runKey, kind, name };
    if (body)
      await tx.analysis.updateMany({ where, data: { contentHash, digest: digest(body), body: pack(body) } });
  }
}
