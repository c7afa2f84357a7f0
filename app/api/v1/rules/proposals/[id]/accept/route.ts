import { ruleSchema } from '@/lib/diagnose/rules/rule';
import { found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { withRule } from '@/lib/http/rules';
import { acceptRuleProposal } from '@/lib/store/rule-proposals';

export const POST = route(
  { summary: 'Accept a proposed rule, as the body has it', role: 'engineer', status: 201, body: ruleSchema },
  async ({ acting, id, body }) =>
    found(await acceptRuleProposal(acting, id, (rules) => withRule(rules, body)), 'waiting proposal'),
);
