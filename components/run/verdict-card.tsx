import { clsx } from 'clsx';
import { CircleCheck, CircleDashed, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { DisputeWarning } from '@/components/review/dispute-warning';
import { ProposalNote } from '@/components/review/proposal-note';
import { ReviewActions } from '@/components/review/review-actions';
import { ReviewHistory } from '@/components/review/review-history';
import { Link } from '@/components/ui/link';
import { SideBadge, sideColor, SideIcon } from '@/components/ui/side';
import type { Attribution } from '@/lib/diagnose/diagnosis';
import { blameOf } from '@/lib/review/blame';
import { runsHref } from '@/lib/review/run-filter';
import { findEdge } from '@/lib/taxonomy/edges';
import { findMode } from '@/lib/taxonomy/modes';
import { MAIN_AGENT } from '@/lib/trace/span';
import { confidenceWords } from '@/lib/words/confidence';
import { ModeLabel } from './mode-label';
import { useRun } from './run-context';
import { Sentence } from './sentence';
import { SpanButton } from './span-button';
import { departsFromEngine, verdictWords } from './verdict-words';

/** Answers "what happened, and whose is it?". At the desk it is narrow, and the desk has the controls. */
export function VerdictCard({ atDesk }: { atDesk?: boolean }): ReactNode {
  const state = useRun();
  const { run, verdict, diagnosis } = state;
  const { headline, sentence, advice } = verdictWords(state);
  const departs = departsFromEngine(state);
  return (
    <section
      aria-label="Verdict"
      className="rounded-lg border border-l-4 bg-surface"
      style={{ borderLeftColor: verdict ? sideColor(blameOf(verdict)) : 'var(--color-line-strong)' }}
    >
      <div
        className={clsx('grid gap-x-8 gap-y-3 px-4 py-3.5', !atDesk && 'lg:grid-cols-[minmax(0,1fr)_20rem]')}
      >
        <div className="min-w-0 wrap-anywhere">
          <h2 className="flex items-start gap-2 text-lg leading-6 font-semibold tracking-tight">
            <span className="mt-0.5">
              <VerdictIcon />
            </span>
            {headline}
          </h2>
          <p className="mt-1 max-w-4xl text-base">
            <Sentence text={sentence} />
          </p>
          <ProposalNote withControls={!atDesk} />
          <DisputeWarning />
          {advice && !atDesk && (
            <p className="mt-2 max-w-4xl text-muted">
              <span className="font-medium text-ink">{advice.name}: </span>
              <Sentence text={advice.text} />
            </p>
          )}
          {!verdict && run.outcome === 'unknown' && run.ending.kind !== 'open' && run.scores.length === 0 && (
            <p className="mt-1 text-muted">
              To have it diagnosed as a failure, upload a table of outcomes that grades it.
            </p>
          )}
          {departs && diagnosis.attribution && <EngineSaid attribution={diagnosis.attribution} />}
        </div>
        <div className="flex min-w-0 flex-col gap-2.5 empty:hidden">
          <VerdictFacts attribution={departs ? null : diagnosis.attribution} />
          {!atDesk && <ReviewActions />}
        </div>
      </div>
      <ReviewHistory undoable={!atDesk} />
    </section>
  );
}

function VerdictIcon(): ReactNode {
  const { run, verdict, diagnosis } = useRun();
  if (verdict) return <SideIcon side={blameOf(verdict)} className="size-5" />;
  if (diagnosis.unearnedPass) return <TriangleAlert aria-hidden className="size-5 text-warn" />;
  if (run.outcome === 'passed') return <CircleCheck aria-hidden className="size-5 text-good" />;
  if (run.ending.kind === 'open')
    return <LoaderCircle aria-hidden className="size-5 text-muted motion-safe:animate-spin" />;
  return <CircleDashed aria-hidden className="size-5 text-muted" />;
}

function VerdictFacts({ attribution }: { attribution: Attribution | null }): ReactNode {
  const { verdict, calibration } = useRun();
  if (!verdict || verdict.side === 'undetermined') return null;
  const edge = findEdge(findMode(verdict.mode)?.edge ?? '');
  const sure = attribution && confidenceWords(attribution, calibration?.levels);
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-0.5 empty:hidden [&>dt]:text-xs [&>dt]:text-muted">
      {verdict.mode !== null && (
        <>
          <dt>Mode</dt>
          <dd className="font-medium">
            <Link href={runsHref({ mode: verdict.mode })} className="hover:underline">
              <ModeLabel id={verdict.mode} />
            </Link>
          </dd>
        </>
      )}
      {edge && (
        <>
          <dt>Between</dt>
          <dd title={edge.covers}>{edge.name}</dd>
        </>
      )}
      {verdict.rootSpanId !== null && (
        <>
          <dt>Root</dt>
          <dd className="flex items-center gap-1.5">
            <SpanButton id={verdict.rootSpanId} />
            {attribution?.agent && attribution.agent !== MAIN_AGENT && (
              <span className="truncate text-muted">by {attribution.agent}</span>
            )}
          </dd>
        </>
      )}
      {attribution?.investigator !== undefined && (
        <>
          <dt>Read by</dt>
          <dd className="wrap-anywhere">
            <p>{attribution.investigator}</p>
            <p className="text-xs text-muted">A model’s opinion, not a review</p>
          </dd>
        </>
      )}
      {sure && (
        <>
          <dt>Confidence</dt>
          <dd>
            <p>{sure.name}</p>
            {sure.records.map((record) => (
              <p key={record} className="text-xs text-muted first-letter:uppercase">
                {record}
              </p>
            ))}
          </dd>
        </>
      )}
    </dl>
  );
}

function EngineSaid({ attribution }: { attribution: Attribution }): ReactNode {
  return (
    <div className="mt-3 max-w-4xl rounded-md bg-sunken px-3 py-2 text-muted">
      <p className="flex flex-wrap items-center gap-x-2">
        {attribution.investigator ?? 'The engine'} said <SideBadge side={blameOf(attribution)} />
        {attribution.mode !== null && <ModeLabel id={attribution.mode} />}
      </p>
      <p className="mt-0.5">
        <Sentence text={attribution.summary} />
      </p>
    </div>
  );
}
