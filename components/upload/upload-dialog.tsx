import type { ReactNode } from 'react';
import { LabelFields } from '@/components/runs/label-fields';
import { Dialog } from '@/components/ui/dialog';
import type { RunLabels } from '@/lib/trace/run';
import { DropZone } from './drop-zone';

interface UploadDialogProps {
  labels: RunLabels;
  onLabels: (labels: RunLabels) => void;
  onPick: (what: 'folder' | 'files') => void;
  onClose: () => void;
}

export function UploadDialog({ labels, onLabels, onPick, onClose }: UploadDialogProps): ReactNode {
  return (
    <Dialog title="Upload traces" onClose={onClose}>
      <DropZone onPick={onPick} />
      <p className="mt-4 mb-2 text-muted">
        To name what the traces leave out, fill these in first. A name that a trace gives stays.
      </p>
      <LabelFields labels={labels} placeholder="From the traces" onChange={onLabels} />
    </Dialog>
  );
}
