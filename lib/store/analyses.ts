// The analyses of runs. One counts while its run has the content, and for most kinds the outcome, that it was made of.
import { rollup } from 'd3-array';
import { KINDS, labelOf, opinionNamed, type Analysis, type Opinion } from '@/lib/analysis/analysis';
import { isBundled, type Carried } from '@/lib/analysis/carried';
import { digest } from '@/lib/trace/digest';
import type { Outcome } from '@/lib/trace/run';
import { db, type Transaction } from './connection';
import { Prisma } from './generated/client';
import { pack, storableJson, unpack } from './packing';

/** A run as it stood when it was read. */
export interface RunVersion {
  key: number;
  id: string;
  contentHash: string;
  outcome: string;
}

export interface AnalysedRun {
  version: Omit<RunVersion, 'id'>;
  analysis: Analysis;
}

/** The analyses that count, as `a`, each with its run, as `r`. */
const COUNTING = Prisma.sql`"Analysis" a JOIN "Run" r
  ON r.key = a."runKey" AND r."contentHash" = a."contentHash" AND r.outcome = coalesce(a.outcome, r.outcome)`;

/** The kinds that a diagnosis depends on, but for `rule`, which follows from the project's rules. */
const OPINION_KINDS = Object.entries(KINDS).flatMap(([kind, { diagnoses }]) =>
  diagnoses && kind !== 'rule' ? kind : [],
);

export function findRunVersion(
  projectId: string,
  id: string,
  tx: Transaction = db(),
): Promise<RunVersion | null> {
  return tx.run.findUnique({
    where: { projectId_id: { projectId, id } },
    select: { key: true, id: true, contentHash: true, outcome: true },
  });
}

/** By run key, those that count, oldest first. */
export async function listAnalyses(
  keys: readonly number[],
  tx: Transaction = db(),
): Promise<Map<number, Analysis[]>> {
  if (keys.length === 0) return new Map();
  const rows = await tx.$queryRaw<(Omit<Analysis, 'body'> & { key: number; body: Uint8Array })[]>`
    SELECT r.key, a.kind, a.name, a.version, a.author, a.body FROM ${COUNTING}
    WHERE a."runKey" = ANY(${keys}::int[]) ORDER BY a.sequence`;
  return rollup(
    rows,
    (own) => own.map(({ key, body, ...head }) => ({ ...head, body: unpack(body) }) as Analysis),
    ({ key }) => key,
  );
}

export async function findAnalyses(runKey: number, tx: Transaction = db()): Promise<Analysis[]> {
  return (await listAnalyses([runKey], tx)).get(runKey) ?? [];
}

/** Those that go into an export. */
export async function listCarried(projectId: string, id: string): Promise<Carried[]> {
  const version = await findRunVersion(projectId, id);
  if (!version) return [];
  const analyses = (await findAnalyses(version.key)).filter(isBundled);
  return analyses.map((analysis) => ({ ...analysis, outcome: version.outcome as Outcome }));
}

export async function findOpinion(runKey: number, investigator: string): Promise<Opinion | null> {
  return opinionNamed(await findAnalyses(runKey), investigator);
}

/** By run key, a text that changes with the run's opinions, their order and its group. A run with none is left out. */
export async function listOpinionDigests(
  projectId: string,
  { tx = db(), keys }: { tx?: Transaction; keys?: readonly number[] } = {},
): Promise<Map<number, string>> {
  const among = keys ? Prisma.sql`AND a."runKey" = ANY(${keys}::int[])` : Prisma.empty;
  const rows = await tx.$queryRaw<{ key: number; digest: string }[]>`
    SELECT r.key, md5(string_agg(a.digest || a.author, ' ' ORDER BY a.sequence)) AS digest FROM ${COUNTING}
    WHERE r."projectId" = ${projectId} AND a.kind = ANY(${OPINION_KINDS}::text[]) ${among} GROUP BY r.key`;
  return new Map(rows.map((row) => [row.key, row.digest]));
}

/** The runs that were put into the group with this signature, whether or not it applies to them at present. */
export function listGroupMembers(projectId: string, signature: string): Promise<RunVersion[]> {
  return db().run.findMany({
    where: { projectId, analyses: { some: { kind: 'group', label: signature } } },
    select: { key: true, id: true, contentHash: true, outcome: true },
  });
}

/** Each takes the place of any of its run, kind and name. One whose run has gone or has other content is left out. */
export async function writeAnalyses(tx: Transaction, analysed: readonly AnalysedRun[]): Promise<void> {
  if (analysed.length === 0) return;
  // Most rules match in few runs, so most bodies are the same.
  const packed = new Map<string, string>();
  const rows = analysed.map(({ version: { key, contentHash, outcome }, analysis }, place) => {
    const { body, ...head } = analysis;
    const hash = digest(body);
    if (!packed.has(hash)) packed.set(hash, Buffer.from(pack(body)).toString('base64'));
    const heeded = KINDS[analysis.kind].heedsOutcome ? outcome : null;
    return {
      ...head,
      place,
      key,
      contentHash,
      outcome: heeded,
      label: labelOf(analysis),
      hash,
      body: packed.get(hash),
    };
  });
  await tx.$executeRaw`
    INSERT INTO "Analysis" ("runKey", kind, name, version, author, "contentHash", outcome, label, digest, body)
    SELECT r.key, a.kind, a.name, a.version, a.author, a."contentHash", a.outcome, a.label, a.hash, decode(a.body, 'base64')
    FROM json_to_recordset(${storableJson(rows)}::json) AS a (place int, key int, kind text, name text, version text,
      author text, "contentHash" text, outcome text, label text, hash text, body text)
    JOIN "Run" r ON r.key = a.key AND r."contentHash" = a."contentHash" ORDER BY a.place
    ON CONFLICT ("runKey", kind, name) DO UPDATE SET (sequence, version, author, "contentHash", outcome, label, digest, body) =
      (excluded.sequence, excluded.version, excluded.author, excluded."contentHash", excluded.outcome, excluded.label,
        excluded.digest, excluded.body)`;
}

/** No run has this outcome, so an analysis that is given it never counts. */
export const DISCARDED = 'discarded';

/** It empties the row but leaves it, or the next reading of its bundle would bring it back. False where there was none. */
export async function discardAnalysis(
  tx: Transaction,
  runKey: number,
  { kind, name }: Pick<Analysis<'opinion' | 'group'>, 'kind' | 'name'>,
): Promise<boolean> {
  const { count } = await tx.analysis.updateMany({
    where: { runKey, kind, name, outcome: { not: DISCARDED } },
    data: { outcome: DISCARDED, label: null, digest: digest({}), body: pack({}) },
  });
  return count > 0;
}

/** For when the last rule has gone. After any other change they are replaced as their runs are diagnosed again. */
export async function dropRuleAnalyses(tx: Transaction, projectId: string): Promise<void> {
  await tx.analysis.deleteMany({ where: { kind: 'rule', run: { projectId } } });
}
