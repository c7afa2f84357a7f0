import { Check, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useCan } from '@/components/shell/visitor';
import { useRun } from '@/components/run/run-context';
import { departsFromEngine } from '@/components/run/verdict-words';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { useShortcuts } from '@/components/ui/shortcuts';
import { blameOf } from '@/lib/review/blame';
import { deskHref, DISPUTES } from '@/lib/review/queue';
import { standingOf } from '@/lib/words/names';
import { OverrideDialog } from './override-dialog';
import { useReview } from './use-review';

const TONES = {
  unreviewed: 'neutral',
  confirmed: 'accent',
  overridden: 'accent',
  disputed: 'warn',
  adjudicated: 'accent',
} as const;

export function ReviewActions(): ReactNode {
  const state = useRun();
  const {
    verdict,
    diagnosis: { attribution },
  } = state;
  const { submit, busy, error } = useReview();
  const [overriding, setOverriding] = useState(false);
  const confirm = (): void => {
    if (attribution && !busy) void submit({ decision: 'confirm' });
  };
  // Confirming says more than the engine did: that it is the model's.
  const unexplained = attribution !== null && blameOf(attribution) === 'unexplained';
  const mayReview = useCan('reviewer');
  const shortcuts = [
    { keys: 'c', label: unexplained ? 'Blame the model' : 'Confirm the attribution', run: confirm },
    { keys: 'o', label: 'Override it', run: () => setOverriding(true) },
  ];
  useShortcuts('Review', mayReview ? shortcuts : []);

  const departs = departsFromEngine(state);
  return (
    <div>
      <div className={`flex flex-wrap items-center gap-2 ${verdict ? '' : 'lg:justify-end'}`}>
        {mayReview && attribution && (
          <Button
            variant={verdict?.state === 'unreviewed' && !unexplained ? 'primary' : 'secondary'}
            disabled={busy}
            aria-keyshortcuts="c"
            title={
              unexplained
                ? 'Count this run as the model’s fault, with no mode (c)'
                : 'Confirm the engine’s attribution (c)'
            }
            onClick={confirm}
          >
            <Check aria-hidden /> {unexplained ? 'Blame the model' : departs ? 'Confirm engine’s' : 'Confirm'}
          </Button>
        )}
        {mayReview && (
          <Button aria-keyshortcuts="o" title="Give your own verdict (o)" onClick={() => setOverriding(true)}>
            <Pencil aria-hidden />{' '}
            {verdict ? 'Override' : state.run.outcome === 'passed' ? 'Flag this pass' : 'Attribute a fault'}
          </Button>
        )}
        <span role="status" className="empty:hidden">
          {verdict && <Badge tone={TONES[verdict.state]}>{standingOf(verdict)}</Badge>}
        </span>
        {mayReview && verdict?.state === 'disputed' && (
          <Link href={deskHref(DISPUTES)} className="link">
            Adjudicate
          </Link>
        )}
      </div>
      {error && (
        <p role="alert" className="mt-2 text-bad">
          {error}
        </p>
      )}
      {overriding && <OverrideDialog onClose={() => setOverriding(false)} />}
    </div>
  );
}
