import { clsx } from 'clsx';
import { Split } from 'lucide-react';
import type { ReactNode } from 'react';
import { QuerySelect, type Choice } from '@/components/scoreboard/query-select';
import { Warnings } from '@/components/scoreboard/warnings';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { OutcomeLabel } from '@/components/ui/outcome';
import { EmptyState, PageHeader } from '@/components/ui/page';
import { SideBadge } from '@/components/ui/side';
import { blameOf } from '@/lib/review/blame';
import { queryString, runHref } from '@/lib/review/run-filter';
import { failed, hasSteps, type AlignedStep, type Alignment } from '@/lib/scores/alignment';
import { configurationName } from '@/lib/scores/names';
import type { RunView } from '@/lib/store/run-view';
import type { SpanOutline } from '@/lib/trace/outline';
import { formatCount, plural } from '@/lib/words/figures';
import { runTitle } from '@/lib/words/names';

const MOST_STEPS = 500;
/** Steps shown before the divergence, where a run is too long to show whole. */
const LEAD_IN = 50;

interface AlignedRunsProps {
  a: RunView;
  /** Null where no other run tried the task. */
  pair: { b: RunView; alignment: Alignment } | null;
  choices: Choice[];
}

export function AlignedRuns({ a, pair, choices }: AlignedRunsProps): ReactNode {
  const title = `${runTitle(a.run)}, step by step`;
  if (!pair) {
    return (
      <>
        <PageHeader title={title} />
        <Card>
          <EmptyState title="No other run of this task">
            Upload a second run of it, and the two are aligned here.
          </EmptyState>
        </Card>
      </>
    );
  }
  const { b, alignment } = pair;
  const { steps } = alignment;
  const silent = [a, b].flatMap(({ run }, side) => (hasSteps(run) ? [] : [side ? 'B' : 'A']));
  const divergence = silent.length > 0 ? null : alignment.divergence;
  const first = steps.length > MOST_STEPS ? Math.max(0, (divergence ?? 0) - LEAD_IN) : 0;
  const shown = steps.slice(first, first + MOST_STEPS);
  const spans = {
    a: new Map(a.run.spans.map((span) => [span.id, span])),
    b: new Map(b.run.spans.map((span) => [span.id, span])),
  };
  return (
    <>
      <PageHeader
        title={title}
        description={
          silent.length > 0
            ? `No step of the agent was recorded in ${silent.join(' or ')}, so the runs cannot be aligned.`
            : finding(alignment)
        }
        actions={
          <QuerySelect
            label="Run B"
            name="b"
            value={b.run.id}
            choices={choices}
            className="max-w-[min(28rem,90vw)]"
          />
        }
      />
      <Warnings warnings={a.run.task === b.run.task ? [] : ['These runs are of different tasks.']} />
      <Card flush>
        <table className="w-full table-fixed text-left">
          <thead>
            <tr className="align-top">
              <th scope="col" className="w-9 sm:w-14">
                <span className="sr-only">Step</span>
              </th>
              <RunHeading name="A" view={a} />
              <RunHeading name="B" view={b} />
            </tr>
          </thead>
          <tbody>
            {shown.map((step, index) => (
              <StepRows
                key={first + index}
                position={first + index}
                step={step}
                diverges={first + index === divergence}
              >
                <StepCell view={a} span={step.a && spans.a.get(step.a.id)} />
                <StepCell view={b} span={step.b && spans.b.get(step.b.id)} />
              </StepRows>
            ))}
          </tbody>
        </table>
        {shown.length < steps.length && (
          <p className="border-t px-4 py-3 text-muted">
            Steps {formatCount(first + 1)} to {formatCount(first + shown.length)} of{' '}
            {formatCount(steps.length)}. Each run’s page has all of its own.
          </p>
        )}
      </Card>
    </>
  );
}

function finding({ steps, divergence, basis }: Alignment): string {
  if (divergence === null) return `The runs have the same ${basis}, in the same order.`;
  const shared = steps.filter(({ match }) => match !== 'different').length;
  return `The runs part at step ${formatCount(divergence + 1)}, and share ${formatCount(shared)} of ${plural(steps.length, 'step')}, aligned on their ${basis}.`;
}

function RunHeading({ name, view: { run, verdict, diagnosis } }: { name: string; view: RunView }): ReactNode {
  return (
    <th scope="col" className="px-2 py-3 font-normal wrap-anywhere sm:px-3">
      <Link className="font-semibold link" href={runHref(run.id)}>
        {name}: {configurationName(run)}
      </Link>
      <span className="mt-1 flex flex-wrap items-center gap-2">
        <OutcomeLabel outcome={run.outcome} />
        {verdict && <SideBadge side={blameOf(verdict)} />}
      </span>
      {verdict && diagnosis.attribution && blameOf(verdict) === blameOf(diagnosis.attribution) && (
        <span className="mt-1 line-clamp-4 text-muted">{diagnosis.attribution.summary}</span>
      )}
    </th>
  );
}

interface StepRowsProps {
  step: AlignedStep;
  position: number;
  diverges: boolean;
  children: ReactNode;
}

function StepRows({ step, position, diverges, children }: StepRowsProps): ReactNode {
  const same = step.match === 'same';
  return (
    <>
      {diverges && (
        <tr id="divergence" className="border-t bg-accent-soft text-accent">
          <td colSpan={3} className="px-3 pt-2 font-medium">
            <Split aria-hidden className="mr-1.5 inline size-3.5" />
            First divergence:{' '}
            {step.match === 'result'
              ? 'the same action succeeded in one run only'
              : step.a && step.b
                ? 'they act differently'
                : `only ${step.a ? 'A' : 'B'} takes this step`}
          </td>
        </tr>
      )}
      <tr
        className={clsx(
          'align-top',
          diverges ? 'bg-accent-soft' : 'border-t',
          same && 'bg-sunken text-muted',
        )}
      >
        <th scope="row" className="py-2 pl-2 text-xs font-normal text-muted tabular-nums sm:pl-3">
          {position + 1} <span aria-hidden>{same && '='}</span>
          <span className="sr-only">{same ? 'the same' : 'different'}</span>
        </th>
        {children}
      </tr>
    </>
  );
}

function StepCell({ view, span }: { view: RunView; span: SpanOutline | null | undefined }): ReactNode {
  if (!span) return <td />;
  return (
    <td className="px-2 py-1.5 wrap-anywhere sm:px-3">
      <Link
        href={`${runHref(view.run.id)}${queryString({ span: span.id })}`}
        className="mr-2 hover:underline"
      >
        <span className="mr-2 font-medium">{span.name}</span>
        <span className="font-mono text-xs">{span.preview}</span>
      </Link>
      {failed(span) && (
        <Badge tone="bad">
          {span.status === 'pending' ? 'No result' : span.exitCode ? `Exit ${span.exitCode}` : 'Error'}
        </Badge>
      )}{' '}
      {view.verdict?.rootSpanId === span.id && <Badge tone="warn">Root</Badge>}
    </td>
  );
}
