// What the routes and pages of questions share.
import type { SampledEstimate } from '@/lib/jobs/judge';
import { runQuerySchema } from '@/lib/review/run-filter';
import type { SelectedRuns } from '@/lib/review/selection';
import type { Counts, Rates } from '@/lib/scores/answer-rates';
import { countAnswers, loadRates } from '@/lib/store/answer-rates';
import { listUnanswered } from '@/lib/store/answers';
import {
  judgeJobView,
  listRunsWithJudge,
  MOST_RUNS_A_JOB,
  startJudgeJob,
  type JudgeJobView,
} from '@/lib/store/judge-jobs';
import { listQuestions, type StoredQuestion } from '@/lib/store/questions';
import { listQuestionJobs } from '@/lib/store/saved-questions';
import type { JudgeSetup } from './judge';

export const pagingSchema = runQuerySchema.pick({ cursor: true, limit: true });

export interface QuestionList {
  questions: (StoredQuestion & { counts: Counts })[];
  total: number;
}

export async function questionList(
  projectId: string,
  { cursor, limit }: { cursor: number; limit: number },
): Promise<QuestionList> {
  const all = await listQuestions(projectId);
  const page = all.slice(cursor, cursor + limit);
  const countsOf = await countAnswers(
    projectId,
    page.map(({ id }) => id),
  );
  return {
    questions: page.map((question) => ({ ...question, counts: countsOf(question.id) })),
    total: all.length,
  };
}

export interface QuestionView extends StoredQuestion {
  rates: Rates;
  /** The judge's last job that a person started, and its job on later uploads. */
  jobs: (JudgeJobView & { later: boolean })[];
}

export async function questionView(projectId: string, question: StoredQuestion): Promise<QuestionView> {
  // The jobs first: a page that sees none running stops asking, and so must have every answer.
  const jobs = await listQuestionJobs(projectId, question.id);
  return {
    ...question,
    rates: await loadRates(projectId, question.id),
    jobs: jobs.map(({ job, later }) => ({ ...judgeJobView(job), later })),
  };
}

export interface QuestionEstimate extends JudgeSetup {
  /** How many runs match, and how many of them one job takes. */
  matching: number;
  taken: number;
  selection: string;
  estimate: SampledEstimate;
}

/** Has the judge answer for those of these runs that wait, as many as one job takes. Null where none does. */
export async function startAnswering(
  projectId: string,
  id: string,
  runs: SelectedRuns,
): Promise<JudgeJobView | null> {
  // Two jobs on one run would both pay for it.
  const taken = await listRunsWithJudge(projectId, id);
  const unanswered = await listUnanswered(projectId, id, runs, MOST_RUNS_A_JOB + taken.size);
  const waiting = unanswered.filter((runId) => !taken.has(runId)).slice(0, MOST_RUNS_A_JOB);
  return waiting.length === 0 ? null : judgeJobView(await startJudgeJob(projectId, waiting, id));
}
