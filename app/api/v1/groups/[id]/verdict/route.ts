import { z } from 'zod';
import { accepted, found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { settleGroup } from '@/lib/store/review-groups';

const query = z.object({
  runs: z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe('How many unreviewed runs were shown. With another number, 409.'),
});

export const POST = route(
  {
    summary: 'Give a group’s unreviewed runs the verdict of its samples',
    role: 'reviewer',
    query,
    status: 201,
  },
  async ({ acting, id, query: { runs } }) => accepted(found(await settleGroup(acting, id, runs), 'group')),
);
