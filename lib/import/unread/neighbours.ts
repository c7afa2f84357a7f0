// A folder with one file that was read is that file's own, so a trace that lies unread in it bears on its runs.
import { group } from 'd3-array';
import type { Stranger } from '../refusal';
import type { FileUnit, Unit } from '../units';
import { gatherAlike } from './alike';

const UNREAD_BESIDE = 'It lies beside this run’s file and looks like a trace, but its format is not known.';

/** Runners write a run's log, settings and totals under the name of its trace, with other extensions. */
export const stemOf = (path: string): string => path.replace(/(?<=[^/])(?:\.[a-z_]+){1,3}$/i, '');

/** The warnings for the runs of each file that has such a neighbour. */
export function neighbourWarnings(
  units: readonly Unit[],
  strangers: readonly (Stranger & { unit: FileUnit })[],
): Map<Unit, string[]> {
  const unknown = new Set<Unit>(strangers.map(({ unit }) => unit));
  const read = group(
    units.filter((unit) => unit.kind === 'file' && !unknown.has(unit)),
    ({ folder }) => folder,
  );
  const traces = strangers
    .filter(({ holds, isDirect }) => holds === 'trace' && !isDirect)
    .map(({ unit }) => unit);
  const warnings = new Map<Unit, string[]>();
  for (const [folder, beside] of group(traces, (unit) => unit.folder)) {
    const [only, second] = read.get(folder) ?? [];
    if (!only || second) continue;
    const unread = beside
      .filter(({ path }) => stemOf(path) !== stemOf(only.path))
      .map(({ file }) => ({ name: file.name, message: UNREAD_BESIDE }));
    warnings.set(
      only,
      gatherAlike(unread).map(({ name, message }) => `${name}: ${message}`),
    );
  }
  return warnings;
}
