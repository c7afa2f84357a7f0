import { JUDGE_NAME, opinionBy } from '@/lib/analysis/analysis';
import { BudgetReached } from '@/lib/judge/budget';
import { judgeConfigSchema, type JudgeConfig } from '@/lib/judge/config';
import { addEstimates, estimateRun, type Estimate } from '@/lib/judge/estimate';
import { convenePanel, forEachAtOnce, needsJudge, type Panel } from '@/lib/judge/panel';
import { readJsonFile } from '@/lib/settings/json-file';
import type { Settings } from '@/lib/settings/settings';
import { findRunVersion } from '@/lib/store/analyses';
import { endJudgeJob, findJudgeJob, JobEnded, jobLedger, markJudged } from '@/lib/store/judge-jobs';
import { replyCache } from '@/lib/store/judge-replies';
import type { Job } from '@/lib/store/queue';
import { loadRun } from '@/lib/store/run-load';
import { errorMessage } from '@/lib/words/errors';
import { recordAnalysis } from './record-analysis';

/** An estimate reads this many runs at most, spread evenly, and scales the result. */
const ESTIMATE_SAMPLE = 60;

/** Throws where the judge is off. The file is read at each use, so a raised budget needs no restart. */
export function loadJudgeConfig({ judgeFile }: Settings): JudgeConfig {
  if (judgeFile === undefined) throw new Error('The judge is off. Set FAULTLINE_JUDGE_FILE to turn it on.');
  return readJsonFile(judgeFile, judgeConfigSchema);
}

/** Judges the job's runs that are not done yet. Given the job again after a crash, it goes on from its cache. */
export async function judgeRuns(
  { data: { projectId, jobId } }: Job<'judge'>,
  settings: Settings,
): Promise<void> {
  const job = await findJudgeJob(projectId, jobId);
  if (job?.state !== 'running') return;
  const done = new Set(job.doneIds);
  try {
    const config = loadJudgeConfig(settings);
    const panel = convenePanel(config, jobLedger(jobId, config.budget), process.env);
    const left = job.runIds.filter((id) => !done.has(id));
    await forEachAtOnce(left, config.concurrency, async (id) => {
      await judgeRun(projectId, id, panel);
      await markJudged(jobId, id);
    });
    await endJudgeJob(jobId, 'done');
  } catch (error) {
    if (error instanceof JobEnded) return;
    await endJudgeJob(jobId, error instanceof BudgetReached ? 'stopped' : 'failed', errorMessage(error));
  }
}

async function judgeRun(projectId: string, id: string, panel: Panel): Promise<void> {
  const version = await findRunVersion(projectId, id);
  const run = await loadRun(projectId, id);
  if (!version || !run || !needsJudge(run)) return;
  try {
    const opinion = await panel(run, replyCache(version.key));
    await recordAnalysis({ projectId }, version, opinionBy(JUDGE_NAME, opinion));
  } catch (error) {
    // A run that is removed meanwhile takes its cache with it, and must not end the job.
    if (await findRunVersion(projectId, id)) throw error;
  }
}

export interface SampledEstimate extends Estimate {
  /** How many runs were read for it. */
  sampled: number;
}

export async function estimateRuns(
  projectId: string,
  ids: readonly string[],
  config: JudgeConfig,
): Promise<SampledEstimate> {
  const sampled = Math.min(ids.length, ESTIMATE_SAMPLE);
  const estimates: Estimate[] = [];
  for (let index = 0; index < sampled; index++) {
    const run = await loadRun(projectId, ids[Math.floor(((index + 0.5) * ids.length) / sampled)] ?? '');
    if (run && needsJudge(run)) estimates.push(estimateRun(run, config));
  }
  return { ...addEstimates(estimates, ids.length / Math.max(1, sampled)), sampled };
}
