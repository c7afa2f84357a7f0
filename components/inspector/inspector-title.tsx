import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { ARTIFACT_NAMES } from '@/components/run/artifacts-tab';
import { useSpanLabel } from '@/components/run/span-button';
import { KIND_NAMES, SpanIcon } from '@/components/timeline/span-icon';
import { Badge } from '@/components/ui/badge';
import type { SpanDetail } from '@/lib/http/span-detail';
import type { Artifact } from '@/lib/trace/run';
import { durationOf, isPhase, MAIN_AGENT } from '@/lib/trace/span';
import { formatCompact, formatDuration, plural } from '@/lib/words/figures';

export function SpanTitle({ span }: { span: SpanDetail }): ReactNode {
  const label = useSpanLabel();
  const { role, status, usage, exitCode } = span;
  const duration = durationOf(span);
  const facts = [
    isPhase(role) ? 'Phase' : role === 'test' ? 'Test' : KIND_NAMES[span.kind],
    role !== null && role !== 'test' && !isPhase(role) && role.replace('-', ' '),
    span.agent !== MAIN_AGENT && span.agent,
    duration && formatDuration(duration),
    exitCode !== null && `exit code ${exitCode}`,
    usage &&
      (usage.input ?? usage.output) !== null &&
      `${formatCompact(usage.input)} tokens in, ${formatCompact(usage.output)} out`,
  ];
  return (
    <Title icon={<SpanIcon span={span} />} name={label(span.id)} facts={facts.filter(Boolean).join(' · ')}>
      {status === 'error' && <Badge tone="bad">Failed</Badge>}
      {status === 'skipped' && <Badge>Skipped</Badge>}
      {status === 'ok' && role === 'test' && <Badge>Passed</Badge>}
    </Title>
  );
}

export function ArtifactTitle({ artifact: { path, role, text } }: { artifact: Artifact }): ReactNode {
  const icon = <FileText aria-hidden className="size-3.5 shrink-0 text-muted" />;
  return (
    <Title icon={icon} name={path} facts={`${ARTIFACT_NAMES[role]} · ${plural(text.length, 'character')}`} />
  );
}

function Title({
  icon,
  name,
  facts,
  children,
}: {
  icon: ReactNode;
  name: string;
  facts: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <>
      <div className="flex items-center gap-1.5">
        {icon}
        <h2 className="truncate font-semibold" title={name}>
          {name}
        </h2>
        {children}
      </div>
      <p className="truncate text-xs text-muted">{facts}</p>
    </>
  );
}
