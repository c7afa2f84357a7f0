import { randomUUID } from 'node:crypto';
import type { Budget, Ledger } from '@/lib/judge/budget';
import { redacted } from '@/lib/settings/redaction';
import { storable } from '@/lib/trace/storable';
import { db, transaction } from './connection';
import type { JudgeJob } from './generated/client';
import { enqueue } from './queue';

export type { JudgeJob };

export const MOST_RUNS_A_JOB = 5000;

const LISTED_JOBS = 20;

/** A run that no judge got through. It counts as done. */
export type Rejection = Record<'runId' | 'reason', string>;

/** A job as pages and routes show it. */
export interface JudgeJobView extends Pick<JudgeJob, 'id' | 'state' | 'message' | 'questionId'> {
  runs: number;
  done: number;
  rejections: Rejection[];
  spent: { tokens: number; usd: number };
  createdAt: string;
}

export function judgeJobView(job: JudgeJob): JudgeJobView {
  const { id, state, message, questionId, runIds, doneIds, spentTokens, spentUsd, createdAt } = job;
  // Booking and correcting leaves a rounding error where nothing was spent.
  const spent = { tokens: spentTokens, usd: Math.max(0, Number(spentUsd.toFixed(9))) };
  return {
    id,
    state,
    message,
    questionId,
    runs: runIds.length,
    done: new Set(doneIds).size,
    rejections: job.rejections as Rejection[],
    spent,
    createdAt: createdAt.toISOString(),
  };
}

export function findJudgeJob(projectId: string, id: string): Promise<JudgeJob | null> {
  return db().judgeJob.findFirst({ where: { projectId, id } });
}

/** The newest. */
export function listJudgeJobs(projectId: string): Promise<JudgeJob[]> {
  return db().judgeJob.findMany({ where: { projectId }, orderBy: { createdAt: 'desc' }, take: LISTED_JOBS });
}

/** The runs of the jobs on this question that are running. */
export async function listRunsWithJudge(projectId: string, questionId: string): Promise<Set<string>> {
  const where = { projectId, questionId, state: 'running' as const };
  const jobs = await db().judgeJob.findMany({ where, select: { runIds: true } });
  return new Set(jobs.flatMap(({ runIds }) => runIds));
}

/** With a question, the judges answer it. Without, they diagnose. */
export function startJudgeJob(projectId: string, runIds: string[], questionId?: string): Promise<JudgeJob> {
  return transaction(async (tx) => {
    const job = await tx.judgeJob.create({ data: { id: randomUUID(), projectId, runIds, questionId } });
    await enqueue(tx, 'judge', { projectId, jobId: job.id });
    return job;
  });
}

/** What the job has spent still counts against its budget. */
export async function resumeJudgeJob(projectId: string, id: string): Promise<void> {
  await transaction(async (tx) => {
    const { count } = await tx.judgeJob.updateMany({
      where: { projectId, id, state: { not: 'done' } },
      data: { state: 'running', message: null },
    });
    if (count > 0) await enqueue(tx, 'judge', { projectId, jobId: id });
  });
}

/** Ends a job that is running. Its ledger then books nothing more, so no further request is sent. */
export async function endJudgeJob(
  id: string,
  state: 'done' | 'stopped' | 'failed',
  message?: string,
): Promise<void> {
  await db().judgeJob.updateMany({
    where: { id, state: 'running' },
    data: { state, message: message && redacted(message) },
  });
}

export async function markJudged(id: string, runId: string, rejection: string | null): Promise<void> {
  const rejections =
    rejection === null ? undefined : { push: { runId, reason: storable(redacted(rejection)) } };
  // A job goes with its question, which may be deleted meanwhile.
  await db().judgeJob.updateMany({ where: { id }, data: { doneIds: { push: runId }, rejections } });
}

export class JobEnded extends Error {}

/** Checks and books in one statement, so the budget holds across restarts and between workers. */
export function jobLedger(id: string, budget: Budget): Ledger {
  const within = (limit: number | undefined, cost: number): { lte?: number } =>
    limit === undefined ? {} : { lte: limit - cost };
  return {
    async reserve({ tokens, usd }) {
      const { count } = await db().judgeJob.updateMany({
        where: {
          id,
          state: 'running',
          spentTokens: within(budget.tokens, tokens),
          spentUsd: within(budget.usd, usd),
        },
        data: { spentTokens: { increment: tokens }, spentUsd: { increment: usd } },
      });
      if (count === 0 && (await db().judgeJob.count({ where: { id, state: 'running' } })) === 0)
        throw new JobEnded();
      return count > 0;
    },
    async correct({ tokens, usd }) {
      await db().judgeJob.updateMany({
        where: { id },
        data: { spentTokens: { increment: tokens }, spentUsd: { increment: usd } },
      });
    },
  };
}
