'use client';

import type { ReactNode } from 'react';
import { Only } from '@/components/shell/visitor';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { buttonClass } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Card } from '@/components/ui/card';
import { DeleteButton } from '@/components/ui/delete-button';
import { Anchor } from '@/components/ui/link';
import { useRouter } from '@/components/ui/use-router';
import type { Originals } from '@/lib/store/originals';
import { formatBytes, plural } from '@/lib/words/figures';

/** What the project stores unredacted, for its admin to discard. */
export function KeptOriginals({ originals }: { originals: Originals }): ReactNode {
  const router = useRouter();
  const { keeping, uploads, bytes, liveTraces, discarding } = originals;
  if (discarding) {
    return (
      <Card className="mb-4">
        <AutoRefresh />
        <p role="status">Discarding the originals…</p>
      </Card>
    );
  }
  if (uploads + liveTraces === 0) return null;
  const held = [
    uploads > 0 && `${plural(uploads, 'upload')} (${formatBytes(bytes)})`,
    liveTraces > 0 && plural(liveTraces, 'live trace'),
  ]
    .filter(Boolean)
    .join(' and ');
  async function discard(): Promise<void> {
    await callApi('DELETE', '/api/v1/originals');
    router.refresh();
  }
  return (
    <Card
      title="Originals are kept"
      className="mb-4"
      actions={
        <Only role="admin">
          <DeleteButton label="Discard all originals" remove={discard}>
            This discards the originals of {held}. Runs and reviews stay, with any secret in a note or an
            upload’s name redacted. A later release can read an upload again only if you send it again. It
            cannot be undone.
          </DeleteButton>
        </Only>
      }
    >
      <p>
        Stored unredacted, with any secrets in them: {held}.{' '}
        {keeping
          ? 'New uploads are kept too, as FAULTLINE_KEEP_UPLOADS is true.'
          : 'New uploads are not kept.'}
      </p>
    </Card>
  );
}

export function KeptOriginal({ id, isServed }: { id: string; isServed: boolean }): ReactNode {
  const router = useRouter();
  const path = `/api/v1/bundles/${id}/original`;
  async function discard(): Promise<void> {
    await callApi('DELETE', path);
    router.refresh();
  }
  return (
    <Card
      title="Its original is kept"
      className="lg:col-span-2"
      actions={
        <Only role="admin">
          {isServed && (
            <Anchor href={path} download className={buttonClass()}>
              Download the original
            </Anchor>
          )}
          <DeleteButton label="Discard the original" remove={discard}>
            Its runs and their reviews stay. A later release can read this upload again only if you send it
            again. It cannot be undone.
          </DeleteButton>
        </Only>
      }
    >
      <p>
        The upload is stored unredacted, with any secrets in it, so that a later release can read it again.
      </p>
    </Card>
  );
}
