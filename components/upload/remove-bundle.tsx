'use client';

import type { ReactNode } from 'react';
import { Only } from '@/components/shell/visitor';
import { callApi } from '@/components/ui/call-api';
import { DeleteButton } from '@/components/ui/delete-button';
import { useRouter } from '@/components/ui/use-router';
import { queryString } from '@/lib/review/run-filter';
import type { Removable } from '@/lib/store/removable';
import { plural } from '@/lib/words/figures';
import { reviewsText } from '@/lib/words/names';

interface RemoveBundleProps extends Removable {
  id: string;
  /** `upload` or `example`. */
  what: string;
  /** Its runs are still coming in, so no number of them would hold. */
  isGrowing?: boolean;
}

export function RemoveBundle({
  id,
  what,
  isGrowing,
  runs,
  reviews,
  reviewers,
}: RemoveBundleProps): ReactNode {
  const router = useRouter();
  async function remove(): Promise<void> {
    // Where the runs or reviews have changed since the page was made, it is refused, and the question is put again.
    const known = queryString({ reviews, runs: isGrowing ? undefined : runs });
    await callApi('DELETE', `/api/v1/bundles/${id}${known}`).catch((error: unknown) => {
      router.refresh();
      throw error;
    });
    router.push('/');
    router.refresh();
  }
  return (
    <Only role="admin">
      <DeleteButton label={`Remove the ${what}`} remove={remove}>
        This deletes the upload, {isGrowing ? 'all its runs' : plural(runs, 'run')} that no other upload
        holds, and {reviewsText(reviewers)}. Runs that stay lose the traces, grades and names that only it
        brought. It cannot be undone.
      </DeleteButton>
    </Only>
  );
}
