import { readAnswerTerm, type Standing } from '@/lib/analysis/standing';
import type { RunFilter } from '@/lib/review/run-filter';
import { findStandings, type NamedQuestion } from '@/lib/store/answers';
import { listQuestions } from '@/lib/store/questions';

/** More would crowd out the verdict. The CSV has them all. */
const MOST_COLUMNS = 2;

interface AnswerColumns {
  /** All of the project's, the newest first. */
  questions: NamedQuestion[];
  columns: NamedQuestion[];
  standings: Map<string, Record<string, Standing>>;
}

/** A page of the runs table has a column for the questions that its filter names, or else for the newest on its runs. */
export async function answerColumns(
  projectId: string,
  filter: RunFilter,
  runs: readonly { id: string }[],
): Promise<AnswerColumns> {
  const questions = (await listQuestions(projectId)).map(({ id, text }) => ({ id, text }));
  const named = new Set(filter.answer?.map((term) => readAnswerTerm(term).questionId));
  const wanted = questions.filter(({ id }) => named.size === 0 || named.has(id));
  const standings = await findStandings(
    projectId,
    wanted.map(({ id }) => id),
    runs.map(({ id }) => id),
  );
  const asked = new Set([...standings.values()].flatMap((own) => Object.keys(own)));
  return { questions, columns: wanted.filter(({ id }) => asked.has(id)).slice(0, MOST_COLUMNS), standings };
}
