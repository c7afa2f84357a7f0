import { mutingSchema, requireCheck } from '@/lib/http/checks';
import { previewQuerySchema } from '@/lib/http/preview-query';
import { route } from '@/lib/http/route';
import { previewChange } from '@/lib/jobs/preview';
import { withMuted } from '@/lib/store/muted-checks';

export const POST = route(
  {
    summary: 'Preview muting or unmuting a check',
    role: 'admin',
    query: previewQuerySchema,
    body: mutingSchema,
  },
  ({ project, id, query, body: { muted } }) =>
    previewChange(
      project.id,
      ({ mutedChecks }) => ({ mutedChecks: withMuted(mutedChecks, requireCheck(id), muted) }),
      query,
    ),
);
