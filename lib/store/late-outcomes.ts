// Joins outcomes and traces that came in different uploads, in either order. Within one upload the importer does it.
import { OUTCOME_FORMATS } from '@/lib/import/merge/record';
import { distinctive, matchOutcomes, type MatchKey } from '@/lib/import/outcomes/match';
import type { Outcome, RunLabels } from '@/lib/trace/run';
import { db } from './connection';
import { Prisma } from './generated/client';
import { mergeStoredRuns, type Merge } from './run-merge';
import type { StoredGrading } from './suite-gradings';

export interface KeyedRun extends MatchKey {
  key: number;
  job: string | null;
  startedAt: Date | null;
  labels: RunLabels;
}

/** A table gives a start to the second or the minute. */
const SAME_START_MS = 60_000;

const BARE = { format: { in: OUTCOME_FORMATS } };
const TRACED = { format: { notIn: OUTCOME_FORMATS } };
const WITH_NO_ROW = { records: { none: { isOutcome: true } } };

/** By their source's grade, whatever their suite's choice of score makes of it. */
const UNGRADED = {
  OR: [
    { grading: { equals: Prisma.DbNull }, outcome: 'unknown' },
    { grading: { path: ['source', 'outcome'], equals: 'unknown' } },
  ],
} satisfies Prisma.RunWhereInput;
const GRADED = {
  OR: [
    { grading: { equals: Prisma.DbNull }, outcome: { not: 'unknown' } },
    { grading: { path: ['source', 'outcome'], not: 'unknown' } },
  ],
} satisfies Prisma.RunWhereInput;

/** Puts each outcome with the trace that it is about. The runs are left unsettled. */
export async function joinStoredOutcomes(projectId: string, bundleId: string): Promise<void> {
  const outcomes = { projectId, ...BARE, ...GRADED };
  if (!(await db().run.findFirst({ where: { projectId, ...TRACED }, select: { key: true } }))) return;
  const rows = await listKeyedRuns({ projectId, ...BARE });
  if (rows.length === 0) return;

  const merges = await bySourceId(projectId, rows);
  const free = (runs: readonly KeyedRun[]): KeyedRun[] => {
    const taken = new Set(merges.flatMap(({ from, into }) => [from, into]));
    return runs.filter(({ key }) => !taken.has(key));
  };
  const ungraded = { projectId, ...TRACED, ...UNGRADED };
  // A row that waits for its grade, or has a figure with no pass mark, is not about a trace that has had its row.
  for (const [some, where] of [
    [rows.filter(({ outcome }) => outcome !== 'unknown'), ungraded],
    [rows.filter(({ outcome }) => outcome === 'unknown'), { ...ungraded, ...WITH_NO_ROW }],
  ] as const) {
    const runs = some.length > 0 ? await listKeyedRuns(where) : [];
    for (const pair of pairsOf(free(some), free(runs))) merges.push(mergeOf(pair));
  }

  const inBundle = { bundles: { some: { bundleId } } };
  const graded = { projectId, ...TRACED, ...GRADED, ...WITH_NO_ROW };
  for (const [ownRows, ownRuns] of [
    [inBundle, {}],
    [{}, inBundle],
  ]) {
    const tables = await listTables({ ...outcomes, ...ownRows });
    const runs = tables.length > 0 ? await listKeyedRuns({ ...graded, ...ownRuns }) : [];
    for (const table of runs.length > 0 ? tables : []) {
      const pairs = pairsOf(free(table), free(runs));
      if (isAbout(table, pairs)) for (const pair of pairs) merges.push(mergeOf(pair));
    }
  }
  await mergeStoredRuns(projectId, merges);
}

/** Puts with live traces the rows that came before them and name them by their ids. The runs are left unsettled. */
export async function joinLiveOutcomes(projectId: string, sourceIds: string[]): Promise<void> {
  const rows = await listKeyedRuns({ projectId, ...BARE, sourceId: { in: sourceIds } });
  if (rows.length > 0) await mergeStoredRuns(projectId, await bySourceId(projectId, rows));
}

