'use client';

import { useOptimistic, type ReactNode } from 'react';
import { useCan } from '@/components/shell/visitor';
import { callApi } from '@/components/ui/call-api';
import { SavingSelect } from '@/components/ui/saving-select';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import { REPAIR_STATE_NAMES, REPAIR_STATUSES } from '@/lib/scores/repair-status';
import { undoChange, useAnnounce, type MarkedRepair } from './status-changes';

const UNDO = 'undo';

export function StatusSelect(repair: MarkedRepair): ReactNode {
  const { id, title, state, earlier } = repair;
  const [router, announce, maySet] = [useRouter(), useAnnounce(), useCan('engineer')];
  const [shown, show] = useOptimistic<string>(state);
  const { start, busy, error } = useAction();

  async function choose(status: string): Promise<void> {
    if (status !== UNDO) show(status);
    announce(
      await (status === UNDO
        ? undoChange(repair)
        : callApi<MarkedRepair>('PATCH', `/api/v1/repairs/${id}`, { status })),
    );
    router.refresh();
  }

  return (
    <div>
      <SavingSelect
        aria-label={`Status of ${title}`}
        aria-busy={busy}
        disabled={!maySet}
        className={`field w-28 ${shown === 'regressed' ? 'border-bad text-bad' : ''}`}
        value={shown}
        onChange={({ target: { value } }) => start(() => choose(value))}
      >
        {state === 'regressed' && (
          <option value="regressed" disabled>
            {REPAIR_STATE_NAMES.regressed}
          </option>
        )}
        {REPAIR_STATUSES.map((status) => (
          <option key={status} value={status}>
            {REPAIR_STATE_NAMES[status]}
          </option>
        ))}
        {earlier && <option value={UNDO}>Undo: back to {REPAIR_STATE_NAMES[earlier].toLowerCase()}</option>}
      </SavingSelect>
      {error && (
        <p role="alert" className="max-w-40 text-xs text-bad">
          {error}
        </p>
      )}
    </div>
  );
}
