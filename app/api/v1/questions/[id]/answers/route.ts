import { z } from 'zod';
import { answerTerm, STANDINGS } from '@/lib/analysis/standing';
import { found } from '@/lib/http/errors';
import { pagingSchema } from '@/lib/http/questions';
import { route } from '@/lib/http/route';
import { listAnsweredRuns } from '@/lib/store/answers';
import { findQuestion } from '@/lib/store/questions';
import { countRuns } from '@/lib/store/run-list';

export const GET = route(
  {
    summary: 'List a question’s runs, with their answers and quotes',
    role: 'viewer',
    query: pagingSchema.extend({ answer: z.enum(STANDINGS).optional() }),
  },
  async ({ project, id, query: { answer, cursor, limit } }) => {
    found(await findQuestion(project.id, id), 'question');
    const total = await countRuns(project.id, { answer: [answerTerm(id, answer)] });
    return {
      runs: await listAnsweredRuns(project.id, id, answer, { cursor, limit }),
      total,
      next: cursor + limit < total ? String(cursor + limit) : null,
    };
  },
);
