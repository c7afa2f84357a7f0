import { z } from 'zod';
import { found } from '@/lib/http/errors';
import { requireJudge } from '@/lib/http/judge';
import { questionView } from '@/lib/http/questions';
import { route } from '@/lib/http/route';
import { changeQuestion, findQuestion, removeQuestion } from '@/lib/store/questions';

export const GET = route(
  { summary: 'Get a question, with its rate for each harness and model', role: 'viewer' },
  async ({ project, id }) => questionView(project.id, found(await findQuestion(project.id, id), 'question')),
);

export const PATCH = route(
  {
    summary: 'Choose what a question does about later uploads',
    role: 'engineer',
    body: z.strictObject({ saved: z.boolean().optional(), judgesLater: z.boolean().optional() }),
  },
  async ({ project, acting, id, body }) => {
    if (body.judgesLater) requireJudge();
    return questionView(project.id, found(await changeQuestion(acting, id, body), 'question'));
  },
);

export const DELETE = route(
  { summary: 'Delete a question, with its answers', role: 'engineer' },
  async ({ acting, id }) => ({ removed: found((await removeQuestion(acting, id)) || null, 'question') }),
);
