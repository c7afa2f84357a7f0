import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { EmptyState } from '@/components/ui/page';
import { SideBadge } from '@/components/ui/side';
import { runsHref } from '@/lib/review/run-filter';
import { LOST_OUTCOMES } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import type { OverviewProps } from './outcome-counts';

export function LargestCauses({ overview: { causes }, filter }: OverviewProps): ReactNode {
  return (
    <Card flush title="Largest causes" description="Failures that share one cause, and so one repair">
      {causes.length === 0 && (
        <EmptyState title="No causes yet">
          They appear once a check or a review explains a failure.
        </EmptyState>
      )}
      <ul>
        {causes.map(({ signature, title, side, runs }) => (
          <li key={`${side} ${signature}`} className="border-t">
            <Link
              href={runsHref({ ...filter, outcome: LOST_OUTCOMES, side, cause: signature })}
              className="flex items-center gap-x-3 gap-y-1 px-4 py-2.5 -outline-offset-2 hover:bg-sunken max-sm:flex-wrap"
            >
              <span className="w-26 shrink-0">
                <SideBadge side={side} />
              </span>
              <span
                title={title}
                className="min-w-0 flex-1 wrap-anywhere max-sm:order-last max-sm:basis-full sm:truncate"
              >
                {title}
              </span>
              <span className="ml-auto whitespace-nowrap text-muted tabular-nums">{plural(runs, 'run')}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
