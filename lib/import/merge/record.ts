// A record is what one file says of one attempt. Several may speak of the same attempt: its trace as it grows or in
// parts, a regrade, the row of a table. This file says which; fold.ts makes one run of them.
import { digest } from '@/lib/trace/digest';
import { alternativeId, isFurther, isSameAttempt, namesDiffer } from '@/lib/trace/identity';
import { mayBeSameName } from '@/lib/trace/marks';
import type { Naming } from '@/lib/trace/names';
import type { Run } from '@/lib/trace/run';
import { FILE_IMPORTERS } from '../formats';
import type { Pairing, RawTrace } from '../importer';

export interface RunRecord {
  run: Run;
  /** It repeats a run that Faultline exported, so it is news only where it has been edited. */
  isCopy?: boolean;
  /** What people had said of the exported run's names. */
  naming?: Naming;
  isRegrade?: boolean;
  pairing?: Pairing;
  raw?: RawTrace;
}

/** What is needed of a record to tell, without its texts, whether another speaks of the same attempt. */
export interface RecordKey {
  /** Its id, then its aliases and the ids that it is paired by. */
  ids: string[];
  isOutcome: boolean;
  isCopy: boolean;
  isRegrade: boolean;
  /** Whether it has raw spans, and so may be a part of a trace. */
  isPart: boolean;
  /** Digests of its raw spans that have no parent. */
  roots: string[];
}

const ROW_NAMES = ['suite', 'job', 'task', 'harness', 'model', 'trial', 'startedAt'] as const;

export type RowNames = Pick<Run, (typeof ROW_NAMES)[number]>;

/** Rows of one run id are one row, whichever columns their tables have, unless they name other runs. */
export function rowsDiffer(a: Partial<RowNames>, b: Partial<RowNames>): boolean {
  return ROW_NAMES.some((name) => a[name] && b[name] && !mayBeSameName(`${a[name]}`, `${b[name]}`));
}

/** A run as the records that it has so far. */
export interface Holder extends RowNames {
  id: string;
  /** Its records' ids, and any that it had before a merge. */
  knownAs: readonly string[];
  records: readonly RecordKey[];
}

export const OUTCOME_FORMATS = FILE_IMPORTERS.filter(({ grades }) => grades).map(({ format }) => format);

export const isOutcome = ({ source }: Run): boolean => OUTCOME_FORMATS.includes(source.format);

/** A run of outcomes alone, with no trace. */
export const isBare = ({ records }: Pick<Holder, 'records'>): boolean =>
  records.every((key) => key.isOutcome);

export function idsOf({ run, pairing }: RunRecord): string[] {
  return [run.id, ...run.aliases, ...(pairing ? [pairing.kind, ...pairing.offers] : [])];
}

export function keyOf(record: RunRecord): RecordKey {
  const { run, isCopy = false, isRegrade = false, raw } = record;
  // A platform, whose spans are `stated`, keeps one trace for an id, and may give it several outermost spans.
  const roots = raw?.spans.filter(
    ({ parentId, startedAt, stated }) => parentId === null && startedAt !== null && !stated,
  );
  return {
    ids: idsOf(record),
    isOutcome: isOutcome(run),
    isCopy,
    isRegrade,
    isPart: raw !== undefined,
    roots: roots?.map(({ id, startedAt }) => digest([id, startedAt])) ?? [],
  };
}

/** The ids under which the runs that a record may belong to are to be looked up. */
export function idsToFind({ run, pairing }: RunRecord, outcome?: RunRecord): string[] {
  return [
    run.id,
    ...run.aliases,
    ...(isOutcome(run) ? [] : [alternativeId(run)]),
    ...(pairing?.seeks ?? []),
    ...(outcome ? [outcome.run.id, ...(outcome.pairing?.seeks ?? [])] : []),
  ];
}

/** The job is not compared: a trace may name another than its grader did. */
function pairsWith(record: RunRecord, holder: Holder): boolean {
  const { run, pairing } = record;
  if (!pairing || holder.knownAs.includes(pairing.kind)) return false;
  return hasPartnerOf(record, holder) && !rowsDiffer({ ...run, job: null }, holder);
}

function hasPartnerOf({ pairing }: RunRecord, { knownAs }: Holder): boolean {
  return pairing?.seeks.some((id) => knownAs.includes(id)) ?? false;
}

/** Of several runs that an outcome pairs with, any will do unless a trace tells them apart, as all have its grade. */
function partnerAmong<Held extends Holder>(paired: readonly Held[]): Held | null {
  return (paired.length === 1 || paired.every(isBare) ? paired[0] : null) ?? null;
}

