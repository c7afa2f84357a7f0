import { useState, type ReactNode } from 'react';
import { ModeLabel } from '@/components/run/mode-label';
import { Only } from '@/components/shell/visitor';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNote } from '@/components/ui/error-note';
import { Link } from '@/components/ui/link';
import { SideBadge } from '@/components/ui/side';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import { PLACE_NAMES } from '@/lib/diagnose/rules/place-names';
import { runsHref } from '@/lib/review/run-filter';
import type { StoredRule } from '@/lib/store/rules';
import { plural } from '@/lib/words/figures';

export interface ListedRule extends StoredRule {
  /** The signature of the rule's cause, and how many verdicts have it. */
  cause: string;
  explained: number;
}

export function RuleItem({ listed, onEdit }: { listed: ListedRule; onEdit: () => void }): ReactNode {
  const { id, rule, cause, explained } = listed;
  const router = useRouter();
  const [removing, setRemoving] = useState(false);
  const { start, busy, error } = useAction();

  async function remove(): Promise<void> {
    await callApi('DELETE', `/api/v1/rules/${id}`);
    router.refresh();
  }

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
          <Link href={runsHref({ cause })} prefetch={false} className="link">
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
        <Dialog title={`Remove “${rule.name}”?`} onClose={() => setRemoving(false)}>
          <p className="text-muted">Every run is diagnosed again without it. Reviews stay as they are.</p>
          <ErrorNote error={error} />
          <div className="mt-5 flex justify-end">
            <Button variant="danger" disabled={busy} onClick={() => start(remove)}>
              Remove the rule
            </Button>
          </div>
        </Dialog>
      )}
    </li>
  );
}
