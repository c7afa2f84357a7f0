import type { ReactNode } from 'react';
import { FigureGrid } from '@/components/charts/figure-grid';
import { QuerySelect } from '@/components/scoreboard/query-select';
import { Warnings } from '@/components/scoreboard/warnings';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { EmptyState, PageHeader, ScrollRegion } from '@/components/ui/page';
import { SideBadge } from '@/components/ui/side';
import type { Arm } from '@/lib/scores/arms';
import type { ComparisonView, FlipRow } from '@/lib/scores/figures/comparison';
import { lossName, signed } from '@/lib/scores/figures/wording';

const MOST_FLIPS = 300;

interface ComparisonPageProps {
  arms: Arm[];
  /** Null where there are not two things to compare. */
  chosen: { from: Arm; to: Arm; view: ComparisonView } | null;
}

export function ComparisonPage({ arms, chosen }: ComparisonPageProps): ReactNode {
  const header = (
    <PageHeader
      title="Compare"
      description="Two configurations, jobs or uploads, on the tasks that both ran."
    />
  );
  if (!chosen) {
    return (
      <>
        {header}
        <Card>
          <EmptyState title="Nothing to compare yet">
            Upload runs of the same tasks by a second harness or model, or from another day.
          </EmptyState>
        </Card>
      </>
    );
  }
  const { from, to, view } = chosen;
  const choices = arms.map(({ id, name, kind }) => ({ value: id, label: name, group: kind }));
  return (
    <>
      {header}
      <div className="mb-4 grid grid-cols-1 gap-x-4 gap-y-2 md:grid-cols-2">
        <QuerySelect label="A" name="from" value={from.id} choices={choices} className="" />
        <QuerySelect label="B" name="to" value={to.id} choices={choices} className="" />
      </div>
      {view.figures.length === 0 ? (
        <Card>
          <EmptyState title="They share no task">
            Scores on different tasks cannot be compared. Choose two that ran the same suite.
          </EmptyState>
        </Card>
      ) : (
        <>
          <Warnings warnings={view.warnings} />
          <FigureGrid figures={view.figures} />
          <Card
            flush
            title="Tasks that flipped"
            description={`${view.flipsFinding}${view.flips.length > MOST_FLIPS ? ` The first ${MOST_FLIPS} are listed.` : ''}`}
            className="mt-4"
          >
            {view.flips.length > 0 && <Flips flips={view.flips.slice(0, MOST_FLIPS)} />}
          </Card>
        </>
      )}
    </>
  );
}

function Flips({ flips }: { flips: FlipRow[] }): ReactNode {
  const link = ({ text, href, runs }: { text: string; href: string; runs?: number }): ReactNode => (
    <Link className="link" href={href} data-runs={runs}>
      {text}
    </Link>
  );
  return (
    <ScrollRegion label="Flipped tasks">
      <table className="data-table whitespace-nowrap">
        <thead>
          <tr>
            {['Task', 'Passed in A', 'Passed in B', 'Change, points', 'Side that flipped it', 'Runs'].map(
              (name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {flips.map((flip) => (
            <tr key={flip.stepsHref}>
              <td className="max-w-96 truncate">{flip.task}</td>
              <td>{link(flip.from)}</td>
              <td>{link(flip.to)}</td>
              <td className={flip.change < 0 ? 'text-bad' : 'text-good'}>{signed(flip.change)}</td>
              <td>{flip.side === 'partial' ? lossName(flip.side) : <SideBadge side={flip.side} />}</td>
              <td>{link({ text: 'Step by step', href: flip.stepsHref })}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  );
}
