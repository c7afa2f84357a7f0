import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode, type SyntheticEvent } from 'react';
import { useRun } from '@/components/run/run-context';
import { useSpanLabel } from '@/components/run/span-button';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { SideIcon } from '@/components/ui/side';
import { SIDE_INFO, VERDICT_SIDES, type VerdictSide } from '@/lib/taxonomy/sides';
import { excerpt } from '@/lib/trace/quote';
import { DisputeWarning } from './dispute-warning';
import { ModePicker } from './mode-picker';
import { useReview } from './use-review';

export function OverrideDialog({
  adjudicate,
  onClose,
}: {
  adjudicate: boolean;
  onClose: () => void;
}): ReactNode {
  const { verdict, target } = useRun();
  const { submit, busy, error } = useReview();
  const [side, setSide] = useState<VerdictSide>(verdict?.side ?? 'model');
  const [mode, setMode] = useState(verdict?.mode ?? null);
  const [root, setRoot] = useState(verdict?.rootSpanId ?? null);
  const [note, setNote] = useState('');
  const form = useRef<HTMLFormElement>(null);
  // A dialog focuses its first control, which would ring a side that is not the chosen one.
  useEffect(() => form.current?.querySelector<HTMLElement>(':checked')?.focus(), []);

  const save = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (busy) return;
    const blame = side === 'undetermined' ? { mode: null, rootSpanId: null } : { mode, rootSpanId: root };
    void submit({ decision: 'override', side, ...blame, note: note.trim() || null, adjudicate }).then(
      (saved) => saved && onClose(),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) save(event);
  };
  const chooseSide = (chosen: VerdictSide): void => {
    setSide(chosen);
    setMode(chosen === verdict?.side ? verdict.mode : null);
  };

  return (
    <Dialog title={adjudicate ? 'Adjudicate: whose is it to fix?' : 'Whose is it to fix?'} onClose={onClose}>
      <form ref={form} onSubmit={save} onKeyDown={onKeyDown} className="space-y-3.5">
        <SidePicker side={side} onChange={chooseSide} />
        {side !== 'undetermined' && (
          <>
            <ModePicker
              side={side}
              mode={mode}
              onChange={(chosen) => {
                setMode(chosen?.id ?? null);
                if (chosen) setSide(chosen.side);
              }}
            />
            <RootPicker root={root} selected={target?.rowId ?? null} onChange={setRoot} />
          </>
        )}
        <label className="block">
          <span className="mb-1 block font-medium">Note</span>
          <textarea
            value={note}
            onChange={(event) => setNote(event.target.value)}
            rows={2}
            placeholder="What happened, for whoever reads this next"
            className="block field w-full"
          />
        </label>
        <DisputeWarning />
        {error && (
          <p role="alert" className="text-bad">
            {error}
          </p>
        )}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button once type="submit" variant="primary" disabled={busy} title="Ctrl+Enter">
            {adjudicate ? 'Save adjudication' : 'Save override'}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

function SidePicker({
  side,
  onChange,
}: {
  side: VerdictSide;
  onChange: (side: VerdictSide) => void;
}): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">Side</legend>
      <div className="grid grid-cols-2 gap-1.5 sm:grid-cols-3">
        {VERDICT_SIDES.map((option) => (
          <label
            key={option}
            className="relative flex h-8 items-center gap-1.5 rounded-md border border-line-strong px-2.5 outline-accent hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft has-checked:font-medium has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name="side"
              checked={side === option}
              onChange={() => onChange(option)}
              className="absolute inset-0 cursor-pointer appearance-none outline-none"
            />
            <SideIcon side={option} className="pointer-events-none size-3.5" />
            {SIDE_INFO[option].name}
          </label>
        ))}
      </div>
      <p className="mt-1 text-xs text-muted">{SIDE_INFO[side].covers}.</p>
    </fieldset>
  );
}

/** Up to this many spans are all listed; in a longer run the timeline is the way to find one. */
const MAX_LISTED = 500;

interface RootPickerProps {
  root: string | null;
  selected: string | null;
  onChange: (id: string | null) => void;
}

function RootPicker({ root, selected, onChange }: RootPickerProps): ReactNode {
  const { tree, verdict, diagnosis, spanById } = useRun();
  const label = useSpanLabel();
  if (tree.nodes.length === 0) return null;
  const candidates = diagnosis.attribution?.candidates.map(({ spanId }) => spanId) ?? [];
  const suggested = new Set(
    [selected, verdict?.rootSpanId, ...candidates].filter((id) => typeof id === 'string'),
  );
  const others =
    tree.nodes.length > MAX_LISTED
      ? []
      : tree.nodes.map(({ span }) => span.id).filter((id) => !suggested.has(id));
  const option = (id: string): ReactNode => (
    <option key={id} value={id}>
      {[label(id), excerpt(spanById(id)?.preview ?? '', 48)].filter(Boolean).join(': ')}
    </option>
  );
  return (
    <div>
      <label htmlFor="root-span" className="mb-1 block font-medium">
        Root span
      </label>
      <div className="flex gap-2">
        <select
          id="root-span"
          value={root ?? ''}
          onChange={(event) => onChange(event.target.value || null)}
          className="field w-0 flex-1"
        >
          <option value="">No span is at fault</option>
          <optgroup label="Selected or suggested">{[...suggested].map(option)}</optgroup>
          {others.length > 0 && <optgroup label="Other spans">{others.map(option)}</optgroup>}
        </select>
        {selected !== null && selected !== root && (
          <Button onClick={() => onChange(selected)}>Use the selected span</Button>
        )}
      </div>
    </div>
  );
}
