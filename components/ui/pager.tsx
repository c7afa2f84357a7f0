'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { usePathname, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { formatCount } from '@/lib/words/figures';
import { Button } from './button';
import { useShortcuts } from './shortcuts';
import { useRouter } from './use-router';

export interface Paging {
  /** How many rows come before this page. */
  cursor: number;
  limit: number;
  total: number;
}

/** Moves through a list by the URL's `cursor`. */
export function Pager({ cursor, limit, total }: Paging): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const search = useSearchParams();
  const hasNext = cursor + limit < total;

  function goTo(start: number): void {
    const next = new URLSearchParams(search);
    next.set('cursor', String(Math.max(0, Math.min(start, total - 1))));
    router.push(`${path}?${next.toString()}`);
  }
  useShortcuts('Pages of the list', [
    { keys: '[', label: 'Previous page', run: () => cursor > 0 && goTo(cursor - limit) },
    { keys: ']', label: 'Next page', run: () => hasNext && goTo(cursor + limit) },
  ]);

  if (cursor === 0 && !hasNext) return null;
  return (
    <nav aria-label="Pages of the list" className="mt-3 flex items-center justify-end gap-2">
      <span className="mr-1 text-muted tabular-nums">
        {formatCount(Math.min(cursor + 1, total))}–{formatCount(Math.min(cursor + limit, total))} of{' '}
        {formatCount(total)}
      </span>
      <Button disabled={cursor === 0} onClick={() => goTo(cursor - limit)}>
        <ChevronLeft aria-hidden />
        Previous
      </Button>
      <Button disabled={!hasNext} onClick={() => goTo(cursor + limit)}>
        Next
        <ChevronRight aria-hidden />
      </Button>
    </nav>
  );
}
