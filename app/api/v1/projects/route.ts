import { z } from 'zod';
import { roleIn } from '@/lib/auth/identity';
import { requestIdentity } from '@/lib/http/caller';
import { HttpError } from '@/lib/http/errors';
import { openRoute, route } from '@/lib/http/route';
import { createProject, listProjects } from '@/lib/store/project-admin';
import { nameSchema } from '@/lib/team/account-fields';
import { DEFAULT_PROJECT_ID } from '@/lib/team/project-link';

export const GET = openRoute(
  { summary: 'List the projects that the caller can open' },
  async ({ request }) => {
    const identity = await requestIdentity(request);
    const own = await listProjects(identity.actor.id);
    if (identity.via !== 'key') return { projects: own };
    const role = await roleIn(identity, identity.projectId);
    return {
      projects: own.filter(({ id }) => id === identity.projectId).map((project) => ({ ...project, role })),
    };
  },
);

export const POST = route(
  {
    summary: 'Make a project, as an admin of the default one',
    role: 'admin',
    blindSafe: true,
    body: z.object({ name: nameSchema }),
    status: 201,
  },
  async ({ identity, body }) => {
    if ((await roleIn(identity, DEFAULT_PROJECT_ID)) !== 'admin') {
      throw new HttpError(403, 'Only an admin of the default project can make another.');
    }
    return createProject(identity.actor, body.name);
  },
);
