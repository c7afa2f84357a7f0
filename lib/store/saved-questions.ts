// What saved questions do about later uploads. All that the judge answers of them by itself is one job for each
// question, which grows. So they share one budget, however many uploads come.
import { randomUUID } from 'node:crypto';
import { db, transaction, type Transaction } from './connection';
import type { JudgeJob, Question } from './generated/client';
import { MOST_RUNS_A_JOB } from './judge-jobs';
import { lockProject } from './projects';
import { questionKey, takeInLater } from './questions';
import { enqueue } from './queue';

/** Call it when a diagnosis is done, and when a job of the judge's is. It can be repeated. */
export async function followSavedQuestions(projectId: string): Promise<void> {
  for (const { id } of await db().question.findMany({
    where: { projectId, saved: true },
    select: { id: true },
  })) {
    await transaction(async (tx) => {
      await lockProject(tx, projectId);
      const question = await tx.question.findUnique({ where: questionKey(projectId, id) });
      if (!question?.saved) return;
      await takeInLater(tx, question);
      if (question.judgesLater) await handToJudge(tx, question);
    });
  }
}

async function handToJudge(
  tx: Transaction,
  { projectId, id: questionId, laterJobId }: Question,
): Promise<void> {
  // A running job comes back here when it is done. One that has stopped or failed waits for a person.
  if (laterJobId && (await tx.judgeJob.count({ where: { id: laterJobId, state: { not: 'done' } } })) > 0)
    return;
  const due = await tx.questionRun.findMany({
    where: { projectId, questionId, forJudge: true },
    orderBy: { runKey: 'asc' },
    take: MOST_RUNS_A_JOB,
    select: { runKey: true, run: { select: { id: true } } },
  });
  if (due.length === 0) return;
  await tx.questionRun.updateMany({
    where: { questionId, runKey: { in: due.map(({ runKey }) => runKey) } },
    data: { forJudge: false },
  });
  const jobId = laterJobId ?? randomUUID();
  const known = await tx.judgeJob.findUnique({ where: { id: jobId }, select: { runIds: true } });
  const runIds = [...new Set([...(known?.runIds ?? []), ...due.map(({ run }) => run.id)])];
  await tx.judgeJob.upsert({
    where: { id: jobId },
    create: { id: jobId, projectId, questionId, runIds },
    update: { runIds, state: 'running' },
  });
  await tx.question.update({ where: questionKey(projectId, questionId), data: { laterJobId: jobId } });
  await enqueue(tx, 'judge', { projectId, jobId });
}

/** The last job that a person started on the question, and then its job on later uploads. */
export async function listQuestionJobs(
  projectId: string,
  questionId: string,
): Promise<{ job: JudgeJob; later: boolean }[]> {
  const question = await db().question.findUnique({ where: questionKey(projectId, questionId) });
  const laterId = question?.laterJobId ?? '';
  const jobs = [
    await db().judgeJob.findFirst({
      where: { projectId, questionId, id: { not: laterId } },
      orderBy: { createdAt: 'desc' },
    }),
    await db().judgeJob.findUnique({ where: { id: laterId } }),
  ];
  return jobs.flatMap((job) => (job ? { job, later: job.id === laterId } : []));
}
