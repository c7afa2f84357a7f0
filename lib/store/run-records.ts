// The records of stored runs, and which uploads hold them. Whatever changes a run's records marks it as unsettled,
// and run-settle.ts then makes the run from them again.
import { randomUUID } from 'node:crypto';
import { sort } from 'd3-array';
import type { Scrubber } from '@/lib/import/finish/scrub';
import { keyOf, type Holder, type RunRecord } from '@/lib/import/merge/record';
import { redactRawSpans } from '@/lib/import/tracing/redact-raw';
import type { Naming } from '@/lib/trace/names';
import type { RunLabels } from '@/lib/trace/run';
import { db, type Transaction } from './connection';
import type { Prisma } from './generated/client';
import { loadLiveSpans } from './live-batches';
import { pack, packSpans, unpack, unpackSpans } from './packing';
import { hashContent } from './run-content';
import { loadImportedRun } from './run-load';
import { joinRun } from './run-parts';

/** Keeps the JSON of one piece far below the limit on a string's length. */
const RAW_SPANS_PER_PIECE = 200;

export type RecordRow = Omit<Prisma.RunRecordCreateManyInput, 'runKey'>;

export interface StoredHolder extends Holder, Naming {
  key: number;
  contentHash: string;
  unsettled: string | null;
  path: string;
  sourceNames: RunLabels;
  records: (Holder['records'][number] & { hash: string; isLive: boolean })[];
  bundles: { bundleId: string; outdated: boolean; hashes: string[] }[];
}

/**
 * The runs that are known by any of the ids, oldest first. Their keys are listed first: with no statistics of a new
 * project, the planner would look up every id again for each of its runs.
 */
export async function findHolders(
  tx: Transaction,
  projectId: string,
  ids: string[],
): Promise<StoredHolder[]> {
  return tx.$queryRaw<StoredHolder[]>`
    SELECT key, id, "knownAs", "contentHash", unsettled, path, labels, corrections, "sourceNames",
      suite, job, task, harness, model, trial,
      round(extract(epoch FROM "startedAt") * 1000)::float8 AS "startedAt",
      (SELECT coalesce(json_agg(c ORDER BY hash), '[]') FROM
        (SELECT hash, ids, "isOutcome", "isRegrade", "isPart", roots, "isCopy", "isLive" FROM "RunRecord" WHERE "runKey" = r.key) c) AS records,
      (SELECT coalesce(json_agg(l ORDER BY "bundleId"), '[]') FROM
        (SELECT "bundleId", outdated, hashes FROM "BundleRun" WHERE "runKey" = r.key) l) AS bundles
    FROM "Run" r
    WHERE key = ANY(ARRAY(SELECT key FROM unnest(${ids}::text[]) AS wanted, LATERAL
      (SELECT key FROM "Run" WHERE "knownAs" @> ARRAY[wanted] OFFSET 0) known)) AND "projectId" = ${projectId}
    ORDER BY key`;
}

export function hashOf({ run, isCopy }: RunRecord): string {
  return `${isCopy ? 'copy ' : ''}${hashContent(run)}`;
}

/** All of a record's row but its parts. */
export function rowOf(record: RunRecord, hash: string, isLive: boolean, scrub: Scrubber): RecordRow {
  const raw = [];
  if (record.raw && !isLive) {
    const spans = redactRawSpans(record.raw.spans, scrub);
    raw.push(pack(record.raw.warnings.map(scrub.text)));
    for (let start = 0; start < spans.length; start += RAW_SPANS_PER_PIECE)
      raw.push(packSpans(spans.slice(start, start + RAW_SPANS_PER_PIECE)).bytes);
  }
  return { ...keyOf(record), hash, isLive, parts: [], raw };
}

/** Call it before a run's records change: a record that the run's own parts held gets a copy of them. */
export async function unsettle(tx: Transaction, keys: number[]): Promise<void> {
  if (keys.length === 0) return;
  await tx.$executeRaw`
    UPDATE "RunRecord" c SET parts = ARRAY(SELECT bytes FROM "RunPart" WHERE "runKey" = c."runKey" ORDER BY part)
    WHERE "runKey" = ANY(${keys}::int[]) AND cardinality(parts) = 0`;
  await tx.$executeRaw`UPDATE "Run" SET unsettled = ${randomUUID()} WHERE key = ANY(${keys}::int[])`;
}

