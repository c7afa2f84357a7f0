import { route } from '@/lib/http/route';
import { selectedRunsSchema } from '@/lib/review/selection';
import { countNames } from '@/lib/store/run-names';

export const GET = route(
  {
    summary: 'Count the names of the matching runs, with what they are without corrections',
    role: 'viewer',
    query: selectedRunsSchema,
  },
  async ({ project, query }) => ({ names: await countNames(project.id, query) }),
);
