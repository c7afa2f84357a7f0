import { lostRunIds, requireJudge, setupOf, type JudgeEstimate } from '@/lib/http/judge';
import { route } from '@/lib/http/route';
import { estimateRuns } from '@/lib/jobs/judge';
import { selectedRunsSchema } from '@/lib/review/selection';

export const GET = route(
  { summary: 'Estimate what judging would cost', role: 'engineer', query: selectedRunsSchema },
  async ({ project, query }): Promise<JudgeEstimate> => {
    const config = requireJudge();
    const { ids, selection } = await lostRunIds(project.id, query);
    return {
      ...setupOf(config),
      lost: ids.length,
      selection,
      estimate: await estimateRuns(project.id, ids, config),
    };
  },
);
