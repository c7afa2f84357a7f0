import { found } from '@/lib/http/errors';
import { agreesTo, removalSchema } from '@/lib/http/removal';
import { route } from '@/lib/http/route';
import { findProjectBundle, removeBundle } from '@/lib/store/bundles';

export const GET = route(
  { summary: 'Get an upload’s state', role: 'viewer', blindSafe: true },
  async ({ project, id }) => found(await findProjectBundle(project.id, id), 'bundle'),
);

export const DELETE = route(
  {
    summary: 'Delete an upload, its bytes and the runs that only it holds',
    role: 'admin',
    blindSafe: true,
    query: removalSchema,
  },
  async ({ project, acting, id, query }) => {
    const bundle = found(await findProjectBundle(project.id, id), 'bundle');
    return { removed: await removeBundle(bundle, acting.actor, agreesTo(query)) };
  },
);
