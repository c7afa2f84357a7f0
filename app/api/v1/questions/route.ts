import { z } from 'zod';
import { questionText } from '@/lib/analysis/question';
import { HttpError } from '@/lib/http/errors';
import { requireJudge } from '@/lib/http/judge';
import { pagingSchema, questionList, questionView, startAnswering } from '@/lib/http/questions';
import { route } from '@/lib/http/route';
import { selectedRunsSchema } from '@/lib/review/selection';
import { askQuestion, changeQuestion } from '@/lib/store/questions';

export const GET = route(
  { summary: 'List the questions, with counts of their answers', role: 'viewer', query: pagingSchema },
  ({ project, query }) => questionList(project.id, query),
);

// Strict, because a misspelt filter would send every run.
const schema = z.strictObject({
  text: questionText,
  filter: selectedRunsSchema.strict().default({}),
  saved: z.boolean().default(false).describe('Take in later uploads that match'),
  judge: z.boolean().default(false).describe('Have the judge answer'),
  judgesLater: z
    .boolean()
    .default(false)
    .describe('Save it, and have the judge answer later uploads by itself'),
});

export const POST = route(
  { summary: 'Ask a question of the matching runs', role: 'engineer', body: schema, status: 201 },
  async ({ project, acting, body: { text, filter: runs, saved, judge, judgesLater } }) => {
    if (judge || judgesLater) requireJudge();
    const { selection, ...filter } = runs;
    const asked = await askQuestion(acting, { text, filter, saved, asker: acting.actor.name }, selection);
    if (!asked) throw new HttpError(400, 'No run matches the filter.');
    if (judge) await startAnswering(project.id, asked.id, runs);
    const changed = judgesLater ? await changeQuestion(acting, asked.id, { judgesLater }) : null;
    return questionView(project.id, changed ?? asked);
  },
);