/** A row that names a trace by its id is about that trace, whatever grade it has so far. */
async function bySourceId(projectId: string, rows: readonly KeyedRun[]): Promise<Merge[]> {
  const ids = rows.flatMap(({ sourceId }) => distinctive(sourceId) ?? []);
  const traces = await db().$queryRaw<{ sourceId: string; key: number }[]>`
    SELECT "sourceId", min(key) AS key FROM "Run"
    WHERE "projectId" = ${projectId} AND "sourceId" = ANY(${ids}::text[]) AND format <> ALL(${OUTCOME_FORMATS}::text[])
    GROUP BY "sourceId" HAVING count(*) = 1`;
  const keys = new Map<string | null, number>(traces.map(({ sourceId, key }) => [sourceId, key]));
  return rows.flatMap(({ key, sourceId }) => {
    const into = keys.get(sourceId);
    return into === undefined ? [] : [{ from: key, into }];
  });
}

type Pair = readonly [row: KeyedRun, run: KeyedRun];

/** A row also fits a run whose upload was given the row's names, though the run shows its source's. */
export function pairsOf(rows: readonly KeyedRun[], runs: readonly KeyedRun[]): Pair[] {
  const pairs = pairsByNames(rows, runs);
  const paired = new Set(pairs.flat());
  const labelled = runs.filter((run) => !paired.has(run) && Object.keys(run.labels).length > 0);
  if (labelled.length === 0) return pairs;
  const left = rows.filter((row) => !paired.has(row));
  return pairs.concat(
    pairsByNames(
      left,
      labelled.map((run) => ({ ...run, ...run.labels })),
    ),
  );
}

function pairsByNames(rows: readonly KeyedRun[], runs: readonly KeyedRun[]): Pair[] {
  return [...matchOutcomes(rows, runs).outcomeOf].flatMap(([runAt, rowAt]) => {
    const [row, run] = [rows[rowAt], runs[runAt]];
    return row && run ? [[row, run] as const] : [];
  });
}

export const mergeOf = ([row, run]: Pair): Merge => ({ from: row.key, into: run.key });

/**
 * A table is about runs that have a grade already only if most of its rows fit them, and it says the same of them all.
 * Else it is another round. One row agrees by chance half the time, so it must name the model too.
 */
function isAbout(table: readonly KeyedRun[], pairs: readonly Pair[]): boolean {
  const isTelling = pairs.length > 1 || pairs.some(([row, run]) => row.model !== null && run.model !== null);
  return pairs.length * 2 > table.length && isTelling && pairs.every(agree);
}

function agree([row, run]: Pair): boolean {
  const apart = row.startedAt && run.startedAt ? Math.abs(+row.startedAt - +run.startedAt) : 0;
  return (
    row.outcome === run.outcome && apart <= SAME_START_MS && (!row.job || !run.job || row.job === run.job)
  );
}

/** The rows, by the file that first brought them. */
async function listTables(where: Prisma.RunWhereInput): Promise<KeyedRun[][]> {
  const links = await db().bundleRun.findMany({
    where: { run: where, added: true },
    select: { runKey: true, bundleId: true },
  });
  const bundleOf = new Map(links.map(({ runKey, bundleId }) => [runKey, bundleId]));
  const tables = new Map<string, KeyedRun[]>();
  for (const row of await listKeyedRuns(where)) {
    const file = `${bundleOf.get(row.key)} ${row.source.path}`;
    const rows = tables.get(file) ?? [];
    rows.push(row);
    tables.set(file, rows);
  }
  return [...tables.values()];
}

export async function listKeyedRuns(where: Prisma.RunWhereInput): Promise<KeyedRun[]> {
  const names = {
    sourceId: true,
    suite: true,
    job: true,
    task: true,
    harness: true,
    model: true,
    trial: true,
  };
  const select = {
    ...names,
    key: true,
    outcome: true,
    score: true,
    path: true,
    startedAt: true,
    slot: true,
    slotAt: true,
    grading: true,
    labels: true,
  };
  const rows = await db().run.findMany({ where, select, orderBy: { key: 'asc' } });
  return rows.map(({ path, slot, slotAt, grading, ...row }) => ({
    ...row,
    outcome: row.outcome as Outcome,
    labels: row.labels as RunLabels,
    ...(grading as StoredGrading | null)?.source,
    source: { path },
    slot: slot === null ? null : { key: slot, at: slotAt ?? 0 },
  }));
}
