// Which rows are the same row. One with a run id or a start time is the same row in any table, so a later table
// corrects it. Any other is known only by its table, since another night's table may hold an equal row.
import { rollup } from 'd3-array';
import { digest } from '@/lib/trace/digest';
import { mayBeSameName } from '@/lib/trace/marks';
import { contentId } from '@/lib/trace/identity';
import type { RunLabels } from '@/lib/trace/run';
import type { RunDraft } from '../importer';
import type { RunRecord } from '../merge/record';
import type { PlacedDraft } from './join';
import { distinctive } from './match';

/** The rows of one file that have no ids. */
export interface Table {
  path: string;
  /** Each row's id within the table, and a digest of its other cells, which is empty while it waits for its grade. */
  rows: [id: string, figures: string][];
}

export interface KnownTable extends Table {
  /** Shared by the states of a table that grows. */
  id: string;
  /** The names that its upload was given. */
  labels: RunLabels;
}

/** With a table, the run's id is only its id within that table, until `inTable` has been applied. */
export interface PendingRecord extends RunRecord {
  table?: Table;
  /** Only of a report, which keeps its own id: the id within the table of the row whose place it takes. */
  standsFor?: string;
}

export interface Placing<Known> {
  id: string;
  /** An earlier table that this one may correct, or repeat. */
  rival: Known | null;
}

/** A date with no time of day does not tell a morning's run from the afternoon's. */
const DAY_MS = 86_400_000;

/**
 * Gives each outcome of a file its id. Equal rows are repeated trials, so each is numbered. A row is also known by
 * its run id alone, as a correction may have other columns.
 */
export function identifyRows(path: string, outcomes: readonly PlacedDraft[]): PlacedDraft[] {
  const table: Table = { path, rows: [] };
  const counts = new Map<string, number>();
  const rowsOfId = rollup(
    outcomes,
    ({ length }) => length,
    ({ draft }) => draft.sourceId,
  );
  return outcomes.map((outcome) => {
    const { draft } = outcome;
    if (draft.id) return outcome;
    const { sourceId = null, suite, job, task, harness, model, trial, startedAt = null } = draft;
    const name = JSON.stringify([sourceId, suite, job, task, harness, model, trial, startedAt]);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const runId = distinctive(sourceId);
    const hasId = runId !== null || (startedAt !== null && startedAt % DAY_MS !== 0);
    const report = hasId ? null : reportIn(draft);
    const id = digest([name, count, report]);
    if (runId !== null && rowsOfId.get(runId) === 1)
      return { ...outcome, draft: { ...draft, id, aliases: [digest(['row', runId])] } };
    if (hasId || report) return { ...outcome, draft: { ...draft, id } };
    const figures = digest([draft.outcome, draft.score, draft.tokens, draft.costUsd, draft.otherCells]);
    const waits = draft.outcome === 'unknown' && (draft.score ?? null) === null;
    table.rows.push([id, waits ? '' : figures.slice(0, 8)]);
    return { ...outcome, draft: { ...draft, id }, table };
  });
}

/** An outcome that comes with the grader's own output is known by that. */
function reportIn(draft: RunDraft): unknown[] | null {
  return draft.spans?.length ? [contentId(draft), draft.artifacts?.map(({ text }) => text)] : null;
}

export function rowId(tableId: string, idInTable: string): string {
  return digest([tableId, idInTable]);
}

export function inTable({ standsFor, ...record }: Omit<PendingRecord, 'table'>, tableId: string): RunRecord {
  const { run, pairing } = record;
  const id = rowId(tableId, standsFor ?? run.id);
  if (!standsFor || !pairing) return { ...record, run: { ...run, id } };
  return { ...record, pairing: { ...pairing, offers: [...pairing.offers, id], seeks: [id] } };
}

/** A file's name, less what a browser or a file manager adds to a second copy. */
export function tableName(path: string): string {
  return (path.split('/').at(-1) ?? '').replace(/(?: ?\(\d+\)| (?:- )?copy(?: \d+)?)(?=\.\w+$)/i, '');
}

/** The same for a table under any name, and as it grows. */
export function openingOf({ rows }: Table): string {
  return digest(rows[0] ?? null);
}

/** A runner may write a table of one name for each of thousands of tasks, so only the latest are compared. */
export const TABLES_COMPARED = 25;

/**
 * Whether the table is a known one, perhaps grown, or a new one. `known` is oldest first, and must hold the latest
 * `TABLES_COMPARED` that have this table's path, as many of its name, and as many with its opening.
 */
export function placeTable<Known extends KnownTable>(
  table: Table,
  labels: RunLabels,
  known: readonly Known[],
): Placing<Known> {
  const namesakes = known.filter(({ path }) => mayBeSameName(tableName(path), tableName(table.path)));
  const again = namesakes.find((other) => isInOnePlace(other, table) && areEqual(other, table));
  if (again) return { id: again.id, rival: null };

  const near = namesakes.filter((other) => !labelsDiffer(other.labels, labels));
  const largest = new Map(near.toSorted((a, b) => sizeOf(a) - sizeOf(b)).map((one) => [one.id, one]));
  const kin = [...largest.values()].filter(
    (other) => sizeOf(other) !== sizeOf(table) && (holds(other, table) || holds(table, other)),
  );
  const grown = kin.findLast((other) => isInOnePlace(other, table)) ?? kin.at(-1);
  if (grown) return { id: grown.id, rival: null };

  const ids = new Set(table.rows.map(([id]) => id));
  const rival =
    near.findLast(({ rows }) => rows.some(([id]) => ids.has(id))) ??
    known.findLast((other) => !labelsDiffer(other.labels, labels) && repeats(table, other));
  // The id owes nothing to the file's name, unless an equal table has taken it.
  const id = digest(table.rows);
  const isTaken = known.some((other) => other.id === id || areEqual(other, table));
  return { id: isTaken ? digest([id, table.path]) : id, rival: rival ?? null };
}

export function rivalNotice(earlierPath: string, isRepeat: boolean): string {
  return isRepeat
    ? `It repeats the rows of ${earlierPath}. They have no run ids, so they count as another round.`
    : `It may correct the earlier ${earlierPath}, or be another round. Its rows have no run ids, so both are kept.`;
}

export const repeats = (table: Table, earlier: Table): boolean =>
  openingOf(table) === openingOf(earlier) && holds(table, earlier);

const areEqual = (a: Table, b: Table): boolean => sizeOf(a) === sizeOf(b) && holds(a, b);

/** A table grows by a row, or by a grade. */
const sizeOf = ({ rows }: Table): number => rows.length + rows.filter(([, figures]) => figures).length;

function holds(whole: Table, part: Table): boolean {
  const figures = new Map(whole.rows);
  return part.rows.every(([id, own]) => (own ? figures.get(id) === own : figures.has(id)));
}

/** One path may have more folders above it, but monday/results.csv is not tuesday/results.csv. */
function isInOnePlace(a: Table, b: Table): boolean {
  const [first = [], second = []] = [a, b].map(({ path }) => path.split('/').slice(0, -1).reverse());
  return first.every((folder, depth) => mayBeSameName(folder, second[depth] ?? folder));
}

function labelsDiffer(a: RunLabels, b: RunLabels): boolean {
  return (['suite', 'harness', 'model'] as const).some(
    (field) => a[field] && b[field] && a[field] !== b[field],
  );
}
