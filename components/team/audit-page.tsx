import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { EmptyState } from '@/components/ui/page';
import { Pager, type Paging } from '@/components/ui/pager';
import { Table } from '@/components/ui/table';
import { queryString } from '@/lib/review/run-filter';
import type { AuditArea, AuditEntry } from '@/lib/store/audit';
import { formatTime } from '@/lib/words/figures';
import { TeamHeader } from './team-header';

const AREAS: [AuditArea | undefined, string][] = [
  [undefined, 'All'],
  ['review', 'Reviews'],
  ['analysis', 'Investigators'],
  ['deletion', 'Deletions'],
  ['access', 'Access'],
  ['setting', 'Settings'],
];

export function AuditPage({
  entries,
  area,
  paging,
}: {
  entries: AuditEntry[];
  area?: AuditArea;
  paging: Paging;
}): ReactNode {
  const filters = AREAS.map(([value, name]) => (
    <Link
      key={name}
      href={`/team/audit${queryString({ area: value })}`}
      aria-current={value === area}
      className={buttonClass(value === area ? 'secondary' : 'quiet', true)}
    >
      {name}
    </Link>
  ));
  return (
    <>
      <TeamHeader current="Audit log" />
      <Card flush title="Newest first" actions={filters}>
        {entries.length === 0 ? (
          <EmptyState title="Nothing yet">
            Reviews, deletions and changes of access are listed here.
          </EmptyState>
        ) : (
          <Table
            label="Audit log"
            rows={entries}
            columns={[
              {
                name: 'When',
                cell: ({ createdAt }) => (
                  <span className="whitespace-nowrap text-muted tabular-nums">{formatTime(createdAt)}</span>
                ),
              },
              { name: 'Who', cell: ({ actor }) => actor.name },
              { name: 'Action', cell: ({ action }) => <code className="text-xs">{action}</code> },
              {
                name: 'What',
                cell: ({ detail }) => <span className="block min-w-64 wrap-anywhere">{detail}</span>,
              },
            ]}
          />
        )}
      </Card>
      <Pager {...paging} />
    </>
  );
}
