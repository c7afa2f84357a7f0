import { HttpError } from '@/lib/http/errors';
import { lostRunIds, requireJudge } from '@/lib/http/judge';
import { route } from '@/lib/http/route';
import { selectedRunsSchema } from '@/lib/review/selection';
import { judgeJobView, listJudgeJobs, startJudgeJob } from '@/lib/store/judge-jobs';

export const GET = route(
  { summary: 'List the judge’s jobs', role: 'viewer', blindSafe: true },
  async ({ project }) => ({
    jobs: (await listJudgeJobs(project.id)).map(judgeJobView),
  }),
);

// Strict, because a misspelt filter would send every run.
export const POST = route(
  {
    summary: 'Have the matching runs judged',
    role: 'engineer',
    status: 202,
    body: selectedRunsSchema.strict(),
  },
  async ({ project, body }) => {
    requireJudge();
    const { ids } = await lostRunIds(project.id, body);
    if (ids.length === 0) throw new HttpError(400, 'No failed run matches the filter.');
    return Response.json(judgeJobView(await startJudgeJob(project.id, ids)), { status: 202 });
  },
);
