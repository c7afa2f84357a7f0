// The tables of outcomes that a project has had, by which one that has grown is told from another round's.
import {
  openingOf,
  placeTable,
  repeats,
  rivalNotice,
  rowId,
  tableName,
  TABLES_COMPARED,
  type Table,
} from '@/lib/import/outcomes/tables';
import { isBare, OUTCOME_FORMATS } from '@/lib/import/merge/record';
import { digest } from '@/lib/trace/digest';
import type { RunLabels } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { audit, type Actor } from './audit';
import { db, transaction } from './connection';
import { Prisma } from './generated/client';
import { pack, unpack } from './packing';
import { lockProject, touchProject } from './projects';
import { enqueue } from './queue';
import { requireBundle } from './removed';
import { mergeRuns, type Merge } from './run-merge';
import { findHolders } from './run-records';
import { settleRuns } from './run-settle';

export interface ReplaceOffer {
  /** The table, in this upload. */
  path: string;
  /** The upload that holds the earlier table. */
  earlierId: string;
  message: string;
}

interface TableHolder {
  id: string;
  projectId: string;
  labels: RunLabels;
}

/** The id that the table's rows are known under, and those of them that a later table has done away with. */
export function registerTable(bundle: TableHolder, table: Table): Promise<{ id: string; dropped: string[] }> {
  const { id: bundleId, projectId, labels } = bundle;
  const [name, opening, rows] = [digest(tableName(table.path)), openingOf(table), pack(table.rows)];
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    await requireBundle(tx, bundleId);
    const own = await tx.outcomeTable.findFirst({ where: { bundleId, path: table.path } });
    if (own) return tx.outcomeTable.update({ where: { key: own.key }, data: { opening, rows } });

    const latest = (alike: Prisma.Sql): Prisma.Sql => Prisma.sql`(
      SELECT key FROM "OutcomeTable" t JOIN "Bundle" b ON b.id = "bundleId"
      WHERE "projectId" = ${projectId} AND ${alike} ORDER BY key DESC LIMIT ${TABLES_COMPARED})`;
    const keys = await tx.$queryRaw<{ key: number }[]>`
      ${latest(Prisma.sql`t.name = ${name} AND path = ${table.path}`)}
      UNION ${latest(Prisma.sql`t.name = ${name}`)} UNION ${latest(Prisma.sql`opening = ${opening}`)}`;
    const stored = await tx.outcomeTable.findMany({
      where: { key: { in: keys.map(({ key }) => key) } },
      include: { bundle: { select: { labels: true } } },
      orderBy: { key: 'asc' },
    });
    const known = stored.map((row) => ({
      ...row,
      rows: unpack<Table['rows']>(row.rows),
      labels: row.bundle.labels as RunLabels,
    }));
    const { id, rival } = placeTable(table, labels, known);
    const dropped = known.find((other) => other.id === id)?.dropped;
    const doubt = rival && { rivalKey: rival.key, repeats: repeats(table, rival) };
    return tx.outcomeTable.create({
      data: { bundleId, path: table.path, id, name, opening, rows, dropped, ...doubt },
    });
  });
}

/**
 * A table whose rows have all found their traces in the upload is about those, and so corrects no other. Nor does one
 * whose reports are all of attempts that were there.
 */
export async function dropIdleOffers(bundleId: string): Promise<void> {
  await db().$executeRaw`
    UPDATE "OutcomeTable" t SET "rivalKey" = NULL WHERE "bundleId" = ${bundleId} AND "rivalKey" IS NOT NULL
      AND NOT EXISTS (SELECT FROM "BundleRun" l JOIN "Run" r ON r.key = l."runKey"
        WHERE l."bundleId" = t."bundleId" AND r.format = ANY(${OUTCOME_FORMATS}::text[])
          AND (r.path = t.path OR (l.added AND r."spanCount" > 0)))`;
}

/** By the id of the upload. */
export async function listOffers(bundleIds: string[]): Promise<Map<string, ReplaceOffer[]>> {
  const rows = await db().$queryRaw<
    { bundleId: string; path: string; repeats: boolean; earlierId: string; earlierPath: string }[]
  >`
    SELECT t."bundleId", t.path, t.repeats, e."bundleId" AS "earlierId", e.path AS "earlierPath"
    FROM "OutcomeTable" t JOIN "OutcomeTable" e ON e.key = t."rivalKey"
    WHERE t."bundleId" = ANY(${bundleIds}::text[]) ORDER BY t.key`;
  const offers = new Map<string, ReplaceOffer[]>();
  for (const { bundleId, path, earlierId, ...row } of rows) {
    const offer = { path, earlierId, message: rivalNotice(row.earlierPath, row.repeats) };
    offers.set(bundleId, [...(offers.get(bundleId) ?? []), offer]);
  }
  return offers;
}

export interface Replaced {
  /** Rows that both tables have, and that are now one run each. */
  merged: number;
  /** Rows that only the earlier table had. One with a review, a trace or a report stays. */
  removed: number;
}

/** Makes the upload's table a correction of the earlier one. Null where that is not on offer. */
export async function replaceTable(
  { id: bundleId, projectId }: Omit<TableHolder, 'labels'>,
  path: string,
  actor: Actor,
): Promise<Replaced | null> {
  const replaced = await transaction(async (tx) => {
    await touchProject(tx, projectId);
    const table = await tx.outcomeTable.findFirst({ where: { bundleId, path, rivalKey: { not: null } } });
    const earlier = table?.rivalKey && (await tx.outcomeTable.findUnique({ where: { key: table.rivalKey } }));
    if (!table || !earlier) return null;

    const own = new Set(unpack<Table['rows']>(table.rows).map(([id]) => id));
    const rows = unpack<Table['rows']>(earlier.rows).map(([id]) => id);
    const ids = rows.flatMap((id) => [rowId(earlier.id, id), rowId(table.id, id)]);
    const holders = await findHolders(tx, projectId, ids);
    const holderOf = new Map(holders.flatMap((holder) => holder.knownAs.map((id) => [id, holder] as const)));
    const merges: Merge[] = [];
    const extra = new Map<number, string>();
    for (const id of rows) {
      const [old, fresh] = [holderOf.get(rowId(earlier.id, id)), holderOf.get(rowId(table.id, id))];
      if (old && !own.has(id) && isBare(old)) extra.set(old.key, id);
      if (!old || !fresh || old === fresh) continue;
      if (isBare(fresh)) merges.push({ from: fresh.key, into: old.key });
      else if (isBare(old)) merges.push({ from: old.key, into: fresh.key });
    }
    await mergeRuns(tx, merges);
    const gone = await tx.$queryRaw<{ key: number }[]>`
      DELETE FROM "Run" r WHERE key = ANY(${[...extra.keys()]}::int[]) AND "spanCount" = 0
        AND NOT EXISTS (SELECT FROM "Review" WHERE "runKey" = r.key) RETURNING key`;
    const dropped = earlier.dropped.concat(gone.flatMap(({ key }) => extra.get(key) ?? []));
    await tx.outcomeTable.updateMany({ where: { id: earlier.id, bundle: { projectId } }, data: { dropped } });
    await tx.outcomeTable.update({ where: { key: table.key }, data: { rivalKey: null } });
    const detail = `${path} replaced the earlier ${earlier.path}: ${plural(merges.length, 'run')} merged, ${gone.length} removed.`;
    await audit(tx, { projectId, actor }, 'deletion.table', detail);
    await enqueue(tx, 'diagnose', { projectId });
    return { merged: merges.length, removed: gone.length };
  });
  await settleRuns(projectId);
  return replaced;
}