/** Whether the record speaks of the holder's attempt. Null where only `hasSameSteps` can tell. */
export function speaksOf(record: RunRecord, holder: Holder): boolean | null {
  const { run, pairing } = record;
  if (pairing) return holder.knownAs.includes(run.id) || pairsWith(record, holder);
  const key = keyOf(record);
  if (!key.ids.some((id) => holder.knownAs.includes(id))) return false;
  const traces = holder.records.filter((other) => !other.isOutcome);
  if (key.isOutcome) return holder.knownAs.includes(run.id) || !rowsDiffer(run, holder);
  if (traces.length === 0) return true;

  const namesakes = traces.filter(({ ids }) => ids[0] === run.id);
  if (namesakes.length === 0 && traces.some((other) => namesOneAttempt(key, other))) return true;
  if (namesakes.length === 0 && !holder.knownAs.includes(run.id)) return false;
  if (!key.isPart || !namesakes.some(({ isPart }) => isPart)) return null;
  const roots = namesakes.flatMap((other) => other.roots);
  const areRivals =
    roots.length > 0 && key.roots.length > 0 && !key.roots.some((root) => roots.includes(root));
  return !areRivals && !namesDiffer(run, holder);
}

/** Whether the run is a state of the furthest trace among the records, of those with its id if there are any. */
export function hasSameSteps(record: RunRecord, records: readonly RunRecord[]): boolean {
  const { run, isCopy } = record;
  if (records.some((other) => overlaps(record, other) || overlaps(other, record))) return true;
  if (!isCopy && records.some((other) => !other.isCopy && areOtherAgents(run, other.run))) return false;
  const traces = records.map((record) => record.run).filter((other) => !isOutcome(other));
  const namesakes = traces.filter(({ id }) => id === run.id);
  const [first, ...others] = namesakes.length > 0 ? namesakes : traces;
  const furthest = first && others.reduce((best, other) => (isFurther(other, best) ? other : best), first);
  return furthest !== undefined && isSameAttempt(furthest, run);
}

/** A part tells its steps otherwise than the whole trace does, but a copy of that has the part's spans. */
function overlaps({ raw, run }: RunRecord, copy: RunRecord): boolean {
  if (!raw || !copy.isCopy || run.id !== copy.run.id || namesDiffer(run, copy.run)) return false;
  const starts = new Map(copy.run.spans.map(({ id, startedAt }) => [id, startedAt]));
  return run.spans.some(({ id, startedAt }) => startedAt !== null && starts.get(id) === startedAt);
}

/** Two models can give one short answer. With no id and no time, only their names tell the runs apart. */
function areOtherAgents(a: Run, b: Run): boolean {
  const isNameless = ({ sourceId, startedAt }: Run): boolean => sourceId === null && startedAt === null;
  if (!isNameless(a) || !isNameless(b) || a.readerVersion !== b.readerVersion || isOutcome(b)) return false;
  return (['harness', 'model'] as const).some(
    (name) => a[name] && b[name] && !mayBeSameName(a[name], b[name]),
  );
}

/** Two jobs may offer a regrade the same name to call them by, so a shared alias counts only with a regrade. */
function namesOneAttempt(a: RecordKey, b: RecordKey): boolean {
  const shared = a.ids.filter((id) => b.ids.includes(id));
  return shared.some((id) => a.isRegrade || b.isRegrade || id === a.ids[0] || id === b.ids[0]);
}

/** The record under its alternative id. Its aliases were the other run's too. */
export function displaced(record: RunRecord): RunRecord {
  return { ...record, run: { ...record.run, id: alternativeId(record.run), aliases: [] } };
}

export type Home<Held> = { home: Held | null; absorbed: Held[] } | 'displaced';

/**
 * Where a record goes: into `home`, or else into a new run, along with the runs that it shows to be the same attempt.
 * `found` are the runs known by `idsToFind`, oldest first, and `same` those of them that the record speaks of.
 */
export function findHome<Held extends Holder>(
  { run, pairing }: RunRecord,
  outcome: RunRecord | undefined,
  found: readonly Held[],
  same: readonly Held[],
): Home<Held> {
  // Two traces that equal rows have graded are still two.
  if (isOutcome(run)) {
    const own = same.find(({ knownAs }) => knownAs.includes(run.id));
    return { home: own ?? (pairing || same.length === 1 ? partnerAmong(same) : null), absorbed: [] };
  }
  const isTaken = found.some(({ id }) => id === run.id || id === alternativeId(run));
  if (same.length === 0 && isTaken) return 'displaced';
  const home = same.find((held) => !isBare(held)) ?? same.find(({ id }) => id === run.id) ?? null;
  const rows = found.filter((held) => outcome && isBare(held) && held.knownAs.includes(outcome.run.id));
  const joined = [...same, ...rows];
  const partners = outcome ? barePartnerOf(outcome, found, joined) : [];
  return { home, absorbed: [...new Set([...joined, ...partners])].filter((held) => held !== home) };
}

/** One run at most. An outcome that has its partner among `joined`, from an earlier upload, takes no second one. */
function barePartnerOf<Held extends Holder>(
  outcome: RunRecord,
  found: readonly Held[],
  joined: readonly Held[],
): Held[] {
  if (joined.some((held) => hasPartnerOf(outcome, held))) return [];
  const partner = partnerAmong(found.filter((held) => pairsWith(outcome, held)));
  return partner && isBare(partner) ? [partner] : [];
}
