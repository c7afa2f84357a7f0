// Which outcome belongs to which run. A wrong grade makes a wrong verdict, so a doubtful pair is not joined.
import { group, sort } from 'd3-array';
import { findRetries } from '@/lib/trace/retries';
import type { Run, Slot } from '@/lib/trace/run';

/** What matching needs to know of an outcome or of a run. A `Run` is one. */
export type MatchKey = Pick<
  Run,
  'sourceId' | 'suite' | 'task' | 'harness' | 'model' | 'trial' | 'outcome' | 'score'
> & {
  source: { path: string };
  /** The same for copies of one run, which are no rivals for its outcome. */
  fingerprint?: string;
  /** An outcome is about the retry, not about the attempts that it replaced. */
  slot: Slot | null;
};

export interface Matching {
  /** For a run's position, its outcome's. A run that came graded keeps its grade, and only uses the outcome up. */
  outcomeOf: Map<number, number>;
  /** Positions of the runs that fit outcomes which disagree, or that outnumber the outcomes that they fit. */
  ambiguous: Set<number>;
}

const TELLING_FIELDS = ['harness', 'model', 'trial', 'suite'] as const;
const TRIAL = TELLING_FIELDS.indexOf('trial');

/**
 * An outcome fits a run that has its source id; or else its task, with no harness, model, trial or suite that says
 * otherwise. Of several that fit, a run takes those that agree with it on most, then those in the nearest folder.
 */
export function matchOutcomes(outcomes: readonly MatchKey[], runs: readonly MatchKey[]): Matching {
  const matching: Matching = { outcomeOf: new Map(), ambiguous: new Set() };
  const rows = outcomes.map(comparable);
  const byTask = group(
    rows.filter(({ task }) => task !== null),
    ({ task }) => task,
    ({ telling }) => telling[TRIAL],
  );
  const bySourceId = group(
    rows.filter(({ sourceId }) => sourceId !== null),
    ({ sourceId }) => sourceId,
  );
  /** A task may have thousands of rows, so those of other trials are not looked at. */
  const ofTask = (task: string | null, trial: string | null | undefined): Comparable[] => {
    const trials = byTask.get(task);
    const lists = trial ? [trials?.get(trial), trials?.get(null)] : [...(trials?.values() ?? [])];
    return sort(
      lists.flatMap((list) => list ?? []),
      ({ position }) => position,
    );
  };
  const claims = new Map<string, { fitting: Comparable[]; claimants: (Comparable & { fit: number })[] }>();

  const lost = findRetries(runs);
  for (const run of runs.flatMap((key, position) => (lost.has(key) ? [] : comparable(key, position)))) {
    const named =
      bySourceId.get(distinctive(run.sourceId)) ??
      new Set([
        ...taskNamesOf(run).flatMap((name) => ofTask(name, run.telling[TRIAL])),
        ...[run.sourceId, run.task ? null : run.stem].flatMap((name) => bySourceId.get(name) ?? []),
      ]);
    const { fitting, fit } = bestFits(run, named);
    if (fitting.length === 0) continue;
    const key = fitting.map(({ position }) => position).join();
    const claim = claims.get(key) ?? { fitting, claimants: [] };
    claim.claimants.push({ ...run, fit });
    claims.set(key, claim);
  }

  const taken = new Set<number>();
  for (const { fitting, claimants } of [...claims.values()].sort(
    (a, b) => a.fitting.length - b.fitting.length,
  )) {
    const free = fitting.filter(({ position }) => !taken.has(position));
    const bestFit = claimants.reduce((best, { fit }) => Math.max(best, fit), 0);
    const rivals =
      countRuns(claimants) > free.length ? claimants.filter(({ fit }) => fit === bestFit) : claimants;
    const isCertain = countRuns(rivals) <= free.length && free.every(({ grade }) => grade === free[0]?.grade);
    // Where the table was copied too, each copy of a run uses up a row.
    const given = rivals.length > free.length ? new Map<Comparable['identity'], Comparable>() : null;
    for (const run of rivals) {
      const row = given?.get(run.identity) ?? (isCertain || run.isGraded ? free.pop() : undefined);
      if (row) {
        matching.outcomeOf.set(run.position, row.position);
        taken.add(row.position);
        given?.set(run.identity, row);
      } else if (!run.isGraded) matching.ambiguous.add(run.position);
    }
  }
  return matching;
}

