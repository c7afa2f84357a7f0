import type { ReactNode } from 'react';
import { ProgressBar } from '@/components/ui/progress';
import { filesWithProblems } from '@/lib/import/problems';
import type { Bundle } from '@/lib/store/bundles';
import { formatCount, plural } from '@/lib/words/figures';
import { isWorking } from './send';

/** Reading takes about this share of the work, and diagnosis the rest. */
const READING_SHARE = 0.75;

export function StepProgress({ step, share }: { step: string; share: number }): ReactNode {
  return (
    <div className="min-w-32">
      <p className="mb-1 text-muted">{step}</p>
      <ProgressBar label={step} share={share} />
    </div>
  );
}

/** A bundle's progress while it is worked on, and then what came of it. */
export function BundleStatus({ bundle }: { bundle: Bundle }): ReactNode {
  const { stage, progress, runs, added, problems, notices, replaceable } = bundle;
  if (isWorking(bundle)) {
    if (stage === 'queued') return <StepProgress step="Waiting for the worker" share={0} />;
    if (stage === 'reading')
      return (
        <StepProgress step={`Reading: ${plural(runs, 'run')} so far`} share={progress * READING_SHARE} />
      );
    return (
      <StepProgress
        step={`Diagnosing ${plural(runs, 'run')}`}
        share={READING_SHARE + progress * (1 - READING_SHARE)}
      />
    );
  }
  if (stage === 'failed' && runs === 0) return <p className="text-bad">No run could be read</p>;
  return (
    <p className="text-muted">
      {plural(runs, 'run')}
      {added < runs && `, ${added === 0 ? 'none' : formatCount(added)} new`}
      {problems.length > 0 && (
        <span className="text-warn"> · {filesWithProblems(problems)} not read in full</span>
      )}
      {notices.length > 0 && <span className="text-warn"> · {plural(notices.length, 'notice')}</span>}
      {replaceable.length > 0 && <span className="text-warn"> · may correct an earlier table</span>}
    </p>
  );
}
