import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';

export interface Tab {
  name: string;
  href: string;
  current: boolean;
  count?: number;
}

export function TabLinks({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  return (
    <nav aria-label={label} className="mb-4 flex flex-wrap gap-x-5 border-b">
      {tabs.map(({ name, href, current, count }) => (
        <Link
          key={href}
          href={href}
          aria-current={current ? 'page' : undefined}
          className={`-mb-px border-b-2 py-2 font-medium whitespace-nowrap ${current ? 'border-ink' : 'border-transparent text-muted hover:text-ink'}`}
        >
          {name}
          {count !== undefined && <span className="ml-1.5 font-normal text-muted tabular-nums">{count}</span>}
        </Link>
      ))}
    </nav>
  );
}
