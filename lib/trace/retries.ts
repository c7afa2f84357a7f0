import type { Run } from './run';

/** For each attempt that its runner replaced by a retry, the attempt that counts. Attempts that tie both count. */
export function findRetries<Attempt extends Pick<Run, 'slot'>>(
  runs: readonly Attempt[],
): Map<Attempt, Attempt> {
  const latest = new Map<string, { at: number; run: Attempt }>();
  for (const run of runs) {
    const { slot } = run;
    if (slot && slot.at > (latest.get(slot.key)?.at ?? -Infinity)) latest.set(slot.key, { at: slot.at, run });
  }
  const retries = new Map<Attempt, Attempt>();
  for (const run of runs) {
    const last = run.slot && latest.get(run.slot.key);
    if (run.slot && last && run.slot.at < last.at) retries.set(run, last.run);
  }
  return retries;
}

/** The runs that count, and by the id of each retry among them the attempts that it replaced. */
export interface Attempts {
  runs: readonly Run[];
  lostAttempts?: ReadonlyMap<string, readonly Run[]>;
}

/** Each run, after the attempts that it replaced. */
export function allAttempts({ runs, lostAttempts }: Attempts): Run[] {
  return runs.flatMap((run) => [...(lostAttempts?.get(run.id) ?? []), run]);
}
