'use client';

import { createContext, use, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import { REPAIR_STATE_NAMES, statusOf } from '@/lib/scores/repair-status';
import type { ListedRepair } from '@/lib/scores/repairs';

export type MarkedRepair = Pick<ListedRepair, 'id' | 'title' | 'state' | 'earlier'>;

const Announce = createContext<(repair: MarkedRepair) => void>(() => undefined);

/** Tells of a repair as it stands after a change. */
export const useAnnounce = (): ((repair: MarkedRepair) => void) => use(Announce);

export function undoChange({ id, state }: MarkedRepair): Promise<MarkedRepair> {
  return callApi('POST', `/api/v1/repairs/${id}/undo`, { status: statusOf(state) });
}

/** Offers to undo the last change of status. It stands apart from the repair's row, which the change may take off the list. */
export function StatusChanges({ children }: { children: ReactNode }): ReactNode {
  const [changed, announce] = useState<MarkedRepair | null>(null);
  return (
    <Announce value={announce}>
      {children}
      <div role="status" className="sticky bottom-3 z-20 mt-3 empty:hidden">
        {changed && <Change key={`${changed.id} ${changed.state}`} repair={changed} />}
      </div>
    </Announce>
  );
}

function Change({ repair }: { repair: MarkedRepair }): ReactNode {
  const [router, announce] = [useRouter(), useAnnounce()];
  const { start, busy, error } = useAction();
  const undo = async (): Promise<void> => announce(await undoChange(repair).finally(() => router.refresh()));
  return (
    <p className="mx-auto flex w-fit items-center gap-3 rounded-lg border bg-surface px-4 py-2 shadow-lg">
      <span className="wrap-anywhere">
        {error ??
          `“${repair.title}” is ${repair.earlier ? 'marked as' : 'back to'} ${REPAIR_STATE_NAMES[repair.state].toLowerCase()}.`}
      </span>
      {repair.earlier && (
        <Button small disabled={busy} onClick={() => start(undo)}>
          Undo
        </Button>
      )}
    </p>
  );
}
