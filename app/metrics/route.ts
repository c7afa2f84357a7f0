import { authorise, requestIdentity } from '@/lib/http/caller';
import { openRoute } from '@/lib/http/route';
import { metricsReply } from '@/lib/server/metrics';
import { DEFAULT_PROJECT_ID } from '@/lib/team/project-link';

export const GET = openRoute(
  { summary: 'Prometheus metrics, for any member or key of the default project', gives: ['text/plain'] },
  async ({ request }) => {
    await authorise(await requestIdentity(request), DEFAULT_PROJECT_ID, {
      role: 'viewer',
      blindSafe: true,
    });
    return metricsReply();
  },
);
