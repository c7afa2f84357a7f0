// What a deleted upload takes from the runs that stay: the traces, grades and names that only it brought.
import type { Transaction } from './connection';
import { withdrawLabels } from './run-names';
import { releaseRecords, unsettle } from './run-records';

/** Those runs are left unsettled. */
export async function withdrawBundle(tx: Transaction, bundleId: string): Promise<void> {
  const links = await tx.bundleRun.findMany({ where: { bundleId }, select: { runKey: true } });
  const keys = links.map(({ runKey }) => runKey);
  // With one record there is no other grade that could count instead.
  const mixed = await tx.$queryRaw<{ runKey: number }[]>`
    SELECT "runKey" FROM "RunRecord" WHERE "runKey" = ANY(${keys}::int[]) GROUP BY "runKey" HAVING count(*) > 1`;
  const gone = await releaseRecords(tx, bundleId, keys);
  await withdrawLabels(tx, bundleId);
  await unsettle(
    tx,
    mixed.map(({ runKey }) => runKey),
  );

  await tx.$executeRaw`
    UPDATE "Run" r SET "knownAs" = ARRAY(
      SELECT r.id UNION SELECT unnest(ids) FROM "RunRecord" WHERE "runKey" = r.key
      UNION (SELECT unnest(r."knownAs") EXCEPT SELECT unnest(g.ids)))
    FROM (SELECT "runKey", array_agg(id) AS ids
      FROM jsonb_to_recordset(${JSON.stringify(gone)}::jsonb) AS c ("runKey" int, ids text[]), unnest(c.ids) id
      GROUP BY "runKey") g
    WHERE r.key = g."runKey"`;
  await withdrawQuotes(
    tx,
    gone.flatMap(({ runKey, isOutcome }) => (isOutcome ? [] : [runKey])),
  );
}

/** Analyses and a judge's replies quote the trace. So do the attributions that were reviewed, which keep all but their chain. */
async function withdrawQuotes(tx: Transaction, keys: number[]): Promise<void> {
  await tx.$executeRaw`DELETE FROM "Analysis" WHERE "runKey" = ANY(${keys}::int[])`;
  await tx.$executeRaw`DELETE FROM "JudgeReply" WHERE "runKey" = ANY(${keys}::int[])`;
  await tx.$executeRaw`
    UPDATE "Attribution" a SET body = jsonb_set(body, '{chain}', '[]') WHERE "runKey" = ANY(${keys}::int[])
      AND NOT EXISTS (SELECT FROM "RunRecord" WHERE "runKey" = a."runKey" AND NOT "isOutcome")`;
}
