import type { ReactNode } from 'react';
import { JobState } from '@/components/checks/job-state';
import { Only, useVisitor } from '@/components/shell/visitor';
import { CallButton } from '@/components/ui/call-button';
import { Link } from '@/components/ui/link';
import type { JudgeJobView } from '@/lib/store/judge-jobs';
import { formatCount, plural } from '@/lib/words/figures';
import { formatSpend } from '@/lib/words/judge';

/** One of the judge's jobs on a question. */
export function JobLine({
  job: { id, state, message, done, runs, spent },
}: {
  job: JudgeJobView;
}): ReactNode {
  const isRunning = state === 'running';
  const hasJudge = useVisitor()?.hasJudge;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 wrap-anywhere">
      <JobState state={state} />
      <span>
        <Link href={`/checks/judge/${id}`} className="link">
          The judge’s job
        </Link>
        : {formatCount(done)} of {plural(runs, 'run')}, {formatSpend(spent)}
        {message && `. ${message}`}
      </span>
      {(isRunning || (state !== 'done' && hasJudge)) && (
        <Only role="engineer">
          <CallButton
            call={['PATCH', `/api/v1/judge/jobs/${id}`, { state: isRunning ? 'stopped' : 'running' }]}
          >
            {isRunning ? 'Stop' : 'Resume'}
          </CallButton>
        </Only>
      )}
    </div>
  );
}
