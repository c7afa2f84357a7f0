import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dropdown } from '@/components/ui/dropdown';
import { Anchor } from '@/components/ui/link';
import { queryString, type RunFilter } from '@/lib/review/run-filter';

/** Downloads the runs that match `filter`. One run can also go out as ATIF. */
export function ExportMenu({ filter }: { filter: RunFilter }): ReactNode {
  const exportAs = (as: string): string => `/api/v1/export${queryString({ ...filter, as })}`;
  const [only, second] = filter.id ?? [];
  const choices = [
    {
      name: 'Faultline bundle',
      note: 'Whole runs with their reviews, to import elsewhere',
      href: exportAs('bundle'),
    },
    { name: 'CSV', note: 'One line a run, with its verdict', href: exportAs('csv') },
  ];
  if (only && !second) {
    choices.push({
      name: 'ATIF',
      note: 'The trajectory, for Harbor’s tools',
      href: `/api/v1/runs/${encodeURIComponent(only)}/atif`,
    });
  }
  return (
    <Dropdown
      label={
        <>
          <Download aria-hidden />
          Export
        </>
      }
    >
      {choices.map(({ name, note, href }) => (
        <Anchor key={name} href={href} download className="block rounded-md px-2 py-1.5 hover:bg-sunken">
          <span className="block font-medium">{name}</span>
          <span className="block text-xs text-muted">{note}</span>
        </Anchor>
      ))}
    </Dropdown>
  );
}
