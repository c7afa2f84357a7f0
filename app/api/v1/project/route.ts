import { z } from 'zod';
import { HttpError } from '@/lib/http/errors';
import { agreesTo, removalSchema } from '@/lib/http/removal';
import { route } from '@/lib/http/route';
import { removeProject, renameProject } from '@/lib/store/project-admin';
import { nameSchema } from '@/lib/team/account-fields';
import { DEFAULT_PROJECT_ID } from '@/lib/team/project-link';

export const PATCH = route(
  { summary: 'Rename the project', role: 'admin', blindSafe: true, body: z.object({ name: nameSchema }) },
  async ({ acting, body: { name } }) => {
    await renameProject(acting, name);
    return { id: acting.projectId, name };
  },
);

export const DELETE = route(
  {
    summary: 'Delete the project, with its runs, reviews and bytes',
    role: 'admin',
    blindSafe: true,
    query: removalSchema,
  },
  async ({ acting, query }) => {
    if (acting.projectId === DEFAULT_PROJECT_ID)
      throw new HttpError(400, 'The default project cannot be deleted.');
    return { removed: await removeProject(acting, agreesTo(query)) };
  },
);
