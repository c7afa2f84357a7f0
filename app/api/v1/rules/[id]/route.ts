import { ruleSchema } from '@/lib/diagnose/rules/rule';
import { route } from '@/lib/http/route';
import { requireRule, withoutRule, withRule } from '@/lib/http/rules';
import { changeRules } from '@/lib/store/rules';

export const PUT = route(
  { summary: 'Change a rule', role: 'engineer', blindSafe: true, body: ruleSchema },
  async ({ project, id, body }) =>
    requireRule(await changeRules(project.id, (rules) => withRule(rules, body, id)), id),
);

export const DELETE = route(
  { summary: 'Delete a rule', role: 'engineer', blindSafe: true },
  async ({ project, id }) => ({
    rules: await changeRules(project.id, (rules) => withoutRule(rules, id)),
  }),
);
