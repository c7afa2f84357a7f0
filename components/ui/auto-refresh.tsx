'use client';

import { useEffect, useState, useTransition } from 'react';
import { ensureSession } from './call-api';
import { useRouter } from './use-router';

/** Renders the page again from the server, over and over, for as long as it is mounted. */
export function AutoRefresh({ everyMs = 1500 }: { everyMs?: number }): null {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (refreshing) return;
    let wanted = true;
    async function refresh(): Promise<void> {
      // With an ended session, a refresh would swap the page and all that is typed in it for the sign-in page.
      const signedIn = await ensureSession();
      if (!signedIn || !wanted) return;
      startRefresh(() => router.refresh());
      setRound(round + 1);
    }
    const timer = setTimeout(() => void refresh(), everyMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [router, everyMs, refreshing, round]);
  return null;
}
