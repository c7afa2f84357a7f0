// The stored spans of live traces: one batch for each request that brought some.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { History } from '@/lib/import/tracing/history';
import type { RawSpan } from '@/lib/import/tracing/raw-span';
import { db, pool } from './connection';
import type { DueTrace } from './live-traces';
import { packSpans, unpackSpans } from './packing';

/** Keeps each query short: on embedded Postgres, requests wait for it. */
const BYTES_PER_QUERY = 4 * 2 ** 20;

/** A trace of this size is loaded with one copy of each message. */
const LONG_TRACE_BYTES = 2 ** 20;

/** The batches of these traces, in the order in which they came. */
async function* readBatches(
  keys: readonly number[],
): AsyncGenerator<{ id: string; traceKey: number; spans: RawSpan[] }> {
  const { rows: pages } = await pool().query<{ ids: string[] }>(
    `SELECT array_agg(id) AS ids FROM (
       SELECT id, sum(octet_length(bytes)) OVER (ORDER BY id) / $2 AS page FROM "LiveBatch" WHERE "traceKey" = ANY($1::int[])
     ) b GROUP BY page ORDER BY page`,
    [keys, BYTES_PER_QUERY],
  );
  for (const { ids } of pages) {
    const { rows } = await pool().query<{ id: string; traceKey: number; bytes: Buffer }>(
      `SELECT id, "traceKey", bytes FROM "LiveBatch" WHERE id = ANY($1::bigint[]) ORDER BY id`,
      [ids],
    );
    for (const { bytes, ...batch } of rows) yield { ...batch, spans: unpackSpans(bytes) };
  }
}

/** Replaces each batch of these traces with what `change` makes of it. */
export async function rewriteBatches(
  keys: readonly number[],
  change: (spans: RawSpan[], traceKey: number) => RawSpan[],
): Promise<void> {
  for await (const { id, traceKey, spans } of readBatches(keys)) {
    const changed = change(spans, traceKey);
    if (changed === spans) await nextTurn();
    else
      await pool().query(`UPDATE "LiveBatch" SET bytes = $2 WHERE id = $1 AND bytes <> $2`, [
        id,
        packSpans(changed).bytes,
      ]);
  }
}

export function findTraces(
  projectId: string,
  runId: string,
): Promise<Pick<DueTrace, 'key' | 'receivedBytes'>[]> {
  return db().liveTrace.findMany({ where: { projectId, runId }, select: { key: true, receivedBytes: true } });
}

/** Each trace's spans, by its key. */
export async function loadSpans(
  traces: readonly Pick<DueTrace, 'key' | 'receivedBytes'>[],
): Promise<Map<number, RawSpan[]>> {
  const loaded = new Map<number, RawSpan[]>(traces.map(({ key }) => [key, []]));
  const long = traces.filter(({ receivedBytes }) => receivedBytes >= LONG_TRACE_BYTES);
  const histories = new Map(long.map(({ key }) => [key, new History()]));
  for await (const { traceKey, spans } of readBatches([...loaded.keys()])) {
    for (const span of spans) loaded.get(traceKey)?.push(histories.get(traceKey)?.share(span) ?? span);
    // Batches that compress well are many to a page, and the thread has leases to renew.
    if (histories.has(traceKey)) await nextTurn();
  }
  return loaded;
}

export async function loadLiveSpans(projectId: string, runId: string): Promise<RawSpan[]> {
  return [...(await loadSpans(await findTraces(projectId, runId))).values()].flat();
}
