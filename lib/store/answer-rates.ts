import { ratesOf, type Counts, type Rates, type Tally } from '@/lib/scores/answer-rates';
import type { Configuration } from '@/lib/scores/names';
import { perRevision } from './boards';
import { db } from './connection';
import { Prisma } from './generated/client';
import { findProject } from './projects';

const COUNTS = Prisma.sql`
  count(*) FILTER (WHERE a.label = 'yes')::int AS yes,
  count(*) FILTER (WHERE a.label = 'no')::int AS no,
  count(*) FILTER (WHERE a.label = 'unclear')::int AS unclear,
  count(*) FILTER (WHERE a.label IS NULL)::int AS unanswered`;

/** Each run of each question, as `q`, with any answer, as `a`. */
export const ASKED = Prisma.sql`
  "QuestionRun" q LEFT JOIN "Analysis" a ON a."runKey" = q."runKey" AND a.kind = 'answer' AND a.name = q."questionId"`;

/** By question id. Much quicker than `loadRates`, as it reads no run's row. */
export async function countAnswers(projectId: string, ids: string[]): Promise<(id: string) => Counts> {
  const rows = await db().$queryRaw<(Counts & { id: string })[]>`
    SELECT q."questionId" AS id, ${COUNTS} FROM ${ASKED}
    WHERE q."projectId" = ${projectId} AND q."questionId" = ANY(${ids}::text[]) GROUP BY 1`;
  const counted = new Map(rows.map(({ id, ...counts }) => [id, counts]));
  return (id) => counted.get(id) ?? { yes: 0, no: 0, unclear: 0, unanswered: 0 };
}

export async function loadRates(projectId: string, id: string): Promise<Rates> {
  const project = await findProject(projectId);
  return project ? perRevision(project, ['rates', id], () => countRates(projectId, id)) : ratesOf([], []);
}

/** A run that names no task is a task of its own, as `taskKey` has it. */
async function countRates(projectId: string, id: string): Promise<Rates> {
  const rows = await db().$queryRaw<(Configuration & Tally & { overall: boolean })[]>`
    WITH task AS (
      SELECT harness, model, GROUPING(harness) = 1 AS overall, ${COUNTS}
      FROM ${ASKED} JOIN "Run" r ON r.key = q."runKey"
      WHERE q."projectId" = ${projectId} AND q."questionId" = ${id}
      GROUP BY suite, task, CASE WHEN task IS NULL THEN r.key END, GROUPING SETS ((harness, model), ())
    )
    SELECT overall, harness, model, yes, no, unclear, unanswered, count(*)::int AS tasks
    FROM task GROUP BY 1, 2, 3, 4, 5, 6, 7`;
  return ratesOf(
    rows.filter(({ overall }) => overall),
    rows.filter(({ overall }) => !overall),
  );
}
