import type { ReactNode } from 'react';
import { useRun } from '@/components/run/run-context';
import { Only } from '@/components/shell/visitor';
import { Link } from '@/components/ui/link';
import { runHref, runsHref } from '@/lib/review/run-filter';
import { plural } from '@/lib/words/figures';
import { SeeProposal } from './proposal-dialog';
import { TakeBack } from './proposals-card';

const NOTE = 'mt-2 flex max-w-4xl flex-wrap items-center gap-x-3 gap-y-1 text-muted';

/** Says that the verdict came from a review of another run, or that this run's review is proposed for others. */
export function ProposalNote({ withControls }: { withControls: boolean }): ReactNode {
  const { proposal, proposes } = useRun();
  if (proposes && withControls) {
    return (
      <div className={NOTE}>
        <p>
          This verdict is proposed for {plural(proposes.runs, 'other run')} with the same cause. Nothing
          changes there until someone accepts it.
        </p>
        <SeeProposal proposal={proposes} />
      </div>
    );
  }
  if (!proposal) return null;
  const { review, runId, acceptedBy } = proposal;
  return (
    <div className={NOTE}>
      <p>
        Nobody has reviewed this run. The verdict follows {review.reviewer.name}’s{' '}
        <Link href={runHref(runId)} className="link">
          review of another
        </Link>
        , which {acceptedBy === null ? 'an earlier release applied to' : `${acceptedBy} accepted for`}{' '}
        <Link href={runsHref({ proposal: review.id })} className="link">
          runs with the same cause
        </Link>
        .
      </p>
      {withControls && (
        <Only role="reviewer">
          <TakeBack reviewId={review.id}>Take it back from all of them</TakeBack>
        </Only>
      )}
    </div>
  );
}
