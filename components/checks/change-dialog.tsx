import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNote } from '@/components/ui/error-note';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import { PreviewResult } from './preview-result';
import { usePreview } from './use-preview';

interface ChangeDialogProps {
  title: string;
  /** The route that makes the change, and the one that previews it. Both take `body`. */
  call: [method: string, path: string];
  previewPath: string;
  body?: unknown;
  /** What the button says. */
  action: string;
  danger?: boolean;
  onClose: () => void;
}

/** Shows what a change of rules or muted checks would do, and then makes it. */
export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { title, call, previewPath, body, action, danger, onClose } = props;
  const router = useRouter();
  const [request] = useState({ path: previewPath, body });
  const { preview, error: refusal } = usePreview(request);
  const { start, busy, error } = useAction();

  async function apply(): Promise<void> {
    await callApi(...call, body);
    onClose();
    router.refresh();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <div className="-mx-4 whitespace-normal">
        {preview ? (
          <PreviewResult preview={preview} />
        ) : (
          !refusal && <p className="px-4 text-muted">Trying it on the runs…</p>
        )}
      </div>
      <ErrorNote error={error ?? refusal} />
      <div className="mt-4 flex items-center justify-between gap-4 whitespace-normal">
        <p className="text-xs text-muted">Every run is diagnosed again. Reviews stay as they are.</p>
        <Button variant={danger ? 'danger' : 'primary'} disabled={busy} onClick={() => start(apply)}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
