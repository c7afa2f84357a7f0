import { accepted, found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { answerProposal, proposalAnswerSchema, withdrawProposal } from '@/lib/store/proposal-answers';
import { findProposal } from '@/lib/store/proposals';

const WAITING = 'proposal that waits for an answer';

export const GET = route(
  { summary: 'Get what an override proposes for its group, with the runs that would change', role: 'viewer' },
  async ({ project, id }) => found(await findProposal(project.id, id), WAITING),
);

export const POST = route(
  {
    summary: 'Accept or decline a proposal, for the runs that it showed',
    role: 'reviewer',
    body: proposalAnswerSchema,
  },
  async ({ acting, id, body }) => accepted(found(await answerProposal(acting, id, body), WAITING)),
);

export const DELETE = route(
  { summary: 'Decline a group’s proposal, and take back what its runs follow', role: 'reviewer' },
  async ({ acting, id }) => found(await withdrawProposal(acting, id), 'proposal'),
);
