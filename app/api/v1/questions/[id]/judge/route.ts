import { answerTerm } from '@/lib/analysis/standing';
import { found, HttpError } from '@/lib/http/errors';
import { requireJudge } from '@/lib/http/judge';
import { startAnswering } from '@/lib/http/questions';
import { route } from '@/lib/http/route';
import { selectedRunsSchema } from '@/lib/review/selection';
import { findQuestion } from '@/lib/store/questions';
import { requireSelection } from '@/lib/store/run-selection';

export const POST = route(
  {
    summary: 'Have the judge answer for a question’s unanswered runs',
    role: 'engineer',
    status: 202,
    body: selectedRunsSchema.pick({ selection: true }).strict(),
  },
  async ({ project, id, body }) => {
    found(await findQuestion(project.id, id), 'question');
    requireJudge();
    const runs = { ...body, answer: [answerTerm(id, 'unanswered')] };
    await requireSelection(project.id, runs);
    const job = await startAnswering(project.id, id, runs);
    if (!job) throw new HttpError(400, 'Every run has an answer, or is with the judge already.');
    return job;
  },
);
