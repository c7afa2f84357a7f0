// The names that people give to stored runs. A run's row shows them by the rule of lib/trace/names.ts.
import type { SelectedRuns } from '@/lib/review/selection';
import { NAME_FIELDS, type NameField, type Naming } from '@/lib/trace/names';
import { db, transaction, type Transaction } from './connection';
import { Prisma } from './generated/client';
import { touchProject } from './projects';
import { enqueue } from './queue';
import { listWithLostAttempts } from './retries';
import { NAME_LENGTH } from './run-content';
import { requireSelection } from './run-selection';

/** Null takes a correction back. */
export type NameChanges = Partial<Record<NameField, string | null>>;

/** So many runs show this name, and would show `uncorrected` without their corrections. */
export interface NameCount {
  field: NameField;
  name: string | null;
  uncorrected: string | null;
  runs: number;
}

/** Corrects the runs and their lost attempts, and has their project diagnosed again. Returns how many there were. */
export function correctNames(projectId: string, runs: SelectedRuns, changes: NameChanges): Promise<number> {
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    await requireSelection(projectId, runs, tx);
    const keys = (await listWithLostAttempts(projectId, runs, tx)).map(({ key }) => key);
    await tx.$executeRaw`
      UPDATE "Run" SET corrections = jsonb_strip_nulls(corrections || ${JSON.stringify(changes)}::jsonb)
      WHERE key = ANY(${keys}::int[])`;
    await showNames(tx, keys);
    await enqueue(tx, 'diagnose', { projectId });
    return keys.length;
  });
}

/** The names of the runs that `correctNames` would change, commonest first. */
export async function countNames(projectId: string, runs: SelectedRuns): Promise<NameCount[]> {
  await requireSelection(projectId, runs);
  const keys = (await listWithLostAttempts(projectId, runs)).map(({ key }) => key);
  return db().$queryRaw<NameCount[]>`
    SELECT field, coalesce(corrections ->> field, "sourceNames" ->> field, labels ->> field) AS name,
      coalesce("sourceNames" ->> field, labels ->> field) AS uncorrected, count(*)::int AS runs
    FROM "Run", unnest(${[...NAME_FIELDS]}::text[]) AS field WHERE key = ANY(${keys}::int[])
    GROUP BY 1, 2, 3 ORDER BY runs DESC, 1, 2, 3`;
}

export async function writeNamings(tx: Transaction, namings: (Naming & { key: number })[]): Promise<void> {
  if (namings.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Run" r SET labels = n.labels, corrections = n.corrections
    FROM jsonb_to_recordset(${JSON.stringify(namings)}::jsonb) AS n (key int, labels jsonb, corrections jsonb)
    WHERE r.key = n.key`;
  await showNames(
    tx,
    namings.map(({ key }) => key),
  );
}

/** Each label that the upload gave makes way for the latest other upload's, if there is one. */
export async function withdrawLabels(tx: Transaction, bundleId: string): Promise<void> {
  for (const field of NAME_FIELDS) {
    const rows = await tx.$queryRaw<{ key: number }[]>`
      UPDATE "Run" r SET labels = jsonb_strip_nulls(r.labels || jsonb_build_object(${field}::text, (
        SELECT b.labels ->> ${field}::text FROM "BundleRun" o JOIN "Bundle" b ON b.id = o."bundleId"
        WHERE o."runKey" = r.key AND b.id <> ${bundleId} AND b.labels ->> ${field}::text IS NOT NULL
        ORDER BY b.sequence DESC LIMIT 1)))
      FROM "BundleRun" l JOIN "Bundle" own ON own.id = l."bundleId"
      WHERE own.id = ${bundleId} AND l."runKey" = r.key AND r.labels -> ${field}::text = own.labels -> ${field}::text
      RETURNING r.key`;
    await showNames(
      tx,
      rows.map(({ key }) => key),
    );
  }
}

const SHOWN = Prisma.raw(
  NAME_FIELDS.map(
    (field) =>
      `left(coalesce(corrections ->> '${field}', "sourceNames" ->> '${field}', labels ->> '${field}'), ${NAME_LENGTH})`,
  ).join(', '),
);
const COLUMNS = Prisma.raw(NAME_FIELDS.join(', '));

/** A run whose names change needs a new profile, since the grid goes by them. */
async function showNames(tx: Transaction, keys: number[]): Promise<void> {
  await tx.$executeRaw`
    WITH renamed AS (
      UPDATE "Run" SET (${COLUMNS}) = (${SHOWN})
      WHERE key = ANY(${keys}::int[]) AND (${COLUMNS}) IS DISTINCT FROM (${SHOWN}) RETURNING key)
    UPDATE "Diagnosis" SET profile = NULL FROM renamed WHERE "runKey" = key`;
}
