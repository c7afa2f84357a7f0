import { found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { declineRuleProposal } from '@/lib/store/rule-proposals';

export const DELETE = route(
  { summary: 'Decline a proposed rule', role: 'engineer' },
  async ({ acting, id }) => found(await declineRuleProposal(acting, id), 'waiting proposal'),
);
