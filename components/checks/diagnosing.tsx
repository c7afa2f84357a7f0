import type { ReactNode } from 'react';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import type { DiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { plural } from '@/lib/words/figures';

/** Says that verdicts are stale, and refreshes the page until none is. Then it shows `children`. */
export function Diagnosing({
  backlog,
  children,
}: {
  backlog: DiagnosisBacklog | null;
  children: string;
}): ReactNode {
  if (!backlog) return <span role="status">{children}</span>;
  return (
    <span role="status">
      <AutoRefresh />
      {backlog.runs > 0 ? `Diagnosing ${plural(backlog.runs, 'run')} again…` : 'Diagnosing…'}
    </span>
  );
}