/** Lets go of what the bundle holds of these runs. Gives the records that nothing else held, which are deleted. */
export async function releaseRecords(
  tx: Transaction,
  bundleId: string,
  keys: number[],
): Promise<{ runKey: number; ids: string[]; isOutcome: boolean }[]> {
  if (keys.length === 0) return [];
  const gone = await tx.$queryRaw<{ runKey: number; ids: string[]; isOutcome: boolean }[]>`
    DELETE FROM "RunRecord" c USING "BundleRun" l
    WHERE l."bundleId" = ${bundleId} AND l."runKey" = ANY(${keys}::int[])
      AND c."runKey" = l."runKey" AND c.hash = ANY(l.hashes) AND NOT c."isLive"
      AND NOT EXISTS (SELECT FROM "BundleRun" o
        WHERE o."runKey" = c."runKey" AND o."bundleId" <> ${bundleId} AND c.hash = ANY(o.hashes))
    RETURNING c."runKey", c.ids, c."isOutcome"`;
  await tx.$executeRaw`
    UPDATE "BundleRun" SET hashes = '{}', outdated = false
    WHERE "bundleId" = ${bundleId} AND "runKey" = ANY(${keys}::int[])`;
  return gone;
}

export interface Link {
  runKey: number;
  folder: string;
  added: boolean;
  hashes: string[];
}

export async function linkRuns(tx: Transaction, bundleId: string, links: readonly Link[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "BundleRun" AS l ("bundleId", "runKey", folder, added, hashes)
    SELECT ${bundleId}, "runKey", folder, added, hashes
    FROM jsonb_populate_recordset(NULL::"BundleRun", ${JSON.stringify(links)}::jsonb)
    ON CONFLICT ("bundleId", "runKey") DO UPDATE
    SET hashes = l.hashes || ARRAY(SELECT hash FROM unnest(excluded.hashes) hash WHERE hash <> ALL(l.hashes))`;
}

/** In the order of the latest upload that holds each. Those that none holds, as a live trace's, come first. */
export async function loadRecords(projectId: string, runKey: number): Promise<RunRecord[]> {
  const links = await db().bundleRun.findMany({
    where: { runKey },
    orderBy: { bundle: { sequence: 'asc' } },
  });
  const order = links.flatMap(({ hashes }) => hashes);
  const rows = await db().runRecord.findMany({ where: { runKey }, orderBy: { hash: 'asc' } });
  rows.sort((a, b) => order.lastIndexOf(a.hash) - order.lastIndexOf(b.hash));
  const hasParts = rows.filter(({ isPart }) => isPart).length > 1;
  const records: RunRecord[] = [];
  for (const { parts, raw, isCopy, isLive } of rows) {
    const run = parts.length > 0 ? joinRun(parts) : await loadImportedRun(runKey);
    if (!run) continue;
    const [warnings, ...pieces] = raw;
    const spans = !hasParts
      ? []
      : isLive
        ? await loadLiveSpans(projectId, run.id)
        : pieces.flatMap(unpackSpans);
    const trace = spans.length > 0 && {
      spans,
      warnings: warnings ? unpack<string[]>(warnings) : run.warnings,
    };
    records.push({ run, isCopy, ...(trace && { raw: trace }) });
  }
  const unheld = rows.filter(({ hash }) => !order.includes(hash)).length;
  if (unheld < 2) return records;
  // Retention has removed their uploads, so only the run's history still tells which grade came last.
  const run = await loadImportedRun(runKey);
  const grades = run ? [...run.earlierGrades, run] : [];
  const placeOf = ({ run: { outcome, score } }: RunRecord): number =>
    grades.findLastIndex((grade) => grade.outcome === outcome && grade.score === score);
  return [...sort(records.slice(0, unheld), placeOf), ...records.slice(unheld)];
}
