import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { AlignedRuns } from '@/components/compare/aligned-runs';
import { pageCaller } from '@/lib/http/page-caller';
import { alignRuns, hasSteps } from '@/lib/scores/alignment';
import { counterparts } from '@/lib/scores/counterparts';
import { configurationName } from '@/lib/scores/names';
import { attemptsOf, type ScoredRun } from '@/lib/scores/scored-run';
import { loadScoredRuns } from '@/lib/store/boards';
import { loadOutline, loadRun } from '@/lib/store/run-load';
import { findRunView } from '@/lib/store/run-view';
import { OUTCOME_NAMES } from '@/lib/words/names';

export const metadata: Metadata = { title: 'Compare two runs' };

const MOST_TRIES = 5;

/** A run can have a trace of its set-up and grading alone, which leaves nothing to align. */
async function firstWithSteps(projectId: string, runs: ScoredRun[]): Promise<ScoredRun | undefined> {
  for (const run of runs.slice(0, MOST_TRIES)) {
    const outline = await loadOutline(projectId, run.id);
    if (outline && hasSteps(outline)) return run;
  }
  return runs[0];
}

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<Record<string, unknown>>;
}): Promise<ReactNode> {
  const { project } = await pageCaller();
  const query = await searchParams;
  const counting = await loadScoredRuns(project);
  const runs = attemptsOf(counting);
  const first = runs.find(({ id }) => id === query.a) ?? notFound();
  const others = counterparts(first, counting);
  const second =
    query.b === undefined
      ? await firstWithSteps(project.id, others)
      : (runs.find(({ id }) => id === query.b) ?? notFound());
  const a = (await findRunView(project.id, first.id)) ?? notFound();
  if (!second) return <AlignedRuns a={a} pair={null} choices={[]} />;

  const b = (await findRunView(project.id, second.id)) ?? notFound();
  const alignment = alignRuns(
    (await loadRun(project.id, first.id)) ?? notFound(),
    (await loadRun(project.id, second.id)) ?? notFound(),
  );
  const choices = [...new Set([...others, second])].map((run) => ({
    value: run.id,
    label: [OUTCOME_NAMES[run.outcome], configurationName(run), run.trial, run.retried && 'lost attempt']
      .filter(Boolean)
      .join(' · '),
  }));
  return <AlignedRuns a={a} pair={{ b, alignment }} choices={choices} />;
}
