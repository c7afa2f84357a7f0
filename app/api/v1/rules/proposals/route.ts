import { route } from '@/lib/http/route';
import { listRuleProposals } from '@/lib/store/rule-proposals';

export const GET = route(
  { summary: 'List the proposed rules that wait', role: 'viewer' },
  async ({ project }) => ({
    proposals: await listRuleProposals(project.id),
  }),
);
