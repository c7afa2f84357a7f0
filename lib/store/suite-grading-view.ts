// What a person is shown in order to choose a suite's score.
import { countOutcomes, scoreRanges, type OutcomeCounts, type ScoreRange } from '@/lib/scores/score-choice';
import { awaitsChoice } from '@/lib/trace/grading';
import type { Grading, SourceGrade } from '@/lib/trace/run';
import { perRevision } from './boards';
import { db } from './connection';
import type { Project } from './projects';
import { hasRunsToGrade, listSuiteGradings, SOURCE_GRADE } from './suite-gradings';

export interface SuiteGradingView {
  suite: string;
  /** Largest first. A suite that has only a choice is among them, so that it can be taken back. */
  suites: { suite: string; runs: number }[];
  choice: Grading | null;
  /** The runs have not all been given the choice's grades yet. */
  pending: boolean;
  ranges: ScoreRange[];
  /** The names of the scores that the source counts. */
  headlines: string[];
  bySource: OutcomeCounts;
  inForce: OutcomeCounts;
  /** How many runs the source leaves for a person to grade. */
  undecided: number;
}

/** Of the suite that is asked for, else of the largest. Null in a project with no runs. */
export async function viewSuiteGrading(project: Project, asked?: string): Promise<SuiteGradingView | null> {
  const suites = await listSuites(project.id);
  const { suite } = suites.find((each) => each.suite === asked) ?? suites[0] ?? {};
  if (suite === undefined) return null;
  const grades = await loadSourceGrades(project, suite);
  const choice = (await listSuiteGradings(project.id)).find((each) => each.suite === suite) ?? null;
  return {
    ...{ suite, suites, choice },
    pending: await hasRunsToGrade(project.id),
    ranges: scoreRanges(grades),
    headlines: [...new Set(grades.flatMap(({ scoreName }) => scoreName ?? []))],
    bySource: countOutcomes(grades, null),
    inForce: countOutcomes(grades, choice),
    undecided: grades.filter(awaitsChoice).length,
  };
}

/** The source's own grade of each run that counts in the suite. */
export function loadSourceGrades(project: Project, suite: string): Promise<SourceGrade[]> {
  return perRevision(
    project,
    ['source grades', suite],
    async () =>
      await db().$queryRaw<SourceGrade[]>`
        SELECT ${SOURCE_GRADE} FROM "Run" r
        WHERE r."projectId" = ${project.id} AND COALESCE(r.suite, '') = ${suite} AND r."retriedAs" IS NULL`,
  );
}

function listSuites(projectId: string): Promise<SuiteGradingView['suites']> {
  return db().$queryRaw`
    SELECT suite, sum(runs)::int AS runs FROM (
      SELECT COALESCE(suite, '') AS suite, 1 AS runs FROM "Run"
      WHERE "projectId" = ${projectId} AND "retriedAs" IS NULL
      UNION ALL SELECT suite, 0 FROM "SuiteGrading" WHERE "projectId" = ${projectId}) named
    GROUP BY suite ORDER BY runs DESC, suite`;
}
