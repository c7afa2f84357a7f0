import { found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { takeBackProposal } from '@/lib/store/proposal-answers';

export const DELETE = route(
  { summary: 'Take back what was accepted of an override’s proposal', role: 'reviewer' },
  async ({ acting, id }) => found(await takeBackProposal(acting, id), 'accepted proposal'),
);
