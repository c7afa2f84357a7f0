import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import type { Bundle } from '@/lib/store/bundles';
import { BundleStatus, StepProgress } from './bundle-status';
import { isWorking } from './send';

/** An upload that was started in this window. */
export interface Transfer {
  key: number;
  name: string;
  /** The share of its bytes that has gone out. */
  sent: number;
  bundle?: Bundle;
  repeated?: boolean;
  error?: string;
}

interface UploadTrayProps {
  transfers: Transfer[];
  onDismiss: (key: number) => void;
}

export function UploadTray({ transfers, onDismiss }: UploadTrayProps): ReactNode {
  return (
    <aside
      aria-label="Uploads in progress"
      className="fixed right-3 bottom-3 z-40 grid w-84 max-w-[calc(100vw-1.5rem)] gap-2"
    >
      {transfers.map((transfer) => (
        <div key={transfer.key} role="status" className="min-w-0 rounded-lg border bg-surface p-3 shadow-lg">
          <div className="-mt-1 -mr-1 flex items-center justify-between gap-2">
            <p className="truncate font-medium">{transfer.name}</p>
            <Button variant="quiet" small aria-label="Dismiss" onClick={() => onDismiss(transfer.key)}>
              <X aria-hidden />
            </Button>
          </div>
          <TransferStatus transfer={transfer} onOpen={() => onDismiss(transfer.key)} />
        </div>
      ))}
    </aside>
  );
}

function TransferStatus({ transfer, onOpen }: { transfer: Transfer; onOpen: () => void }): ReactNode {
  const { bundle, repeated, error, sent } = transfer;
  if (error) return <p className="wrap-anywhere text-bad">{error}</p>;
  if (!bundle) return <StepProgress step="Sending" share={sent} />;
  if (isWorking(bundle)) return <BundleStatus bundle={bundle} />;
  return (
    <>
      {repeated ? (
        <p className="text-muted">Uploaded before, so nothing was added</p>
      ) : (
        <BundleStatus bundle={bundle} />
      )}
      {bundle.status === 'failed' && (
        <p className="mt-1 line-clamp-3 wrap-anywhere">{bundle.problems[0]?.message}</p>
      )}
      <Link href={`/uploads/${bundle.id}`} onClick={onOpen} className="mt-1 inline-block link">
        See the results
      </Link>
    </>
  );
}
