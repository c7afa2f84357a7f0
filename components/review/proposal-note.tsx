import type { ReactNode } from 'react';
import { useRun } from '@/components/run/run-context';
import { Only } from '@/components/shell/visitor';
import { CallButton } from '@/components/ui/call-button';
import { Link } from '@/components/ui/link';
import { runHref, runsHref } from '@/lib/review/run-filter';

/** Says that the verdict came from a review of another run. */
export function ProposalNote({ withdrawable }: { withdrawable: boolean }): ReactNode {
  const { proposal } = useRun();
  if (!proposal) return null;
  return (
    <div className="mt-2 flex max-w-4xl flex-wrap items-center gap-x-3 gap-y-1 text-muted">
      <p>
        Nobody has read this run. The verdict follows {proposal.review.reviewer.name}’s{' '}
        <Link href={runHref(proposal.runId)} className="link">
          review of another
        </Link>{' '}
        with{' '}
        <Link href={runsHref({ kin: proposal.kin })} className="link">
          the same cause
        </Link>
        .
      </p>
      {withdrawable && (
        <Only role="reviewer">
          <CallButton call={['DELETE', `/api/v1/groups/${proposal.kin}/proposal`]}>
            Withdraw the proposal
          </CallButton>
        </Only>
      )}
    </div>
  );
}
