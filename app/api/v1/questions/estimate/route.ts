import { LONGEST_QUESTION } from '@/lib/analysis/question';
import { requireJudge, setupOf } from '@/lib/http/judge';
import type { QuestionEstimate } from '@/lib/http/questions';
import { route } from '@/lib/http/route';
import { estimateRuns } from '@/lib/jobs/judge';
import { answering } from '@/lib/judge/goals';
import { runFilterSchema } from '@/lib/review/run-filter';
import { MOST_RUNS_A_JOB } from '@/lib/store/judge-jobs';
import { listRunIds } from '@/lib/store/run-list';
import { selectRuns } from '@/lib/store/run-selection';

/** The estimate is shown while the question is being typed, and its words count for little beside a run's. */
const ANY_QUESTION = { id: '', text: '?'.repeat(LONGEST_QUESTION) };

export const GET = route(
  {
    summary: 'Estimate what the judge’s answers to a question would cost',
    role: 'engineer',
    query: runFilterSchema,
  },
  async ({ project, query }): Promise<QuestionEstimate> => {
    const config = requireJudge();
    const { total, selection } = await selectRuns(project.id, query);
    const ids = (await listRunIds(project.id, query)).slice(0, MOST_RUNS_A_JOB);
    const estimate = await estimateRuns(project.id, ids, config, answering(ANY_QUESTION));
    return { ...setupOf(config), matching: total, taken: ids.length, selection, estimate };
  },
);
