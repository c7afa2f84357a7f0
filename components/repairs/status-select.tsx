'use client';

import { useOptimistic, useState, useTransition, type ReactNode } from 'react';
import { useCan } from '@/components/shell/visitor';
import { callApi } from '@/components/ui/call-api';
import { SavingSelect } from '@/components/ui/saving-select';
import { useRouter } from '@/components/ui/use-router';
import { REPAIR_STATE_NAMES, REPAIR_STATUSES, type RepairState } from '@/lib/scores/repair-status';
import { errorMessage } from '@/lib/words/errors';

export function StatusSelect({
  id,
  title,
  state,
}: {
  id: string;
  title: string;
  state: RepairState;
}): ReactNode {
  const router = useRouter();
  const maySet = useCan('engineer');
  const [shown, show] = useOptimistic<string>(state);
  const [saving, startTransition] = useTransition();
  const [failure, setFailure] = useState('');

  const mark = (status: string): void =>
    startTransition(async () => {
      show(status);
      try {
        await callApi('PATCH', `/api/v1/repairs/${id}`, { status });
        setFailure('');
        startTransition(() => router.refresh());
      } catch (error) {
        setFailure(errorMessage(error));
      }
    });

  return (
    <div>
      <SavingSelect
        aria-label={`Status of ${title}`}
        aria-busy={saving}
        disabled={!maySet}
        className={`field w-28 ${shown === 'regressed' ? 'border-bad text-bad' : ''}`}
        value={shown}
        onChange={(event) => mark(event.target.value)}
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
      </SavingSelect>
      {failure && (
        <p role="alert" className="max-w-40 text-xs text-bad">
          {failure}
        </p>
      )}
    </div>
  );
}
