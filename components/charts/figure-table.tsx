import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Anchor } from '@/components/ui/link';
import { cellText, isNumeric, type Table } from '@/lib/scores/figures/figure';
import { headingsOf } from '@/lib/scores/figures/table';

export function FigureTable({ table, label }: { table: Table; label: string }): ReactNode {
  const align = (column: number): string => (isNumeric(table, column) ? 'text-right' : '');
  return (
    <div
      role="group"
      aria-label={`${label}, as a table`}
      tabIndex={0}
      className="relative -mx-4 max-h-[70vh] overflow-auto"
    >
      <table className="data-table whitespace-nowrap">
        <caption className="sr-only">{label}</caption>
        <thead className="sticky top-0 bg-surface">
          <tr>
            {headingsOf(table).map((name, column) => (
              <th key={column} scope="col" className={clsx('align-bottom whitespace-normal!', align(column))}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} className={clsx('py-1.5', align(column))}>
                  {typeof cell === 'object' && cell.href ? (
                    <Anchor href={cell.href} data-runs={cell.runs} className="link">
                      {cell.text}
                    </Anchor>
                  ) : (
                    cellText(cell)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
