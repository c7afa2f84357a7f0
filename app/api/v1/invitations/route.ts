import { z } from 'zod';
import { HttpError } from '@/lib/http/errors';
import { publicOrigin } from '@/lib/http/origin';
import { route } from '@/lib/http/route';
import { invite, listInvitations } from '@/lib/store/invitations';
import { ROLES } from '@/lib/team/roles';

export const GET = route(
  { summary: 'List the open invitations', role: 'admin', blindSafe: true },
  async ({ project }) => ({
    invitations: await listInvitations(project.id),
  }),
);

const schema = z.object({ role: z.enum(ROLES), note: z.string().trim().max(100).default('') });

export const POST = route(
  {
    summary: 'Make a link that lets one person join',
    role: 'admin',
    blindSafe: true,
    body: schema,
    status: 201,
  },
  async ({ identity, acting, body, request }) => {
    if (identity.via === 'loopback') throw new HttpError(400, 'Make your own account first.');
    const invitation = await invite(acting, body.role, body.note);
    const path = `/join/${invitation.token}`;
    return { ...invitation, path, url: publicOrigin(request) + path };
  },
);
