import type { ReactNode } from 'react';
import type { JudgeSetup } from '@/lib/http/judge';
import type { Estimate } from '@/lib/judge/estimate';
import { plural } from '@/lib/words/figures';
import { formatSpend } from '@/lib/words/judge';

interface Props {
  /** Which runs are sent, in words. */
  runs: string;
  estimate: Estimate;
  setup: JudgeSetup;
  /** Sentences that qualify the estimate. */
  children?: ReactNode;
}

/** What a person has to know before any run is sent. */
export function JudgeEstimateFacts({
  runs,
  estimate,
  setup: { budget, judges },
  children,
}: Props): ReactNode {
  const overBudget = estimate.usd > (budget.usd ?? Infinity) || estimate.tokens > (budget.tokens ?? Infinity);
  const facts = {
    Runs: runs,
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
        {children}
        The judge chooses how much to read, and may open other runs of the same task, passing ones too. All
        that it reads is sent. Cached replies cost nothing. Its accuracy has not been measured.
      </p>
      {overBudget && (
        <p className="mt-3 rounded-md bg-warn-soft px-3 py-2 text-warn">
          The estimate is over the budget, so the job will probably stop part of the way.
        </p>
      )}
    </>
  );
}
