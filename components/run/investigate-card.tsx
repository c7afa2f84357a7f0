import type { ReactNode } from 'react';
import { AgentPrompt } from '@/components/investigate/agent-prompt';
import { runPrompt } from '@/lib/investigate/run-prompt';
import { blameOf } from '@/lib/review/blame';
import { useRun } from './run-context';

/** The way on from a failure that nothing explains. */
export function InvestigateCard(): ReactNode {
  const { run, verdict } = useRun();
  if (!verdict || !['unexplained', 'undetermined'].includes(blameOf(verdict))) return null;
  return (
    <section aria-label="Investigate" className="rounded-lg border bg-surface px-4 py-2.5">
      <AgentPrompt prompt={runPrompt(run.id)} />
    </section>
  );
}
