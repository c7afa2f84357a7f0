import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { Table, type Column } from '@/components/ui/table';
import { runsHref } from '@/lib/review/run-filter';
import type { BoardSummary } from '@/lib/scores/board-summary';
import { totalFigures, type SourceTotal } from '@/lib/scores/source-totals';
import { plural } from '@/lib/words/figures';

/** More would push the charts off the first screen. */
const MOST_UNFOLDED = 4;

/** The jobs for which the runner's own figure is not Faultline's. */
export function SourceTotals({ board }: { board: BoardSummary }): ReactNode {
  const totals = board.totals.filter(({ differs }) => differs);
  if (totals.length === 0) return null;
  const columns: Column<SourceTotal>[] = [
    {
      name: 'Job',
      cell: ({ name, filter }) => (
        <Link
          className="block min-w-32 wrap-anywhere link"
          href={runsHref({ ...board.filter, ...filter, outcome: undefined })}
        >
          {name}
        </Link>
      ),
    },
    {
      name: 'The source',
      kind: 'figure',
      cell: (total) => `${total.reported.by}: ${totalFigures(total).theirs}`,
    },
    { name: 'Faultline', kind: 'figure', cell: (total) => totalFigures(total).ours },
    {
      name: 'Why they differ',
      cell: ({ reasons }) => <p className="max-w-xl min-w-56">{reasons.join(' ')}</p>,
    },
  ];
  const table = <Table label="Totals" rows={totals} columns={columns} />;
  return (
    <Card flush className="mb-4 overflow-clip" title="The source’s own total differs">
      {totals.length <= MOST_UNFOLDED ? (
        table
      ) : (
        <details>
          <summary className="px-4 pb-3">Both figures for {plural(totals.length, 'job')}</summary>
          {table}
        </details>
      )}
    </Card>
  );
}
