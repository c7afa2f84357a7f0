import { useState, useTransition } from 'react';
import { useRun } from '@/components/run/run-context';
import { ApiError } from '@/components/ui/call-api';
import { useRouter } from '@/components/ui/use-router';
import type { ReviewRequest } from '@/lib/review/decide';
import { errorMessage } from '@/lib/words/errors';
import { sendReview } from './send-review';

interface Reviewing {
  /** Resolves to whether the review was saved. */
  submit: (request: ReviewRequest) => Promise<boolean>;
  busy: boolean;
  error: string | null;
}

export function useReview(): Reviewing {
  const view = useRun();
  const router = useRouter();
  const [sending, setSending] = useState(false);
  const [refreshing, startRefresh] = useTransition();
  const [error, setError] = useState<string | null>(null);
  const refresh = (): void => startRefresh(() => router.refresh());

  const submit = async (request: ReviewRequest): Promise<boolean> => {
    setSending(true);
    setError(null);
    try {
      await sendReview(view, request);
      refresh();
      return true;
    } catch (failure) {
      setError(`Not saved: ${errorMessage(failure)}`);
      // The run has changed since it was shown.
      if (failure instanceof ApiError && failure.status === 409) refresh();
      return false;
    } finally {
      setSending(false);
    }
  };
  return { submit, busy: sending || refreshing, error };
}
