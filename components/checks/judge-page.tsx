import type { ReactNode } from 'react';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { Card } from '@/components/ui/card';
import { ErrorNote } from '@/components/ui/error-note';
import { Link } from '@/components/ui/link';
import { ScrollRegion } from '@/components/ui/page';
import type { JudgeSetup, JudgeStatus } from '@/lib/http/judge';
import type { JudgeJobView } from '@/lib/store/judge-jobs';
import { formatCompact, formatCount, formatTime } from '@/lib/words/figures';
import { formatSpend } from '@/lib/words/judge';
import { ChecksHeader } from './checks-header';
import { JobState } from './job-state';
import { JudgeButton } from './judge-button';

const EXAMPLE = `export OPENAI_API_KEY=…   # or ANTHROPIC_API_KEY, for a Claude model
export FAULTLINE_JUDGE_MODEL=your-model`;

const PURPOSE =
  'A model of your choice investigates the failed runs that no recorded fault explains. It must quote the run word for word, and its accuracy has not been measured.';

export function JudgePage({ status, jobs }: { status: JudgeStatus; jobs: JudgeJobView[] }): ReactNode {
  return (
    <>
      {jobs.some(({ state }) => state === 'running') && <AutoRefresh />}
      <ChecksHeader current="Judge" />
      <div className="grid gap-4">
        {status.state === 'on' ? (
          <Setup {...status} />
        ) : (
          <TurnOn problem={status.state === 'broken' ? status.problem : null} />
        )}
        {jobs.length > 0 && <Jobs jobs={jobs} />}
      </div>
    </>
  );
}

function TurnOn({ problem }: { problem: string | null }): ReactNode {
  return (
    <Card title={problem ? 'The judge cannot start' : 'The judge is off'} description={PURPOSE}>
      <p className="mb-3 max-w-prose">
        Nothing leaves this server until you set the judge up and start a job. Name a model that can call
        tools, and start the server again:
      </p>
      <div className="max-w-prose">
        <ScrollRegion label="An example of the judge’s settings">
          <pre className="w-fit min-w-full rounded-md bg-sunken p-3 text-xs/5">{EXAMPLE}</pre>
        </ScrollRegion>
      </div>
      <p className="mt-3 max-w-prose">
        For a local server or a gateway, set <code>OPENAI_BASE_URL</code> or <code>ANTHROPIC_BASE_URL</code>{' '}
        too. <code>docs/judge.md</code> describes a file for several judges, prices and a budget of your own.
      </p>
      <p className="mt-3 max-w-prose">
        Your coding agent can do the same work with the same tools, and needs no judge:{' '}
        <code>docs/investigator.md</code> says how to connect it.
      </p>
      <ErrorNote error={problem} />
    </Card>
  );
}

function Setup({ judges, budget }: JudgeSetup): ReactNode {
  return (
    <Card title="The judge is on" description={PURPOSE}>
      <ul aria-label="Judges" className="grid gap-1 wrap-anywhere">
        {judges.map(({ name, model, host, contextTokens }) => (
          <li key={name}>
            <span className="font-medium">{name}</span>{' '}
            <span className="text-muted">
              {name !== model && `${model} `}at {host}, with a context of {formatCompact(contextTokens)}{' '}
              tokens
            </span>
          </li>
        ))}
      </ul>
      <p className="mt-3">
        The budget of each job is {formatSpend(budget)}. You see an estimate before anything is sent.
      </p>
      <div className="mt-3 flex flex-wrap gap-2">
        <JudgeButton
          label="Judge the unexplained and undetermined runs"
          filter={{ blame: ['unexplained', 'undetermined'] }}
        />
        <JudgeButton label="Judge all unreviewed failures" filter={{ review: ['unreviewed'] }} />
      </div>
    </Card>
  );
}

function Jobs({ jobs }: { jobs: JudgeJobView[] }): ReactNode {
  return (
    <Card flush title="Jobs">
      <ScrollRegion label="The judge’s jobs">
        <table className="data-table whitespace-nowrap">
          <thead>
            <tr>
              <th>Started</th>
              <th>State</th>
              <th className="text-right">Runs done</th>
              <th className="text-right">Spent</th>
            </tr>
          </thead>
          <tbody>
            {jobs.map(({ id, createdAt, state, done, runs, spent }) => (
              <tr key={id}>
                <td>
                  <Link href={`/checks/judge/${id}`} className="link">
                    {formatTime(createdAt)}
                  </Link>
                </td>
                <td>
                  <JobState state={state} />
                </td>
                <td className="text-right">
                  {formatCount(done)} of {formatCount(runs)}
                </td>
                <td className="text-right">{formatSpend(spent)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
    </Card>
  );
}
