// Which score counts in each suite. A run's parts keep the source's grade, and its row the grade that counts.
import { suiteName } from '@/lib/scores/names';
import { chosenGrade } from '@/lib/trace/grading';
import type { Grade, Grading, SourceGrade } from '@/lib/trace/run';
import { passCondition } from '@/lib/words/grading';
import { audit, type Acting } from './audit';
import { db, transaction, type Transaction } from './connection';
import { Prisma } from './generated/client';
import { storableJson } from './packing';
import { touchProject } from './projects';
import { enqueue } from './queue';

const RUNS_PER_TRANSACTION = 2000;

export interface SuiteGrading extends Grading {
  /** Empty for the runs that name no suite. */
  suite: string;
}

/** The column `Run.grading`. */
export interface StoredGrading {
  choice: Grading;
  source: Pick<Grade, 'outcome' | 'score'>;
}

/** The columns of a `SourceGrade`, from a run `r`. */
export const SOURCE_GRADE = Prisma.sql`r.scores, r."scoreName",
  COALESCE(r.grading #>> '{source,outcome}', r.outcome) AS outcome,
  CASE WHEN r.grading IS NULL THEN r.score ELSE (r.grading #>> '{source,score}')::float8 END AS score`;

/** The runs `r` whose grade does not follow from their suite's choice `g`, or from its having none. */
const outOfLine = (projectId: string): Prisma.Sql => Prisma.sql`
  FROM "Run" r LEFT JOIN "SuiteGrading" g ON g."projectId" = r."projectId" AND g.suite = COALESCE(r.suite, '')
  WHERE r."projectId" = ${projectId} AND (g."scoreName", g."passMark", g."lowerIsBetter") IS DISTINCT FROM (
    r.grading #>> '{choice,scoreName}', (r.grading #>> '{choice,passMark}')::float8,
    (r.grading #>> '{choice,lowerIsBetter}')::boolean)`;

export function listSuiteGradings(projectId: string): Promise<SuiteGrading[]> {
  return db().suiteGrading.findMany({
    where: { projectId },
    omit: { projectId: true },
    orderBy: { suite: 'asc' },
  });
}

/** With no choice, the source's own grades count again. The runs follow in the diagnosis that this queues. */
export function chooseGrading(acting: Acting, suite: string, choice: Grading | null): Promise<void> {
  const { projectId } = acting;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const { count } = await tx.suiteGrading.deleteMany({ where: { projectId, suite } });
    if (choice) await tx.suiteGrading.createMany({ data: { projectId, suite, ...choice } });
    else if (count === 0) return;
    await enqueue(tx, 'diagnose', { projectId });
    const rule = choice ? `a run passes where ${passCondition(choice)}` : 'the source’s own grades count';
    await audit(tx, acting, 'setting.grading', `${suiteName(suite || null)}: ${rule}.`);
  });
}

/**
 * Gives each run the grade that its suite's choice gives it, or the source's own again, and marks it for diagnosis.
 * Only the diagnose job calls it, so that no diagnosis of the earlier grade can be saved afterwards.
 */
export async function applySuiteGradings(projectId: string): Promise<void> {
  while (await hasRunsToGrade(projectId)) await transaction((tx) => gradeSome(tx, projectId));
}

export async function hasRunsToGrade(projectId: string): Promise<boolean> {
  return (await db().$queryRaw<unknown[]>`SELECT 1 ${outOfLine(projectId)} LIMIT 1`).length > 0;
}

async function gradeSome(tx: Transaction, projectId: string): Promise<void> {
  await touchProject(tx, projectId);
  const runs = await tx.$queryRaw<(SourceGrade & { key: number; choice: Grading | null })[]>`
    SELECT r.key, to_jsonb(g) - 'projectId' - 'suite' AS choice, ${SOURCE_GRADE}
    ${outOfLine(projectId)} LIMIT ${RUNS_PER_TRANSACTION}`;
  const rows = runs.map(({ key, choice, ...source }) => {
    const { outcome, score } = choice ? chosenGrade(source, choice) : source;
    const grading = choice && { choice, source: { outcome: source.outcome, score: source.score } };
    return { key, outcome, score, grading: grading satisfies StoredGrading | null };
  });
  // Both parts of the statement see the runs as they were before it.
  await tx.$executeRaw`
    WITH f AS (SELECT key, outcome, score, grading FROM jsonb_populate_recordset(NULL::"Run", ${storableJson(rows)}::jsonb)),
    marked AS (
      UPDATE "Diagnosis" d SET profile = NULL, "evidenceKey" = NULL FROM f JOIN "Run" r USING (key)
      WHERE d."runKey" = f.key AND (r.outcome, r.score) IS DISTINCT FROM (f.outcome, f.score))
    UPDATE "Run" r SET outcome = f.outcome, score = f.score, grading = f.grading FROM f WHERE r.key = f.key`;
}
