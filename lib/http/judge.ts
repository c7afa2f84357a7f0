// What the judge's routes and pages share.
import { loadJudgeConfig, type SampledEstimate } from '@/lib/jobs/judge';
import type { Budget } from '@/lib/judge/budget';
import { keyOf, type JudgeConfig } from '@/lib/judge/config';
import type { SelectedRuns } from '@/lib/review/selection';
import { currentSettings, hasJudge } from '@/lib/settings/settings';
import { MOST_RUNS_A_JOB } from '@/lib/store/judge-jobs';
import { listRunIds } from '@/lib/store/run-list';
import { requireSelection, selectRuns } from '@/lib/store/run-selection';
import { VERDICT_SIDES } from '@/lib/taxonomy/sides';
import { errorMessage } from '@/lib/words/errors';
import { formatCount } from '@/lib/words/figures';
import { HttpError } from './errors';

/** What may be shown of the judge's settings. */
export interface JudgeSetup {
  judges: { name: string; model: string; host: string; contextTokens: number }[];
  budget: Budget;
}

export interface JudgeEstimate extends JudgeSetup {
  /** How many failed runs match the filter. */
  lost: number;
  /** Of those runs. A job that is given it sends no others. */
  selection: string;
  estimate: SampledEstimate;
}

export type JudgeStatus =
  { state: 'off' } | { state: 'broken'; problem: string } | ({ state: 'on' } & JudgeSetup);

/** A 409 where the judge is off, or could not start. */
export function requireJudge(): JudgeConfig {
  try {
    const config = loadJudgeConfig(currentSettings());
    for (const endpoint of config.judges) keyOf(endpoint, process.env);
    return config;
  } catch (error) {
    throw new HttpError(409, errorMessage(error));
  }
}

export function setupOf({ judges, budget }: JudgeConfig): JudgeSetup {
  return {
    judges: judges.map(({ name, model, baseUrl, contextTokens }) => ({
      name,
      model,
      host: new URL(baseUrl).host,
      contextTokens,
    })),
    budget,
  };
}

export function judgeStatus(): JudgeStatus {
  if (!hasJudge(currentSettings())) return { state: 'off' };
  try {
    return { state: 'on', ...setupOf(requireJudge()) };
  } catch (error) {
    return { state: 'broken', problem: errorMessage(error) };
  }
}

/** The runs of the filter that have an attribution, oldest first. A selection is of those alone, as an estimate gives it. */
export async function lostRunIds(
  projectId: string,
  runs: SelectedRuns,
): Promise<{ ids: string[]; selection: string }> {
  const lost = { ...runs, engine: runs.engine ?? [...VERDICT_SIDES] };
  const { total, selection } = await selectRuns(projectId, lost);
  if (total > MOST_RUNS_A_JOB) {
    throw new HttpError(
      400,
      `One job takes ${formatCount(MOST_RUNS_A_JOB)} failed runs at most. Narrow the filter.`,
    );
  }
  const pinned = { ...lost, selection: runs.selection ?? selection };
  const ids = await listRunIds(projectId, pinned);
  if (runs.selection !== undefined) await requireSelection(projectId, pinned);
  return { ids, selection: pinned.selection };
}
