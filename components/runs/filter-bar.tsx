import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { AnswerMenu } from '@/components/questions/answer-menu';
import { Button } from '@/components/ui/button';
import type { RunFilter } from '@/lib/review/run-filter';
import type { NamedQuestion } from '@/lib/store/answers';
import type { FacetName, Facets } from '@/lib/store/run-facets';
import { FacetMenu } from './facet-menu';
import { filterChips } from './filter-chips';
import type { ListFilter } from './filter-names';
import { SearchBox } from './search-box';

interface FilterBarProps {
  filter: RunFilter;
  facets: Facets;
  names: Record<string, string>;
  questions: NamedQuestion[];
  onChange: (filter: RunFilter) => void;
}

export function isFiltered(filter: RunFilter): boolean {
  return Object.values(filter).some((value) => value?.length);
}

export function FilterBar({ filter, facets, names, questions, onChange }: FilterBarProps): ReactNode {
  const set = (name: ListFilter, values: string[]): void =>
    onChange({ ...filter, [name]: values.length > 0 ? values : undefined });
  const chips = filterChips(filter, names);

  return (
    <div role="search" aria-label="Filter the runs">
      <div className="flex flex-wrap gap-1.5">
        <SearchBox value={filter.q ?? ''} onSearch={(q) => onChange({ ...filter, q: q || undefined })} />
        {(Object.keys(facets) as FacetName[]).map((name) => (
          <FacetMenu
            key={name}
            name={name}
            facet={facets[name]}
            filter={filter}
            onChange={(values) => set(name, values)}
          />
        ))}
        {questions.length > 0 && (
          <AnswerMenu
            questions={questions}
            chosen={filter.answer ?? []}
            onChange={(terms) => set('answer', terms)}
          />
        )}
      </div>
      {chips.length > 0 && (
        <div className="mt-2 flex flex-wrap items-center gap-1.5">
          {chips.map(({ name, text, without }) => (
            <button
              key={name}
              type="button"
              title="Remove this filter"
              onClick={() => onChange(without)}
              className="flex min-h-7 max-w-full items-center gap-1.5 rounded-md bg-accent-soft px-2 py-1 text-left text-xs"
            >
              <span className="shrink-0 text-muted">{name}</span>
              <span className="line-clamp-3 font-medium wrap-anywhere">{text}</span>
              <X aria-label="Remove" className="size-3 shrink-0" />
            </button>
          ))}
          <Button variant="quiet" small onClick={() => onChange({})}>
            Clear all
          </Button>
        </div>
      )}
    </div>
  );
}
