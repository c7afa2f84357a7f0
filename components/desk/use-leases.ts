import { useEffect, useEffectEvent } from 'react';
import { here } from '@/components/ui/call-api';
import { LEASE_MS } from '@/lib/review/queue';

/** Well within a lease. It also finds the cases that others have let go. */
const RENEW_MS = 60_000;
const SIGNS_OF_LIFE = ['keydown', 'pointerdown', 'pointermove', 'wheel'];

/**
 * Calls `deal` at the start and while someone is at the desk, and gives the cases back when they leave. A forgotten
 * tab lets its leases run out, since other assignees of a blind queue can do nothing else until those runs are answered.
 */
export function useLeases(path: string, kin: string | undefined, deal: () => void): void {
  const renew = useEffectEvent(deal);
  useEffect(() => {
    let activeAt = Date.now();
    const first = setTimeout(renew);
    const timer = setInterval(() => Date.now() - activeAt < LEASE_MS && renew(), RENEW_MS);
    const address = here(path);
    const release = (): void => void navigator.sendBeacon(address, JSON.stringify({ count: 0 }));
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    addEventListener('pagehide', release, options);
    for (const name of SIGNS_OF_LIFE) addEventListener(name, () => (activeAt = Date.now()), options);
    return () => {
      clearTimeout(first);
      clearInterval(timer);
      listening.abort();
      if (!location.pathname.startsWith('/review/desk/')) release();
    };
  }, [path, kin]);
}
