import { useState, useTransition } from 'react';
import { useRun } from '@/components/run/run-context';
import { runApi } from '@/components/run/use-fetched';
import { ApiError, callApi } from '@/components/ui/call-api';
import { useRouter } from '@/components/ui/use-router';
import type { ReviewRequest } from '@/lib/review/decide';
import { errorMessage } from '@/lib/words/errors';

const STALE =
  'This run was diagnosed again while you were reading, so nothing was saved. The page now shows the new attribution: check it, then decide again.';

interface Reviewing {
  /** Resolves to whether the review was saved. */
  submit: (request: ReviewRequest) => Promise<boolean>;
  busy: boolean;
  error: string | null;
}

export function useReview(): Reviewing {
  const { run, diagnosis } = useRun();
  const router = useRouter();
  const [sending, setSending] = useState(false);
  const [refreshing, startRefresh] = useTransition();
  const [error, setError] = useState<string | null>(null);
  const refresh = (): void => startRefresh(() => router.refresh());

  const submit = async (request: ReviewRequest): Promise<boolean> => {
    setSending(true);
    setError(null);
    try {
      await callApi('POST', runApi(run.id, 'reviews'), {
        ...request,
        attributionId: diagnosis.attribution?.id ?? null,
      });
      refresh();
      return true;
    } catch (failure) {
      const stale = failure instanceof ApiError && failure.status === 409;
      setError(stale ? STALE : errorMessage(failure));
      if (stale) refresh();
      return false;
    } finally {
      setSending(false);
    }
  };
  return { submit, busy: sending || refreshing, error };
}
