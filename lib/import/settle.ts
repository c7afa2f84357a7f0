import { alternativeId, relate } from '@/lib/trace/identity';
import type { Review } from '@/lib/review/verdict';
import { findRetries } from '@/lib/trace/retries';
import type { Run } from '@/lib/trace/run';
import type { Problem } from './importer';
import type { ImportEvent } from './pipeline';

export interface Imported {
  runs: Run[];
  problems: Problem[];
  /** What to know of files that were not refused. Only where there is something. */
  notices?: Problem[];
  /** By the id of a retry, the attempts that it replaced, which are not in `runs`. Only where there are some. */
  lostAttempts?: Map<string, Run[]>;
  /** By run id. Only where an exported bundle carried some. */
  reviews?: Map<string, Review[]>;
}

/** Gathers an import. A run that came twice is kept in its later state; two runs that claim one id are both kept. */
export function settle(events: Iterable<ImportEvent>): Imported {
  const runs = new Map<string, Run>();
  const problems: Problem[] = [];
  const notices: Problem[] = [];
  const reviews = new Map<string, Review[]>();
  for (const event of events) {
    if (event.type === 'problem') problems.push(event.problem);
    if (event.type === 'notice') notices.push(event.notice);
    if (event.type !== 'run') continue;
    const known = runs.get(event.run.id);
    const relation = known ? relate(known, event.run) : 'grown';
    const id = relation === 'different' ? alternativeId(event.run) : event.run.id;
    if (relation !== 'same') runs.set(id, { ...event.run, id });
    // Reviews are only ever added to, so the longer history is the later one.
    if (event.reviews && event.reviews.length > (reviews.get(id)?.length ?? 0))
      reviews.set(id, event.reviews);
  }
  const retries = findRetries([...runs.values()]);
  const lostAttempts = new Map<string, Run[]>();
  for (const [lost, { id }] of retries) lostAttempts.set(id, [...(lostAttempts.get(id) ?? []), lost]);
  return {
    runs: [...runs.values()].filter((run) => !retries.has(run)),
    problems,
    ...(notices.length > 0 && { notices }),
    ...(lostAttempts.size > 0 && { lostAttempts }),
    ...(reviews.size > 0 && { reviews }),
  };
}
