// Which day a run counts on, and the filter that selects a day's runs.
import { extent, group, sort } from 'd3-array';
import { DAY_MS, dayOf, spellPeriod } from '@/lib/review/period';
import { spellPart } from '@/lib/review/run-filter';
import type { RunSet } from './run-set';
import type { ScoredRun } from './scored-run';

/** After a pause this long, a job of the same name is the next night's. */
const LONGEST_PAUSE_MS = DAY_MS / 4;

const startOf = (run: ScoredRun): number => run.startedAt ?? NaN;

/** By day in UTC. A job that runs past midnight stays on the day that it began, for 24 hours at most. */
export function runsByDay(set: RunSet): Map<string, RunSet> {
  const dated = sort(
    set.runs.filter((run) => run.startedAt !== null),
    startOf,
  );
  const sittings = new Map<string | null, { first: number; last: number }>();
  const days = group(dated, (run) => {
    const time = startOf(run);
    const before = run.job === null ? undefined : sittings.get(run.job);
    const goesOn = before && time - before.last < LONGEST_PAUSE_MS && time - before.first < DAY_MS;
    const first = goesOn ? before.first : time;
    sittings.set(run.job, { first, last: time });
    return dayOf(first);
  });
  const byDate = group(dated, (run) => dayOf(startOf(run)));
  return new Map(
    [...days].map(([day, runs]) => [
      day,
      { filter: { ...set.filter, ...dayFilter(day, runs, byDate) }, runs },
    ]),
  );
}

/** The shortest that is exact: the day, else from its first run to its last, else the day and the jobs that cross it. */
function dayFilter(day: string, runs: ScoredRun[], byDate: Map<string, ScoredRun[]>): RunSet['filter'] {
  const own = new Set(runs);
  const [today = [], tomorrow = []] = [day, dayOf(Date.parse(day) + DAY_MS)].map((date) => byDate.get(date));
  const [early, late] = [today.filter((run) => !own.has(run)), tomorrow.filter((run) => own.has(run))];
  if (early.length + late.length === 0) return { started: day };

  const [first = 0, last = 0] = extent(runs, startOf);
  const between = [...today, ...tomorrow].filter((run) => startOf(run) >= first && startOf(run) <= last);
  if (between.length === runs.length) return { started: spellPeriod({ first, last }) };
  return {
    ...(late.length === 0 ? { started: day } : { any: [spellPart({ started: day }), ...jobParts(late)] }),
    not: jobParts(early),
  };
}

function jobParts(runs: readonly ScoredRun[]): string[] {
  return [...group(runs, (run) => run.job)].map(([job, own]) => {
    const [first = 0, last = 0] = extent(own, startOf);
    return spellPart({ job: [job], started: spellPeriod({ first, last }) });
  });
}
