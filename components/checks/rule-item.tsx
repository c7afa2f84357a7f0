import { useState, type ReactNode } from 'react';
import { ModeLabel } from '@/components/run/mode-label';
import { Only } from '@/components/shell/visitor';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { SideBadge } from '@/components/ui/side';
import { PLACE_NAMES } from '@/lib/diagnose/rules/place-names';
import { runsHref } from '@/lib/review/run-filter';
import type { StoredRule } from '@/lib/store/rules';
import { plural } from '@/lib/words/figures';
import { ChangeDialog } from './change-dialog';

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
      <div className="min-w-0 wrap-anywhere">
        <h3 className="font-medium">{rule.name}</h3>
        <p className="text-muted">
          <code className="mr-1 rounded bg-sunken px-1.5 py-0.5 text-xs text-ink">{rule.pattern}</code>{' '}
          {PLACE_NAMES[rule.place]}
          {rule.ignoreCase && ', any case'}
        </p>
      </div>
      <p className="flex flex-wrap items-center gap-2">
        <SideBadge side={rule.side} />
        <ModeLabel id={rule.mode} />
      </p>
      <p>
        {rule.explains ? (
          <Link href={runsHref({ cause })} className="link">
            Explains {plural(explained, 'run')}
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
