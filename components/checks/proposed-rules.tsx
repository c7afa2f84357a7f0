import type { ReactNode } from 'react';
import { Only } from '@/components/shell/visitor';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Card } from '@/components/ui/card';
import { DeleteButton } from '@/components/ui/delete-button';
import { useRouter } from '@/components/ui/use-router';
import type { WaitingRule } from '@/lib/store/rule-proposals';
import { formatTime } from '@/lib/words/figures';
import { RuleSummary } from './rule-summary';

interface ProposedRulesProps {
  proposals: readonly WaitingRule[];
  onOpen: (proposal: WaitingRule) => void;
}

export function ProposedRules({ proposals, onOpen }: ProposedRulesProps): ReactNode {
  if (proposals.length === 0) return null;
  return (
    <div className="mb-4">
      <Card
        flush
        title="Proposed rules"
        description="A proposal changes nothing until an engineer accepts it."
      >
        <ul>
          {proposals.map((proposal) => (
            <ProposedRule key={proposal.id} proposal={proposal} onOpen={() => onOpen(proposal)} />
          ))}
        </ul>
      </Card>
    </div>
  );
}

function ProposedRule({ proposal, onOpen }: { proposal: WaitingRule; onOpen: () => void }): ReactNode {
  const { rule } = proposal;
  const router = useRouter();
  return (
    <li className="grid items-center gap-x-6 gap-y-2 border-t px-4 py-3 md:grid-cols-[3fr_2fr_auto]">
      <RuleSummary rule={rule} />
      <div className="flex gap-2">
        <Only role="engineer">
          <Button small aria-label={`Preview ${rule.name}`} onClick={onOpen}>
            Preview
          </Button>
          <DeclineButton proposal={proposal} onDone={router.refresh} />
        </Only>
      </div>
      <ProposalReason proposal={proposal} className="col-span-full" />
    </li>
  );
}

export function ProposalReason({
  proposal,
  className,
}: {
  proposal: WaitingRule;
  className: string;
}): ReactNode {
  const { author, createdAt, why } = proposal;
  return (
    <p className={`max-w-5xl wrap-anywhere ${className}`}>
      <span className="text-muted">
        Proposed by {author} on {formatTime(createdAt).slice(0, 10)}:
      </span>{' '}
      {why}
    </p>
  );
}

export function DeclineButton({
  proposal,
  onDone,
}: {
  proposal: WaitingRule;
  onDone: () => void;
}): ReactNode {
  const decline = (): Promise<void> =>
    callApi('DELETE', `/api/v1/rules/proposals/${proposal.id}`).then(onDone);
  return (
    <DeleteButton small label={`Decline “${proposal.rule.name}”`} remove={decline}>
      The proposal goes, and no verdict changes.
    </DeleteButton>
  );
}
