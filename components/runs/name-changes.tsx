import { rollups, sum } from 'd3-array';
import type { ReactNode } from 'react';
import type { NameChanges, NameCount } from '@/lib/store/run-names';
import type { NameField } from '@/lib/trace/names';
import { plural } from '@/lib/words/figures';
import { FIELD_NAMES } from './label-fields';

export interface Renaming {
  field: NameField;
  from: string | null;
  to: string | null;
  runs: number;
}

/** What the changes would do to these names. */
export function renamingsOf(names: readonly NameCount[], changes: NameChanges): Renaming[] {
  const all = names.flatMap(({ field, name, uncorrected, runs }) => {
    const to = changes[field] === undefined ? name : (changes[field] ?? uncorrected);
    return to === name ? [] : [{ field, from: name, to, runs }];
  });
  return rollups(
    all,
    (alike) => ({ ...(alike[0] as Renaming), runs: sum(alike, ({ runs }) => runs) }),
    ({ field, from, to }) => JSON.stringify([field, from, to]),
  ).map(([, renaming]) => renaming);
}

const Name = ({ name }: { name: string | null }): ReactNode =>
  name ?? <span className="text-muted">No name</span>;

export function RenamingTable({ renamings }: { renamings: readonly Renaming[] }): ReactNode {
  return (
    <div role="region" aria-label="What changes" tabIndex={0} className="max-h-72 overflow-y-auto">
      <table className="data-table">
        <thead>
          <tr>
            <th>Name</th>
            <th>From</th>
            <th>To</th>
            <th className="text-right">In</th>
          </tr>
        </thead>
        <tbody>
          {renamings.map(({ field, from, to, runs }, at) => (
            <tr key={at}>
              <td>{FIELD_NAMES[field]}</td>
              <td className="wrap-anywhere">
                <Name name={from} />
              </td>
              <td className="font-medium wrap-anywhere">
                <Name name={to} />
              </td>
              <td className="text-right whitespace-nowrap">{plural(runs, 'run')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
