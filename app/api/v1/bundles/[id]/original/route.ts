import { download } from '@/lib/http/download';
import { found, HttpError } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { currentSettings } from '@/lib/settings/settings';
import { audit } from '@/lib/store/audit';
import { readBlob } from '@/lib/store/blobs/blobs';
import { findProjectBundle } from '@/lib/store/bundles';
import { db } from '@/lib/store/connection';
import { discardOriginal } from '@/lib/store/originals';

export const GET = route(
  {
    summary: 'Download an upload’s own bytes, not redacted, where FAULTLINE_KEEP_UPLOADS is true',
    role: 'admin',
    gives: ['application/octet-stream'],
  },
  async ({ project, acting, id }) => {
    const { name, kept } = found(await findProjectBundle(project.id, id), 'bundle');
    if (!currentSettings().keepUploads)
      throw new HttpError(
        404,
        'Originals may hold secrets, and are served only with FAULTLINE_KEEP_UPLOADS=true.',
      );
    const bytes = found(kept ? await readBlob(id) : null, 'original: this upload’s was not kept');
    await audit(db(), acting, 'access.original', `Downloaded the original of ${name}.`);
    return download(name, 'application/octet-stream', bytes);
  },
);

export const DELETE = route(
  { summary: 'Discard an upload’s own bytes, and keep its runs', role: 'admin', blindSafe: true },
  async ({ project, acting, id }) => {
    const bundle = found(await findProjectBundle(project.id, id), 'bundle');
    await discardOriginal(acting, bundle);
    return { ...bundle, kept: false };
  },
);
