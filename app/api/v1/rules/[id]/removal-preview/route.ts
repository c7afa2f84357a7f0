import { previewQuerySchema } from '@/lib/http/preview-query';
import { route } from '@/lib/http/route';
import { withoutRule } from '@/lib/http/rules';
import { previewChange } from '@/lib/jobs/preview';

export const POST = route(
  { summary: 'Preview the removal of a rule', role: 'engineer', query: previewQuerySchema },
  ({ project, id, query }) =>
    previewChange(project.id, ({ rules }) => ({ rules: withoutRule(rules, id) }), query),
);
