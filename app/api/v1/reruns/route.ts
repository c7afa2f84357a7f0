import { found } from '@/lib/http/errors';
import { download } from '@/lib/http/download';
import { route } from '@/lib/http/route';
import { incidentQuerySchema } from '@/lib/scores/board-query';
import { rerunCsv } from '@/lib/scores/reports/incident';
import { findIncident } from '@/lib/store/repairs';

export const GET = route(
  {
    summary: 'Download the trials to run again',
    role: 'viewer',
    gives: ['text/csv'],
    query: incidentQuerySchema,
  },
  async ({ project, query }) => {
    const { runs } = found(await findIncident(project, query), 'repair or lost run');
    return download('faultline-trials-to-run-again.csv', 'text/csv', rerunCsv(runs));
  },
);
