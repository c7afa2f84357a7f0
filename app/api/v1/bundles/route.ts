import { z } from 'zod';
import { BUNDLE_LIMITS } from '@/lib/bundle/limits';
import { labelsSchema } from '@/lib/http/labels';
import { bodyWithin, route } from '@/lib/http/route';
import { receiveBundle } from '@/lib/store/bundle-receive';
import { listBundles } from '@/lib/store/bundles';
import { sizeText } from '@/lib/import/limits';

const uploadSchema = labelsSchema.extend({ name: z.string().min(1).max(500) });

export const POST = route(
  {
    summary: 'Upload a file or an archive',
    role: 'engineer',
    blindSafe: true,
    takes: ['application/octet-stream'],
    status: 202,
    query: uploadSchema,
  },
  async ({ project, query: { name, ...labels }, request }) => {
    const tooLarge = `The file is over the limit of ${sizeText(BUNDLE_LIMITS.bytes)} for one upload.`;
    const bytes = bodyWithin(request, BUNDLE_LIMITS.bytes, tooLarge);
    return Response.json(await receiveBundle({ projectId: project.id, name, labels }, bytes), {
      status: 202,
    });
  },
);

const listSchema = z.object({ limit: z.coerce.number().int().min(1).max(1000).default(50) });

export const GET = route(
  { summary: 'List the uploads, newest first', role: 'viewer', blindSafe: true, query: listSchema },
  async ({ project, query }) => ({
    bundles: await listBundles(project.id, query.limit),
  }),
);
