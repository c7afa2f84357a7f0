// Makes one stored run of two that have turned out to be one attempt. No review is lost.
import { db, transaction, type Transaction } from './connection';
import { touchProject } from './projects';
import { unsettle } from './run-records';

export interface Merge {
  /** The key of the run that goes. */
  from: number;
  /** The key of the run that stays, with its id. */
  into: number;
}

const MERGES_PER_TRANSACTION = 500;

/** The id of the run that now stands for this one. */
export async function currentId(projectId: string, id: string): Promise<string> {
  const runs = await db().run.findMany({ where: { projectId, knownAs: { has: id } }, select: { id: true } });
  return runs.length === 1 ? (runs[0]?.id ?? id) : id;
}

/** As `mergeRuns`, for any number, and leaving out the pairs of which one has gone meanwhile. */
export async function mergeStoredRuns(projectId: string, merges: readonly Merge[]): Promise<void> {
  for (let start = 0; start < merges.length; start += MERGES_PER_TRANSACTION) {
    const some = merges.slice(start, start + MERGES_PER_TRANSACTION);
    await transaction(async (tx) => {
      await touchProject(tx, projectId);
      await mergeRuns(tx, await stillStored(tx, some));
    });
  }
}

/** The pairs of which neither run has been deleted. */
export async function stillStored(tx: Transaction, merges: readonly Merge[]): Promise<Merge[]> {
  const keys = merges.flatMap(({ from, into }) => [from, into]);
  const rows = await tx.$queryRaw<{ key: number }[]>`SELECT key FROM "Run" WHERE key = ANY(${keys}::int[])`;
  const present = new Set(rows.map(({ key }) => key));
  return merges.filter(({ from, into }) => present.has(from) && present.has(into));
}

/** The runs that stay are left unsettled. None of them may also be one that goes. */
export async function mergeRuns(tx: Transaction, merges: readonly Merge[]): Promise<void> {
  // A statement can add to a row only once, so a run takes in one other at a time.
  const now = new Map(merges.toReversed().map((merge) => [merge.into, merge]));
  if (now.size === 0) return;
  const into = [...now.keys()];
  const from = [...now.values()].map((merge) => merge.from);
  await unsettle(tx, [...into, ...from]);
  for (const statement of STATEMENTS) {
    await tx.$executeRawUnsafe(
      `WITH pair AS (SELECT * FROM unnest($1::int[], $2::int[]) AS p (old, new)) ${statement}`,
      from,
      into,
    );
  }
  await mergeRuns(
    tx,
    merges.filter((merge) => now.get(merge.into) !== merge),
  );
}

/** Moves the rows that the run which stays does not have. */
const move = (table: string, ...identity: string[]): string => `
  UPDATE "${table}" t SET "runKey" = new FROM pair WHERE t."runKey" = old
    AND NOT EXISTS (SELECT FROM "${table}" o WHERE o."runKey" = new AND ${identity.map((column) => `o."${column}" = t."${column}"`).join(' AND ')})`;

const STATEMENTS = [
  `UPDATE "BundleRun" l SET added = l.added OR o.added, outdated = l.outdated AND o.outdated,
     hashes = l.hashes || ARRAY(SELECT hash FROM unnest(o.hashes) hash WHERE hash <> ALL(l.hashes))
   FROM pair JOIN "BundleRun" o ON o."runKey" = old WHERE l."runKey" = new AND l."bundleId" = o."bundleId"`,
  `UPDATE "BundleRun" l SET added = false FROM pair WHERE l."runKey" = old`,
  move('BundleRun', 'bundleId'),
  move('RunRecord', 'hash'),
  // Of a member's review and an imported copy of it, the member's stays.
  `DELETE FROM "Review" t USING pair, "Review" o
   WHERE t."runKey" = new AND o."runKey" = old AND o.id = t.id AND o."importDepth" < t."importDepth"`,
  move('Review', 'id'),
  `UPDATE "Acceptance" SET "runKey" = new FROM pair
   WHERE "runKey" = old AND NOT EXISTS (SELECT FROM "Acceptance" o WHERE o."runKey" = new)`,
  move('Attribution', 'id'),
  move('Analysis', 'kind', 'name'),
  move('JudgeReply', 'key'),
  move('QueueItem', 'queueKey'),
  move('QuestionRun', 'questionId'),
  // An empty hash has the run written and diagnosed again, with the names and the reviews that it has gained.
  `UPDATE "Run" r SET "contentHash" = '', example = r.example AND o.example,
     "knownAs" = ARRAY(SELECT DISTINCT unnest(r."knownAs" || o."knownAs")),
     labels = o.labels || r.labels, corrections = o.corrections || r.corrections
   FROM pair JOIN "Run" o ON o.key = old WHERE r.key = new`,
  `DELETE FROM "Run" USING pair WHERE key = old`,
];
