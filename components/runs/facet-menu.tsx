import { useState, type ReactNode } from 'react';
import { useFetched } from '@/components/run/use-fetched';
import { Dropdown } from '@/components/ui/dropdown';
import { ErrorNote } from '@/components/ui/error-note';
import { SideIcon } from '@/components/ui/side';
import { queryString, type RunFilter } from '@/lib/review/run-filter';
import type { Facet, FacetName } from '@/lib/store/run-facets';
import type { Blame } from '@/lib/taxonomy/sides';
import { formatCount } from '@/lib/words/figures';
import { FILTER_NAMES, valueName } from './filter-names';

const SEARCHABLE_FROM = 9;
/** For these, a run with no value has nothing to judge; it is not unknown. */
const VERDICT_FACETS: FacetName[] = ['blame', 'mode', 'review'];

interface FacetMenuProps {
  name: FacetName;
  facet: Facet;
  filter: RunFilter;
  onChange: (chosen: string[]) => void;
}

/** `autoFocus` would scroll the page sideways to a panel that has not yet been moved onto the screen. */
const focusInPlace = (input: HTMLInputElement | null): void => input?.focus({ preventScroll: true });

export function FacetMenu({ name, facet, filter, onChange }: FacetMenuProps): ReactNode {
  const [typed, setTyped] = useState('');
  const chosen: string[] = filter[name] ?? [];
  // The page brings only the commonest values, so the server looks through the others.
  const isAsking = facet.more && typed !== '';
  const search = queryString({ ...filter, facet: name, find: typed });
  const found = useFetched<Facet>(isAsking ? `/api/v1/facets${search}` : null, null);
  const { values, more } = (isAsking && found.value) || facet;
  const emptied = chosen.filter((value) => !values.some((known) => known.value === value));
  const options = [...values, ...emptied.map((value) => ({ value, count: 0 }))].filter(
    ({ value }) => value !== '' || !VERDICT_FACETS.includes(name),
  );
  const shown = options.filter(({ value }) =>
    valueName(name, value).toLowerCase().includes(typed.toLowerCase()),
  );
  const toggle = (value: string): void =>
    onChange(chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value]);

  return (
    <Dropdown label={FILTER_NAMES[name]} active={chosen.length > 0}>
      {(options.length >= SEARCHABLE_FROM || typed !== '') && (
        <input
          ref={focusInPlace}
          maxLength={300}
          aria-label={`Find a ${FILTER_NAMES[name].toLowerCase()}`}
          placeholder={`Find a ${FILTER_NAMES[name].toLowerCase()}`}
          className="mb-1 field w-full"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <div role="group" aria-label={FILTER_NAMES[name]} className="max-h-80 overflow-y-auto">
        {shown.length === 0 && !found.error && (
          <p className="px-2 py-1.5 text-muted">
            {isAsking && !found.current ? 'Looking…' : 'Nothing to choose from'}
          </p>
        )}
        {shown.map(({ value, count }) => (
          <label
            key={value}
            className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 hover:bg-sunken"
          >
            <input
              type="checkbox"
              className="accent-accent"
              checked={chosen.includes(value)}
              onChange={() => toggle(value)}
            />
            {name === 'blame' && <SideIcon side={value as Blame} />}
            <span className="min-w-0 flex-1 truncate" title={value}>
              {valueName(name, value)}
            </span>
            <span className="text-xs text-muted tabular-nums">{formatCount(count)}</span>
          </label>
        ))}
      </div>
      {more && (
        <p className="px-2 py-1.5 text-xs text-muted">These are the commonest. Type to find any other.</p>
      )}
      {isAsking && <ErrorNote error={found.error} />}
    </Dropdown>
  );
}
