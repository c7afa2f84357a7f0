import { z } from 'zod';
import { found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { findProjectBundle } from '@/lib/store/bundles';
import { replaceTable } from '@/lib/store/outcome-tables';

export const POST = route(
  {
    summary: 'Make a table of this upload the correction of an earlier one',
    role: 'admin',
    blindSafe: true,
    body: z.object({ path: z.string().describe('As in the upload’s `replaceable`.') }),
  },
  async ({ project, acting, id, body }) => {
    const bundle = found(await findProjectBundle(project.id, id), 'bundle');
    const offer = bundle.replaceable.find(({ path }) => path === body.path);
    return found(offer && (await replaceTable(bundle, offer.path, acting.actor)), 'table to replace');
  },
);
