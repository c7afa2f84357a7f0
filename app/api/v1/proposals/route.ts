import { route } from '@/lib/http/route';
import { listProposals } from '@/lib/store/proposals';

export const GET = route(
  { summary: 'List the proposals that wait for an answer, and those in force', role: 'viewer' },
  ({ project }) => listProposals(project.id),
);
