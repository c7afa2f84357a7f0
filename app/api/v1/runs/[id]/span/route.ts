import { z } from 'zod';
import { found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { spanDetail } from '@/lib/http/span-detail';
import { loadSpan } from '@/lib/store/run-load';

export const GET = route(
  {
    summary: 'Get a span with its texts',
    role: 'viewer',
    blindSafe: true,
    query: z.object({ id: z.string() }),
  },
  async ({ project, id, query }) =>
    spanDetail(project.id, id, found(await loadSpan(project.id, id, query.id), 'span')),
);
