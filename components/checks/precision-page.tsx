import type { ReactNode } from 'react';
import { Only } from '@/components/shell/visitor';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { Badge } from '@/components/ui/badge';
import { CallButton } from '@/components/ui/call-button';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { Table, type Column } from '@/components/ui/table';
import { runsHref } from '@/lib/review/run-filter';
import type { CheckPrecision } from '@/lib/store/review-figures';
import { formatCount, formatPercent, plural, UNKNOWN } from '@/lib/words/figures';
import { ChecksHeader } from './checks-header';

const COLUMNS: Column<CheckPrecision>[] = [
  {
    name: 'Check',
    cell: ({ check, description, muted }) => (
      <div className="min-w-64">
        <span className="font-medium wrap-anywhere">{check}</span> {muted && <Badge tone="warn">Muted</Badge>}
        <p className="text-xs text-muted">{description}</p>
      </div>
    ),
  },
  {
    name: 'Attributions',
    kind: 'figure',
    cell: ({ check, runs }) =>
      runs > 0 ? (
        <Link href={runsHref({ check })} prefetch={false} className="link">
          {formatCount(runs)}
        </Link>
      ) : (
        UNKNOWN
      ),
  },
  { name: 'Reviewed', kind: 'figure', cell: ({ precision }) => formatCount(precision?.runs ?? null) },
  {
    name: 'Side upheld',
    kind: 'figure',
    cell: ({ precision }) =>
      precision ? (
        <>
          {formatPercent(precision.value)}{' '}
          <span className="text-xs text-muted">
            ({formatPercent(precision.low)} to {formatPercent(precision.high)})
          </span>
        </>
      ) : (
        UNKNOWN
      ),
  },
  {
    name: 'Findings dismissed',
    kind: 'figure',
    cell: ({ dismissedFindings }) => formatCount(dismissedFindings || null),
  },
  {
    name: 'Mute',
    kind: 'controls',
    cell: ({ check, builtIn, muted }) =>
      builtIn && (
        <Only role="admin">
          <CallButton
            key={check}
            variant="quiet"
            aria-label={`${muted ? 'Unmute' : 'Mute'} ${check}`}
            call={['PATCH', `/api/v1/checks/${check}`, { muted: !muted }]}
          >
            {muted ? 'Unmute' : 'Mute'}
          </CallButton>
        </Only>
      ),
  },
];

export function PrecisionPage({ checks, waiting }: { checks: CheckPrecision[]; waiting: number }): ReactNode {
  return (
    <>
      {waiting > 0 && <AutoRefresh />}
      <ChecksHeader current="Precision" />
      <Card
        flush
        title="How each check fares under review"
        description={
          <span role="status">
            {waiting > 0
              ? `Diagnosing ${plural(waiting, 'run')} again…`
              : 'The least precise come first, with 95% intervals. Open disputes do not count. Muting one diagnoses every run again; reviews stay.'}
          </span>
        }
      >
        <Table label="Checks" rows={checks} columns={COLUMNS} />
      </Card>
    </>
  );
}
