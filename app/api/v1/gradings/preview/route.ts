import { suiteGradingQuerySchema } from '@/lib/http/gradings';
import { route } from '@/lib/http/route';
import { countOutcomes } from '@/lib/scores/score-choice';
import { loadSourceGrades } from '@/lib/store/suite-grading-view';

export const GET = route(
  {
    summary: 'Count the outcomes that a choice would give a suite',
    role: 'viewer',
    query: suiteGradingQuerySchema,
  },
  async ({ project, query: { suite, scoreName = null, ...mark } }) =>
    countOutcomes(await loadSourceGrades(project, suite), { scoreName, ...mark }),
);
