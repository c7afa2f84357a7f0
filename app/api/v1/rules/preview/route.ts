import { z } from 'zod';
import { ruleSchema } from '@/lib/diagnose/rules/rule';
import { previewQuerySchema } from '@/lib/http/preview-query';
import { route } from '@/lib/http/route';
import { withRule } from '@/lib/http/rules';
import { previewChange } from '@/lib/jobs/preview';

const query = previewQuerySchema.extend({
  /** The id of the rule that this one would replace. */
  replaces: z.string().optional(),
});

export const POST = route(
  { summary: 'Preview a new or changed rule', role: 'engineer', query, body: ruleSchema },
  ({ project, query: { replaces, from }, body: draft }) =>
    previewChange(project.id, ({ rules }) => ({ rules: withRule(rules, draft, replaces) }), { from, draft }),
);
