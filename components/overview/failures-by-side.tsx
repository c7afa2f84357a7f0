import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { EmptyState } from '@/components/ui/page';
import { sideColor, SideIcon } from '@/components/ui/side';
import { runsHref } from '@/lib/review/run-filter';
import { BLAMES, SIDE_INFO } from '@/lib/taxonomy/sides';
import { LOST_OUTCOMES } from '@/lib/trace/run';
import { formatCount, formatPercent, plural } from '@/lib/words/figures';
import type { OverviewProps } from './outcome-counts';

export function FailuresBySide({ overview: { sides }, filter }: OverviewProps): ReactNode {
  const counts = BLAMES.map((side) => sides[side]);
  const lost = counts.reduce((sum, count) => sum + count);
  if (lost === 0) {
    return (
      <Card title="Failures by side">
        <EmptyState title="No failures">No run here is known to have failed.</EmptyState>
      </Card>
    );
  }
  return (
    <Card
      flush
      title="Failures by side"
      description={`Who has to fix ${plural(lost, 'failed or errored run')}, by the verdicts in force`}
    >
      <ul className="divide-y border-t">
        {BLAMES.map((side) => (
          <li key={side}>
            <Link
              href={runsHref({ ...filter, outcome: LOST_OUTCOMES, blame: side })}
              className="grid grid-cols-[minmax(0,1fr)_minmax(0,1fr)_3.5rem_2.5rem] items-center gap-x-3 px-4 py-2.5 -outline-offset-2 hover:bg-sunken"
            >
              <span>
                <span className="flex items-center gap-2 font-medium">
                  <SideIcon side={side} className="size-4" />
                  {SIDE_INFO[side].name}
                </span>
                <span className="ml-6 block truncate text-xs text-muted max-sm:hidden">
                  {SIDE_INFO[side].covers}
                </span>
              </span>
              <span
                className="h-4 rounded-xs"
                style={{
                  width: formatPercent(sides[side] / Math.max(...counts), 1),
                  background: sideColor(side),
                }}
              />
              <span className="text-right text-base font-semibold tabular-nums">
                {formatCount(sides[side])}
              </span>
              <span className="text-right text-muted tabular-nums">{formatPercent(sides[side] / lost)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
