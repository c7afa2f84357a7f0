// A run's suite, harness and model: a correction outranks the source, and a label fills what the source leaves out.
import type { Run, RunLabels } from './run';

export const NAME_FIELDS = ['suite', 'harness', 'model'] as const;
export type NameField = (typeof NAME_FIELDS)[number];
export type RunNames = Pick<Run, NameField>;

/** What people have said of a run's names. */
export interface Naming {
  /** Given with an upload or a command. */
  labels: RunLabels;
  corrections: RunLabels;
}

export const NO_NAMING: Naming = { labels: {}, corrections: {} };

/** The names that `nameOf` knows. */
export function knownNames(nameOf: (field: NameField) => string | null | undefined): RunLabels {
  return Object.fromEntries(
    NAME_FIELDS.flatMap((field) => {
      const name = nameOf(field);
      return name ? [[field, name]] : [];
    }),
  );
}

/** `run` has its source's names. lib/store/run-names.ts has the same rule in SQL. */
export function withNames<Named extends RunNames>(run: Named, { labels, corrections }: Naming): Named {
  return { ...run, ...knownNames((field) => corrections[field] || run[field] || labels[field]) };
}

/** Where several give a name, the last counts. */
export function joinNamings(...namings: (Partial<Naming> | null | undefined)[]): Naming {
  const last = (kind: keyof Naming): RunLabels =>
    knownNames((field) => namings.findLast((naming) => naming?.[kind]?.[field])?.[kind]?.[field]);
  return { labels: last('labels'), corrections: last('corrections') };
}

/** What people must have said, for a run with the names of `source` to show those of `shown`. */
export function namingBetween(source: RunNames, shown: Partial<RunNames>): Naming {
  return {
    labels: knownNames((field) => (source[field] ? null : shown[field])),
    corrections: knownNames((field) =>
      source[field] && source[field] !== shown[field] ? shown[field] : null,
    ),
  };
}
