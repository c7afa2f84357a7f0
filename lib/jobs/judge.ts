import type { Casebook } from '@/lib/investigate/casebook';
import { BudgetReached } from '@/lib/judge/budget';
import type { JudgeConfig } from '@/lib/judge/config';
import { configOfFile, configOfModel } from '@/lib/judge/config-source';
import { docketOf, type Docket } from '@/lib/judge/docket';
import { estimateDocket, type Estimate } from '@/lib/judge/estimate';
import { answering, DIAGNOSING, type Goal } from '@/lib/judge/goals';
import { convenePanel, forEachAtOnce, type Panel } from '@/lib/judge/panel';
import type { Settings } from '@/lib/settings/settings';
import { findRunVersion } from '@/lib/store/analyses';
import { endJudgeJob, findJudgeJob, JobEnded, jobLedger, markJudged } from '@/lib/store/judge-jobs';
import { replyCache } from '@/lib/store/judge-replies';
import type { Job } from '@/lib/store/queue';
import { errorMessage } from '@/lib/words/errors';
import { projectCasebook } from './project-casebook';
import { recordAnalysis } from './record-analysis';

/** An estimate reads this many runs at most, spread evenly, and scales the result. */
const ESTIMATE_SAMPLE = 60;

/** Throws where the judge is off. The file is read at each use, so a raised budget needs no restart. */
export function loadJudgeConfig({ judgeFile, judgeModel }: Settings): JudgeConfig {
  if (judgeFile !== undefined) return configOfFile(judgeFile, process.env);
  if (judgeModel !== undefined) return configOfModel(judgeModel, process.env);
  throw new Error('The judge is off. Set FAULTLINE_JUDGE_MODEL or FAULTLINE_JUDGE_FILE to turn it on.');
}

async function goalOf({ questions }: Casebook, questionId: string | null): Promise<Goal> {
  if (questionId === null) return DIAGNOSING;
  const question = await questions.find(questionId);
  if (!question) throw new Error('The question is gone.');
  return answering(question);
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
    const casebook = projectCasebook({ projectId });
    const docket = docketOf(casebook, await goalOf(casebook, job.questionId));
    const left = job.runIds.filter((id) => !done.has(id));
    await forEachAtOnce(left, config.concurrency, async (id) => {
      await markJudged(jobId, id, await judgeRun(projectId, id, docket, panel));
    });
    await endJudgeJob(jobId, 'done');
  } catch (error) {
    if (error instanceof JobEnded) return;
    await endJudgeJob(jobId, error instanceof BudgetReached ? 'stopped' : 'failed', errorMessage(error));
  }
}

/** Gives the reason where the judges could not read the run. */
async function judgeRun(projectId: string, id: string, docket: Docket, panel: Panel): Promise<string | null> {
  const version = await findRunVersion(projectId, id);
  const hearing = version && (await docket(id));
  if (!version || !hearing) return null;
  try {
    const ruling = await panel(hearing, replyCache(version.key));
    if (!ruling.analysis) return ruling.rejection;
    await recordAnalysis({ projectId }, version, ruling.analysis);
  } catch (error) {
    // A run that is removed meanwhile takes its cache with it, and must not end the job.
    if (await findRunVersion(projectId, id)) throw error;
  }
  return null;
}

export interface SampledEstimate extends Estimate {
  /** How many runs were read for it. */
  sampled: number;
}

export async function estimateRuns(
  projectId: string,
  ids: readonly string[],
  config: JudgeConfig,
  goal = DIAGNOSING,
): Promise<SampledEstimate> {
  const sampled = Math.min(ids.length, ESTIMATE_SAMPLE);
  const step = ids.length / Math.max(1, sampled);
  const sample = Array.from({ length: sampled }, (_, index) => ids[Math.floor((index + 0.5) * step)] ?? '');
  const docket = docketOf(projectCasebook({ projectId }), goal);
  return { ...(await estimateDocket(docket, sample, config, step)), sampled };
}
