import { useState, type ReactNode } from 'react';
import { ModePicker } from '@/components/review/mode-picker';
import { useRun } from '@/components/run/run-context';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { findMode, type Mode } from '@/lib/taxonomy/modes';

export function ModeDialog({
  onPick,
  onClose,
}: {
  onPick: (mode: Mode) => void;
  onClose: () => void;
}): ReactNode {
  const { verdict } = useRun();
  const [mode, setMode] = useState(findMode(verdict?.mode ?? null) ?? null);
  const side = !verdict || verdict.side === 'undetermined' ? 'model' : verdict.side;
  return (
    <Dialog title="Answer with a mode" onClose={onClose}>
      <ModePicker side={side} mode={mode?.id ?? null} onChange={setMode} onPick={onPick} />
      <div className="mt-3 flex items-center justify-between gap-3">
        <p className="text-xs text-muted">Arrow keys choose, and Enter answers. The mode gives the side.</p>
        <Button once variant="primary" disabled={!mode} onClick={() => mode && onPick(mode)}>
          Answer
        </Button>
      </div>
    </Dialog>
  );
}

export function NoteDialog({
  note,
  onSave,
  onClose,
}: {
  note: string;
  onSave: (note: string) => void;
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog title="Note" onClose={onClose}>
      <textarea
        aria-label="Note"
        rows={4}
        value={note}
        placeholder="What happened, for whoever reads this next"
        onChange={(event) => onSave(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          onClose();
        }}
        className="block field w-full"
      />
      <p className="mt-2 text-xs text-muted">
        Enter keeps it, to be saved with your answer. Shift+Enter starts a line.
      </p>
    </Dialog>
  );
}
