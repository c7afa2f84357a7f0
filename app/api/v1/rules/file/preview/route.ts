import { ruleFileSchema } from '@/lib/diagnose/rules/rule';
import { previewQuerySchema } from '@/lib/http/preview-query';
import { route } from '@/lib/http/route';
import { withFile } from '@/lib/http/rules';
import { previewChange } from '@/lib/jobs/preview';

export const POST = route(
  { summary: 'Preview a file of rules', role: 'engineer', query: previewQuerySchema, body: ruleFileSchema },
  ({ project, query, body }) =>
    previewChange(project.id, ({ rules }) => ({ rules: withFile(rules, body.rules) }), query),
);
