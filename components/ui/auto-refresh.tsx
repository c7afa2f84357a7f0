'use client';

import { useEffect, useTransition } from 'react';
import { useRouter } from './use-router';

/** Renders the page again from the server, over and over, for as long as it is mounted. */
export function AutoRefresh({ everyMs = 1500 }: { everyMs?: number }): null {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(() => startRefresh(() => router.refresh()), everyMs);
    return () => clearInterval(timer);
  }, [router, everyMs, refreshing]);
  return null;
}