const countRuns = (runs: readonly Comparable[]): number => new Set(runs.map(({ identity }) => identity)).size;

interface Comparable {
  position: number;
  identity: string | number;
  sourceId: string | null;
  /** A table may have ids of its own making. One in the form of a run's id, but not that id, names another run. */
  idShape: string | null;
  task: string | null;
  trial: string | null;
  /** Its file's name without the extension, which a table may call a run by that names no task. */
  stem: string | null;
  telling: (string | null)[];
  folders: string[];
  grade: string;
  isGraded: boolean;
}

function comparable(key: MatchKey, position: number): Comparable {
  const folders = key.source.path.split('/');
  const stem = folders.pop()?.replace(/(?:\.traj)?\.\w+$/, '') ?? null;
  return {
    position,
    identity: key.fingerprint ?? position,
    sourceId: fold(key.sourceId),
    idShape: shapeOf(distinctive(fold(key.sourceId))),
    task: fold(key.task),
    trial: fold(key.trial),
    stem: fold(stem),
    // Tables and traces differ on whether a model's name starts with its provider's.
    telling: TELLING_FIELDS.map(
      (field) => fold(key[field]?.split('/').at(-1))?.replace(/[\s_]/g, '-') ?? null,
    ),
    folders,
    grade: `${key.outcome} ${key.score}`,
    isGraded: key.outcome !== 'unknown',
  };
}

const fold = (text: string | null | undefined): string | null => text?.trim().toLowerCase() || null;

/** A plain number may be no more than a row's position in its table. */
export const distinctive = (id: string | null): string | null =>
  id !== null && /^\d{1,9}$/.test(id) ? null : id;

/** The same for run-7 and run-12, for two UUIDs, and for two hashes of one length. */
const shapeOf = (id: string | null): string | null =>
  id && id.replace(/[\da-f]{4,}|\d+|\b[a-z]\b/g, ({ length }) => (length < 8 ? '#' : '#'.repeat(length)));

/** What a table's column of tasks, or its bare `id`, may call a run. A message list keeps its own `id` as its trial. */
function taskNamesOf({ task, sourceId, trial, stem }: Comparable): (string | null)[] {
  return task ? [task, distinctive(sourceId)] : [sourceId ?? trial, stem];
}

function bestFits(run: Comparable, rows: Iterable<Comparable>): { fitting: Comparable[]; fit: number } {
  let best = { fitting: [] as Comparable[], fit: 0 };
  for (const row of rows) {
    const fit = fitOf(row, run);
    if (fit > best.fit) best = { fitting: [row], fit };
    else if (fit > 0 && fit === best.fit) best.fitting.push(row);
  }
  return best;
}

/** 0 where the outcome is not the run's. Any agreeing field outweighs any nearness of folders. */
function fitOf(row: Comparable, run: Comparable): number {
  if (distinctive(row.sourceId) !== null && row.sourceId === run.sourceId) return Infinity;
  const isOtherTask = row.task !== null && run.task !== null && !taskNamesOf(run).includes(row.task);
  if (isOtherTask || (run.idShape !== null && row.idShape === run.idShape)) return 0;
  let agreeing = row.sourceId !== null && row.sourceId === run.sourceId ? 2 : 1;
  for (const [field, value] of row.telling.entries()) {
    if (value === null || run.telling[field] === null) continue;
    if (value !== run.telling[field]) return 0;
    agreeing++;
  }
  let shared = 0;
  while (shared < row.folders.length && row.folders[shared] === run.folders[shared]) shared++;
  return agreeing + shared / (shared + 1);
}
