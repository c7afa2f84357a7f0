'use client';

import { Scale } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { runApi, useFetched } from '@/components/run/use-fetched';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNote } from '@/components/ui/error-note';
import { Link } from '@/components/ui/link';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import type { JudgeEstimate } from '@/lib/http/judge';
import type { Opinion } from '@/lib/judge/vote';
import { queryString, type RunFilter } from '@/lib/review/run-filter';
import type { JudgeJobView } from '@/lib/store/judge-jobs';
import { formatCount, plural } from '@/lib/words/figures';
import { formatSpend } from '@/lib/words/judge';
import { Votes } from './votes';

/** Shows what judging the failed runs of `filter` would cost, and then starts the job. */
export function JudgeButton({
  filter,
  label = 'Ask the judge',
}: {
  filter: RunFilter;
  label?: string;
}): ReactNode {
  // The page may move on to another filter while the dialog is open.
  const [asked, setAsked] = useState<RunFilter | null>(null);
  const onlyRun = filter.id?.length === 1 ? filter.id[0] : undefined;
  return (
    <>
      <Button onClick={() => setAsked(filter)}>
        <Scale aria-hidden />
        {label}
      </Button>
      {asked && (
        <Dialog title="Ask the judge" onClose={() => setAsked(null)}>
          {onlyRun !== undefined && <LastOpinion runId={onlyRun} />}
          <Start filter={asked} />
        </Dialog>
      )}
    </>
  );
}

function LastOpinion({ runId }: { runId: string }): ReactNode {
  const path = runApi(runId, 'opinion');
  const { value, retry } = useFetched<{ opinion: Opinion | null }>(path, null);
  const router = useRouter();
  const { start, busy, error } = useAction();
  if (!value?.opinion) return null;

  async function discard(): Promise<void> {
    await callApi('DELETE', path);
    retry();
    router.refresh();
  }

  return (
    <section className="mb-4 border-b pb-4">
      <div className="mb-1.5 flex items-center justify-between">
        <h3 className="font-medium">Its last opinion</h3>
        <Button small variant="quiet" disabled={busy} onClick={() => start(discard)}>
          Discard it
        </Button>
      </div>
      <Votes opinion={value.opinion} />
      <ErrorNote error={error} />
    </section>
  );
}

function Start({ filter }: { filter: RunFilter }): ReactNode {
  const router = useRouter();
  const {
    value,
    error: refusal,
    retry,
  } = useFetched<JudgeEstimate>(`/api/v1/judge/estimate${queryString(filter)}`, null);
  const { start, busy, error } = useAction();
  if (refusal) {
    return (
      <p className="wrap-anywhere">
        {refusal}{' '}
        <Link href="/checks/judge" className="link">
          About the judge
        </Link>
      </p>
    );
  }
  if (!value)
    return (
      <p role="status" className="text-muted">
        Working out the cost…
      </p>
    );
  const { estimate, lost, selection, budget, judges } = value;
  if (estimate.runs === 0 && estimate.sampled === lost) {
    return <p>There is nothing to ask. The judge reads only failed runs that no recorded fault explains.</p>;
  }

  async function begin(): Promise<void> {
    const job = await callApi<JudgeJobView>('POST', '/api/v1/judge/jobs', { ...filter, selection }).catch(
      (failure: unknown) => {
        retry();
        throw failure;
      },
    );
    router.push(`/checks/judge/${job.id}`);
  }

  const isSampled = estimate.sampled < lost;
  const overBudget = estimate.usd > (budget.usd ?? Infinity) || estimate.tokens > (budget.tokens ?? Infinity);
  const facts = {
    Runs: `${isSampled ? 'About ' : ''}${formatCount(estimate.runs)} of ${plural(lost, 'failed run')}`,
    Estimate: `${formatSpend(estimate)}, in ${plural(estimate.requests, 'request')}`,
    Budget: formatSpend(budget),
    'Sent to': judges.map(({ name, host }) => `${name} at ${host}`).join('; '),
  };
  return (
    <>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5">
        {Object.entries(facts).map(([name, fact]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{fact}</dd>
          </div>
        ))}
      </dl>
      <p className="mt-3 text-muted">
        {isSampled && `The estimate is scaled up from ${plural(estimate.sampled, 'run')}. `}
        {estimate.runs < lost && 'Runs that a recorded fault explains are not sent. '}
        Cached replies cost nothing. The judge’s accuracy has not been measured.
      </p>
      {overBudget && (
        <p className="mt-3 rounded-md bg-warn-soft px-3 py-2 text-warn">
          The estimate is over the budget, so the job will probably stop part of the way.
        </p>
      )}
      <ErrorNote error={error} />
      <div className="mt-5 flex justify-end">
        <Button variant="primary" disabled={busy} onClick={() => start(begin)}>
          Send and start
        </Button>
      </div>
    </>
  );
}
