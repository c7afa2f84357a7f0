// The answers to questions, for lists of runs and for one run.
import { rollup } from 'd3-array';
import type { Answer } from '@/lib/analysis/analysis';
import type { Question } from '@/lib/analysis/question';
import { answerTerm, type Standing } from '@/lib/analysis/standing';
import type { AskedRun } from '@/lib/investigate/question-book';
import type { RunFilter } from '@/lib/review/run-filter';
import type { SelectedRuns } from '@/lib/review/selection';
import type { Configuration } from '@/lib/scores/names';
import { ASKED } from './answer-rates';
import { db } from './connection';
import type { Prisma } from './generated/client';
import { unpack } from './packing';
import { runWhere } from './run-where';

export interface AnsweredRun extends AskedRun, Configuration {
  title: string;
}

export type NamedQuestion = Pick<Question, 'id' | 'text'>;

export interface RunAnswer extends Answer {
  question: NamedQuestion;
  author: string;
}

const answersTo = (ids: string[]): Prisma.AnalysisWhereInput => ({ kind: 'answer', name: { in: ids } });

/** A page of the question's runs, or of those that have this standing, the oldest upload first. */
export async function listAnsweredRuns(
  projectId: string,
  id: string,
  standing: Standing | undefined,
  { cursor, limit }: { cursor: number; limit: number },
): Promise<AnsweredRun[]> {
  const rows = await db().run.findMany({
    where: await runWhere(projectId, { answer: [answerTerm(id, standing)] }),
    orderBy: { key: 'asc' },
    skip: cursor,
    take: limit,
    select: {
      ...{ id: true, title: true, harness: true, model: true },
      analyses: { where: answersTo([id]), select: { author: true, body: true } },
    },
  });
  return rows.map(({ id: runId, analyses: [given], ...names }) => ({
    runId,
    ...names,
    answer: given ? { ...unpack<Answer>(given.body), author: given.author } : null,
  }));
}

/** The ids of the oldest of these runs that wait for an answer to the question. */
export async function listUnanswered(
  projectId: string,
  id: string,
  runs: SelectedRuns,
  take: number,
): Promise<string[]> {
  const waiting = await runWhere(projectId, { answer: [answerTerm(id, 'unanswered')] });
  const where = { AND: [waiting, await runWhere(projectId, runs)] };
  const rows = await db().run.findMany({ where, orderBy: { key: 'asc' }, take, select: { id: true } });
  return rows.map((row) => row.id);
}

/** The newest question first. */
export async function listRunAnswers(projectId: string, runId: string): Promise<RunAnswer[]> {
  const run = { projectId, id: runId };
  const questions = await db().question.findMany({
    where: { projectId, runs: { some: { run } } },
    orderBy: { askedAt: 'desc' },
    select: { id: true, text: true },
  });
  if (questions.length === 0) return [];
  const rows = await db().analysis.findMany({ where: { run, ...answersTo(questions.map(({ id }) => id)) } });
  return questions.flatMap((question) =>
    rows
      .filter(({ name }) => name === question.id)
      .map(({ author, body }) => ({ ...unpack<Answer>(body), question, author })),
  );
}

/** The questions that are asked of any run of the filter, the oldest first. */
export async function listQuestionsOn(projectId: string, filter: RunFilter): Promise<NamedQuestion[]> {
  return db().question.findMany({
    where: { projectId, runs: { some: { run: await runWhere(projectId, filter) } } },
    orderBy: { askedAt: 'asc' },
    select: { id: true, text: true },
  });
}

/** By run id, and then by question id. A run that none of these questions is asked of is left out. */
export async function findStandings(
  projectId: string,
  questionIds: string[],
  runIds: string[],
): Promise<Map<string, Record<string, Standing>>> {
  if (questionIds.length === 0) return new Map();
  const rows = await db().$queryRaw<{ runId: string; questionId: string; label: Standing | null }[]>`
    SELECT r.id AS "runId", q."questionId", a.label FROM ${ASKED} JOIN "Run" r ON r.key = q."runKey"
    WHERE r."projectId" = ${projectId} AND r.id = ANY(${runIds}::text[]) AND q."questionId" = ANY(${questionIds}::text[])`;
  return rollup(
    rows,
    (own) => Object.fromEntries(own.map(({ questionId, label }) => [questionId, label ?? 'unanswered'])),
    ({ runId }) => runId,
  );
}
