// Which run of a new reading stands in the place of which run of the old, where their ids do not say.
import { group } from 'd3-array';
import type { Run } from '@/lib/trace/run';
import type { Merge } from './run-merge';

/** A stored run, by its key. */
interface Read extends Pick<Run, 'sourceId' | 'task' | 'harness' | 'model' | 'trial' | 'outcome'> {
  key: number;
  path: string;
}

/** A record of the new reading, with the key of the run that it went into. */
export interface Reread extends Read {
  /** Whether that run was made for it. */
  isNew: boolean;
}

/** What two readings of one attempt have in common. Null where this one does not say. */
type Likeness = (run: Read) => unknown[] | null;

const inAll: Likeness = (run) => [
  run.path,
  run.sourceId,
  run.task,
  run.harness,
  run.model,
  run.trial,
  run.outcome,
];
const inNames: Likeness = ({ path, task, trial }) => [path, task, trial];
const inSourceId: Likeness = ({ sourceId }) => (sourceId === null ? null : [sourceId]);
const inPath: Likeness = ({ path }) => [path];

/** Old runs and new ones that are alike are paired in the order in which they were read. */
export function findSuccessors(leftovers: readonly Read[], records: readonly Reread[]): Merge[] {
  const merges: Merge[] = [];
  const waiting = new Set(leftovers);
  /** For each new run that has been taken over, the key that it goes on under. */
  const heirs = new Map<number, number>();
  for (const likeness of [inAll, inNames, inSourceId, inPath]) {
    const alike = alikeIn(likeness, records.filter(({ isNew }) => isNew).reverse());
    for (const run of waiting) {
      const candidates = alike(run);
      let fresh = candidates.pop();
      while (fresh && heirs.has(fresh.key)) fresh = candidates.pop();
      if (!fresh) continue;
      heirs.set(fresh.key, run.key);
      merges.push({ from: fresh.key, into: run.key });
      waiting.delete(run);
    }
  }
  // What is left over now was doubled, if a run is like it in all, or just one is like it at all.
  for (const likeness of [inAll, inNames, inSourceId, inPath]) {
    const alike = alikeIn(likeness, records);
    for (const run of waiting) {
      const twins = alike(run);
      const key = (likeness === inAll ? twins.shift() : twins[0])?.key;
      if (key === undefined || (likeness !== inAll && twins.some((twin) => twin.key !== key))) continue;
      merges.push({ from: run.key, into: heirs.get(key) ?? key });
      waiting.delete(run);
    }
  }
  return merges;
}

function alikeIn(likeness: Likeness, records: readonly Reread[]): (run: Read) => Reread[] {
  const groups = group(records, (record) => JSON.stringify(likeness(record)));
  return (run) => (likeness(run) && groups.get(JSON.stringify(likeness(run)))) ?? [];
}
