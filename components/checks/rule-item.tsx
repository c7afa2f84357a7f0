import { useState, type ReactNode } from 'react';
import { Only } from '@/components/shell/visitor';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { runsHref } from '@/lib/review/run-filter';
import type { StoredRule } from '@/lib/store/rules';
import { plural } from '@/lib/words/figures';
import { ChangeDialog } from './change-dialog';
import { RuleSummary } from './rule-summary';

export interface ListedRule extends StoredRule {
  /** The signature of the rule's cause, and how many verdicts have it. */
  cause: string;
  explained: number;
}

export function RuleItem({ listed, onEdit }: { listed: ListedRule; onEdit: () => void }): ReactNode {
  const { id, rule, cause, explained } = listed;
  const [removing, setRemoving] = useState(false);
  return (
    <li className="grid items-center gap-x-6 gap-y-2 border-t px-4 py-3 md:grid-cols-[3fr_2fr_8rem_auto]">
      <RuleSummary rule={rule} />
      <p>
        {rule.explains ? (
          <Link href={runsHref({ cause })} className="link">
            {rule.group ? `${plural(explained, 'run')} in its group` : `Explains ${plural(explained, 'run')}`}
          </Link>
        ) : (
          <span className="text-muted">Finding only</span>
        )}
      </p>
      <div className="flex gap-2">
        <Only role="engineer">
          <Button small aria-label={`Edit ${rule.name}`} onClick={onEdit}>
            Edit
          </Button>
          <Button small variant="quiet" aria-label={`Remove ${rule.name}`} onClick={() => setRemoving(true)}>
            Remove
          </Button>
        </Only>
      </div>
      {removing && (
        <ChangeDialog
          title={`Remove “${rule.name}”?`}
          call={['DELETE', `/api/v1/rules/${id}`]}
          previewPath={`/api/v1/rules/${id}/removal-preview`}
          action="Remove the rule"
          danger
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}
