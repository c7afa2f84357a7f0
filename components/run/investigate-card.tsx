import type { ReactNode } from 'react';
import { AgentPrompt } from '@/components/investigate/agent-prompt';
import { Only, useVisitor } from '@/components/shell/visitor';
import { Link } from '@/components/ui/link';
import { runPrompt } from '@/lib/investigate/run-prompt';
import { blameOf } from '@/lib/review/blame';
import { useRun } from './run-context';

/** The way on from a failure that nothing explains. */
export function InvestigateCard(): ReactNode {
  const { run, verdict } = useRun();
  const hasJudge = useVisitor()?.hasJudge;
  if (!verdict || !['unexplained', 'undetermined'].includes(blameOf(verdict))) return null;
  return (
    <section aria-label="Investigate" className="rounded-lg border bg-surface px-4 py-2.5">
      <AgentPrompt prompt={runPrompt(run.id)} />
      {!hasJudge && (
        <Only role="engineer">
          <p className="mt-1.5 text-xs text-muted">
            Or{' '}
            <Link href="/checks/judge" className="underline">
              set up the judge
            </Link>
            , to have a model investigate from this page.
          </p>
        </Only>
      )}
    </section>
  );
}
