// Questions, and the runs that each is asked of. Their answers are analyses: see answers.ts.
import { questionOf, type Asked, type Question } from '@/lib/analysis/question';
import type { RunFilter } from '@/lib/review/run-filter';
import { redacted } from '@/lib/settings/redaction';
import { audit, type Acting } from './audit';
import { db, transaction, type Transaction } from './connection';
import type { Prisma, Question as QuestionRow } from './generated/client';
import { lockProject, touchProject } from './projects';
import { requireSelection } from './run-selection';
import { runWhere } from './run-where';

export interface StoredQuestion extends Question {
  /** The judge answers by itself for the runs that the saved question takes in. */
  judgesLater: boolean;
  /** ISO 8601. */
  askedAt: string;
}

export type QuestionChange = Partial<Pick<StoredQuestion, 'saved' | 'judgesLater'>>;

export const questionKey = (projectId: string, id: string): Prisma.QuestionWhereUniqueInput => ({
  projectId_id: { projectId, id },
});

function toQuestion({ id, text, filter, saved, asker, judgesLater, askedAt }: QuestionRow): StoredQuestion {
  return { id, text, filter: filter as RunFilter, saved, asker, judgesLater, askedAt: askedAt.toISOString() };
}

export async function findQuestion(projectId: string, id: string): Promise<StoredQuestion | null> {
  const row = await db().question.findUnique({ where: questionKey(projectId, id) });
  return row && toQuestion(row);
}

/** The newest first. */
export async function listQuestions(projectId: string): Promise<StoredQuestion[]> {
  const orderBy = [{ askedAt: 'desc' as const }, { id: 'asc' as const }];
  return (await db().question.findMany({ where: { projectId }, orderBy })).map(toQuestion);
}

export async function isAskedOf(projectId: string, questionId: string, runId: string): Promise<boolean> {
  return (await db().questionRun.count({ where: { questionId, run: { projectId, id: runId } } })) > 0;
}

/** Null where no run matches. Throws `SelectionChanged`. */
export function askQuestion(
  acting: Acting,
  asked: Asked,
  selection?: string,
): Promise<StoredQuestion | null> {
  const { projectId } = acting;
  const question = questionOf(asked, redacted);
  const runs = { ...asked.filter, selection };
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    await requireSelection(projectId, runs, tx);
    const matching = await runWhere(projectId, runs, tx);
    if (!(await tx.run.findFirst({ where: matching, select: { key: true } }))) return null;
    const row = await tx.question.upsert({
      where: questionKey(projectId, question.id),
      create: { ...question, projectId },
      update: question.saved ? { saved: true } : {},
    });
    await takeIn(tx, row, matching, false);
    await audit(tx, acting, 'setting.question', `${row.saved ? 'Asked and saved' : 'Asked'} “${row.text}”`);
    return toQuestion(row);
  });
}

/** Null where there is no such question. Only a saved question has later runs for the judge. */
export function changeQuestion(
  acting: Acting,
  id: string,
  change: QuestionChange,
): Promise<StoredQuestion | null> {
  const { projectId } = acting;
  const where = questionKey(projectId, id);
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    const before = await tx.question.findUnique({ where });
    if (!before) return null;
    const saved = change.saved ?? (before.saved || change.judgesLater === true);
    const judgesLater = saved && (change.judgesLater ?? before.judgesLater);
    if (saved === before.saved && judgesLater === before.judgesLater) return toQuestion(before);
    // What has come since it was asked was not chosen for the judge.
    if (saved && !before.saved) await takeInLater(tx, before);
    if (before.judgesLater && !judgesLater) await dismissJudge(tx, before);
    const row = await tx.question.update({ where, data: { saved, judgesLater } });
    const what = judgesLater ? 'has the judge answer' : saved ? 'takes in' : 'no longer takes in';
    await audit(tx, acting, 'setting.question', `“${row.text}” ${what} later uploads.`);
    return toQuestion(row);
  });
}

async function dismissJudge(tx: Transaction, { projectId, id, laterJobId }: QuestionRow): Promise<void> {
  await tx.questionRun.updateMany({
    where: { projectId, questionId: id, forJudge: true },
    data: { forJudge: false },
  });
  if (laterJobId === null) return;
  await tx.judgeJob.updateMany({ where: { id: laterJobId, state: 'running' }, data: { state: 'stopped' } });
  await tx.question.update({ where: questionKey(projectId, id), data: { laterJobId: null } });
}

/** Its answers and the judge's jobs on it go too. False where there is no such question. */
export function removeQuestion(acting: Acting, id: string): Promise<boolean> {
  const { projectId } = acting;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const row = await tx.question.findUnique({ where: questionKey(projectId, id) });
    if (!row) return false;
    await tx.analysis.deleteMany({ where: { kind: 'answer', name: id, run: { projectId } } });
    await tx.question.delete({ where: questionKey(projectId, id) });
    await audit(tx, acting, 'deletion.question', `Deleted the question “${row.text}” with its answers.`);
    return true;
  });
}

/** Gives a saved question the runs that have come to match it, once they have ended and been diagnosed. */
export async function takeInLater(tx: Transaction, question: QuestionRow): Promise<void> {
  const matching = await runWhere(question.projectId, question.filter as RunFilter, tx);
  const ready = { open: false, diagnosis: { evidenceKey: { not: null } } };
  await takeIn(tx, question, { ...matching, ...ready }, question.judgesLater);
}

async function takeIn(
  tx: Transaction,
  { projectId, id }: QuestionRow,
  matching: Prisma.RunWhereInput,
  forJudge: boolean,
): Promise<void> {
  const runs = await tx.run.findMany({
    where: { ...matching, questions: { none: { questionId: id } } },
    select: { key: true },
  });
  if (runs.length === 0) return;
  await touchProject(tx, projectId);
  await tx.$executeRaw`
    INSERT INTO "QuestionRun" ("projectId", "questionId", "forJudge", "runKey")
    SELECT ${projectId}, ${id}, ${forJudge}, unnest(${runs.map(({ key }) => key)}::int[])`;
}
