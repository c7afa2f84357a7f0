import { useEffect, useState } from 'react';
import { callApi } from '@/components/ui/call-api';
import type { Preview } from '@/lib/jobs/preview-result';
import { queryString } from '@/lib/review/run-filter';
import { errorMessage } from '@/lib/words/errors';

export interface PreviewRequest {
  path: string;
  query?: Record<string, string | undefined>;
  body?: unknown;
}

export interface PreviewState {
  /** As far as it has come. Null until the first reply. */
  preview: Preview | null;
  error: string | null;
}

const PENDING: PreviewState = { preview: null, error: null };

/** The server bounds each reply, so this asks until the oldest run is reached, or `request` is another object. */
export function usePreview(request: PreviewRequest | null): PreviewState {
  const [state, setState] = useState<PreviewState & { request: PreviewRequest }>();
  useEffect(() => {
    if (!request) return;
    let wanted = true;
    const goOn = async (soFar: Preview | null): Promise<void> => {
      const query = queryString({ ...request.query, from: soFar?.next ?? undefined });
      const part = await callApi<Preview>('POST', request.path + query, request.body);
      if (!wanted) return;
      if (part.searched === 0 && part.next !== null) {
        throw new Error(
          'The next run takes too long to search. Narrow a rule’s place, or simplify its pattern.',
        );
      }
      const preview = soFar ? joined(soFar, part) : part;
      setState({ request, preview, error: null });
      if (part.next !== null) await goOn(preview);
    };
    goOn(null).catch(
      (error: unknown) => wanted && setState({ request, preview: null, error: errorMessage(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [request]);
  return state?.request === request ? state : PENDING;
}

function joined(first: Preview, second: Preview): Preview {
  return {
    ...second,
    searched: first.searched + second.searched,
    changes: first.changes.concat(second.changes),
    matches: first.matches.concat(second.matches),
  };
}
