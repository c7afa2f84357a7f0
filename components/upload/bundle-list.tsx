import type { ReactNode } from 'react';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { Badge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import type { Bundle } from '@/lib/store/bundles';
import { formatBytes, formatTime } from '@/lib/words/figures';
import { BundleStatus } from './bundle-status';
import { isWorking } from './send';

export function BundleList({ bundles }: { bundles: Bundle[] }): ReactNode {
  return (
    <>
      {bundles.some(isWorking) && <AutoRefresh />}
      <ul className="divide-y">
        {bundles.map((bundle) => (
          <li
            key={bundle.id}
            className="relative flex flex-wrap items-center gap-x-4 px-4 py-2.5 hover:bg-sunken"
          >
            <div className="min-w-0 flex-1 basis-48">
              <p className="flex items-center gap-2">
                <Link
                  href={`/uploads/${bundle.id}`}
                  className="truncate font-medium after:absolute after:inset-0"
                >
                  {bundle.name}
                </Link>
                {bundle.example && <Badge tone="accent">Example</Badge>}
                {bundle.kept && <Badge>Original kept</Badge>}
              </p>
              <p className="text-xs text-muted">
                {formatTime(bundle.createdAt)} · {formatBytes(bundle.size)}
              </p>
            </div>
            <BundleStatus bundle={bundle} />
          </li>
        ))}
      </ul>
    </>
  );
}
