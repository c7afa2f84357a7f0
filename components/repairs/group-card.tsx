'use client';

import type { ReactNode } from 'react';
import { Only } from '@/components/shell/visitor';
import { callApi } from '@/components/ui/call-api';
import { Card } from '@/components/ui/card';
import { DeleteButton } from '@/components/ui/delete-button';
import { Link } from '@/components/ui/link';
import { useRouter } from '@/components/ui/use-router';
import { queryString } from '@/lib/review/run-filter';
import type { RulesOfCause } from '@/lib/store/rule-proposals';

interface GroupCardProps extends RulesOfCause {
  repairId: string;
  /** Null where only a rule's runs are in it. */
  groupedBy: string | null;
}

/** Who made a group, and how later runs get into it. */
export function GroupCard({ repairId, groupedBy, rules, proposals }: GroupCardProps): ReactNode {
  const router = useRouter();
  async function undo(): Promise<void> {
    await callApi('DELETE', `/api/v1/repairs/${repairId}/group`);
    router.push('/repairs');
    router.refresh();
  }
  return (
    <Card
      title="Group"
      description={groupedBy && <span className="wrap-anywhere">{groupedBy}.</span>}
      actions={
        groupedBy && (
          <Only role="engineer">
            <DeleteButton small label="Undo the group" remove={undo}>
              Each run goes back to its own cause, in every suite, and keeps its side.
              {rules.length > 0 && ' The runs that a rule of this group explains stay in this repair.'}
            </DeleteButton>
          </Only>
        )
      }
    >
      <ul className="space-y-1 wrap-anywhere">
        {rules.map(({ id, rule }) => (
          <li key={id}>
            Runs join it by the rule{' '}
            <Link className="link" href="/checks/rules">
              {rule.name}
            </Link>
            .
          </li>
        ))}
        {proposals.map(({ id, rule, author }) => (
          <li key={id} className="rounded-md bg-accent-soft px-3 py-2">
            {author} proposes the rule{' '}
            <Link className="link" href={`/checks/rules${queryString({ proposal: id })}`}>
              {rule.name}
            </Link>
            . Once it is accepted, later runs that it explains join this repair.
          </li>
        ))}
        {rules.length + proposals.length === 0 && (
          <li className="text-muted">
            It has no rule, so a later run joins it only if an investigator adds it.
          </li>
        )}
      </ul>
    </Card>
  );
}
