// Traces that arrive over OTLP. Their redacted spans are kept, and the table of traces is the worker's queue.
import type { RawSpan } from '@/lib/import/tracing/raw-span';
import { READER_VERSION } from '@/lib/import/version';
import { currentSettings } from '@/lib/settings/settings';
import { pool } from './connection';
import { packSpans } from './packing';

/** A trace that a worker took and did not finish, because it was stopped, is due again after this long. */
const leaseMs = (): number => (currentSettings().leaseSeconds * 1000) / 3;

/** The spans of one trace in one request. */
export interface Arrival {
  runId: string;
  spans: RawSpan[];
  /** How much of their size does not count, because it repeats what earlier calls were sent. */
  repeatedBytes: number;
  hasRoot: boolean;
  /** When to assemble the trace, if this is the first that is heard of it. */
  firstDueAt: Date;
}

export interface DueTrace {
  key: number;
  projectId: string;
  runId: string;
  hasRoot: boolean;
  lastSpanAt: Date;
  receivedBytes: number;
  /** Where the stored run of this id came from. Null where there is none yet. */
  runPath: string | null;
}

/** A trace that has been assembled, and when to look at it next. */
export interface Turn {
  trace: DueTrace;
  /** When the trace settles if nothing more comes. Null where it has settled. */
  settlesAt: Date | null;
  /** New spans do not have it assembled again before this. */
  restsUntil: Date;
}

/**
 * Stores a request's spans in one statement, so all are durable or none is. Returns the arrivals that were left out
 * because their trace would pass `maxTraceBytes`.
 */
export async function storeArrivals(
  projectId: string,
  arrivals: readonly Arrival[],
  now: Date,
  maxTraceBytes: number,
): Promise<Arrival[]> {
  const packed = arrivals.map(({ spans }) => packSpans(spans));
  // In the order of the ids, so that two requests cannot each hold a row that the other waits for.
  const { rows } = await pool().query<{ runId: string }>(
    `WITH arrival AS (
       SELECT * FROM unnest($4::text[], $5::boolean[], $6::timestamptz[], $7::float8[], $8::bytea[])
         AS a ("runId", "hasRoot", "dueAt", size, bytes)
     ), trace AS (
       INSERT INTO "LiveTrace" AS t ("projectId", "runId", "hasRoot", "lastSpanAt", "dueAt", "restsUntil", "receivedBytes")
       SELECT $1, "runId", "hasRoot", $2, "dueAt", $2, size FROM arrival ORDER BY "runId"
       ON CONFLICT ("projectId", "runId") DO UPDATE SET
         "hasRoot" = t."hasRoot" OR excluded."hasRoot",
         "lastSpanAt" = $2,
         "dueAt" = CASE WHEN t."receivedBytes" > t."assembledBytes" THEN t."dueAt" ELSE greatest($2, t."restsUntil") END,
         "receivedBytes" = t."receivedBytes" + excluded."receivedBytes"
       WHERE t."receivedBytes" + excluded."receivedBytes" <= $3
       RETURNING key, "runId"
     ), batch AS (
       INSERT INTO "LiveBatch" ("traceKey", bytes) SELECT key, bytes FROM trace JOIN arrival USING ("runId")
     )
     SELECT "runId" FROM trace`,
    [
      projectId,
      now,
      maxTraceBytes,
      arrivals.map(({ runId }) => runId),
      arrivals.map(({ hasRoot }) => hasRoot),
      arrivals.map(({ firstDueAt }) => firstDueAt),
      packed.map(({ size }, at) => size - (arrivals[at]?.repeatedBytes ?? 0)),
      packed.map(({ bytes }) => bytes),
    ],
  );
  const stored = new Set(rows.map(({ runId }) => runId));
  return arrivals.filter(({ runId }) => !stored.has(runId));
}

/** The size of the spans that no run shows yet. */
export async function backlogBytes(): Promise<number> {
  const { rows } = await pool().query<{ bytes: number | null }>(
    `SELECT sum("receivedBytes" - "assembledBytes") AS bytes FROM "LiveTrace" WHERE "dueAt" IS NOT NULL`,
  );
  return rows[0]?.bytes ?? 0;
}

/** The size of a project's spans that the worker is late with. No trace counts for more than `mostOfOne`. */
export async function overdueBytes(projectId: string, now: Date, mostOfOne: number): Promise<number> {
  const { rows } = await pool().query<{ bytes: number | null }>(
    `SELECT sum(least("receivedBytes" - "assembledBytes", $3)) AS bytes FROM "LiveTrace"
     WHERE "projectId" = $1 AND "dueAt" <= $2`,
    [projectId, now, mostOfOne],
  );
  return rows[0]?.bytes ?? 0;
}

/** Takes the traces that have been due longest, from each project in turn, so that none waits behind another's. */
export async function takeDueTraces(now: Date, count: number): Promise<DueTrace[]> {
  const { rows } = await pool().query<DueTrace>(
    `WITH next AS (
       SELECT key FROM "Project" p, LATERAL
         (SELECT key, "dueAt" FROM "LiveTrace" WHERE "projectId" = p.id AND "dueAt" <= $1 ORDER BY "dueAt" LIMIT $2) own
       ORDER BY row_number() OVER (PARTITION BY p.id ORDER BY "dueAt"), "dueAt" LIMIT $2
     ), due AS (
       SELECT key FROM "LiveTrace" WHERE key = ANY(ARRAY(SELECT key FROM next)) AND "dueAt" <= $1
       FOR NO KEY UPDATE SKIP LOCKED
     )
     UPDATE "LiveTrace" t SET "dueAt" = $3 FROM due WHERE t.key = due.key
     RETURNING t.key, "projectId", "runId", "hasRoot", "lastSpanAt", "receivedBytes",
       (SELECT path FROM "Run" WHERE "Run"."projectId" = t."projectId" AND id = t."runId") AS "runPath"`,
    [now, count, new Date(now.getTime() + leaseMs())],
  );
  return rows;
}

/** Makes the traces due that an older version of the readers assembled. */
export async function requestOutdatedTraces(): Promise<void> {
  await pool().query(
    `UPDATE "LiveTrace" t SET "dueAt" = now() FROM "Run" r
     WHERE r."projectId" = t."projectId" AND r.id = t."runId" AND r."readerVersion" < $1 AND t."dueAt" IS NULL`,
    [READER_VERSION],
  );
}

/** Records how much of each trace its run now shows. One that got more spans in the meantime is due again. */
export async function markAssembled(turns: readonly Turn[]): Promise<void> {
  // The rows are locked in the order in which storeArrivals locks them.
  await pool().query(
    `WITH locked AS (SELECT key FROM "LiveTrace" WHERE key = ANY($1::int[]) ORDER BY "runId" FOR NO KEY UPDATE)
     UPDATE "LiveTrace" t SET "assembledBytes" = turn.seen, "restsUntil" = turn.rests,
       "dueAt" = CASE WHEN t."receivedBytes" > turn.seen THEN turn.rests ELSE turn.settles END
     FROM unnest($1::int[], $2::float8[], $3::timestamptz[], $4::timestamptz[]) AS turn (key, seen, settles, rests)
     JOIN locked USING (key) WHERE t.key = turn.key`,
    [
      turns.map(({ trace }) => trace.key),
      turns.map(({ trace }) => trace.receivedBytes),
      turns.map(({ settlesAt }) => settlesAt),
      turns.map(({ restsUntil }) => restsUntil),
    ],
  );
}
