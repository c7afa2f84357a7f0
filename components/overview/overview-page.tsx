import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { EmptyState, PageHeader } from '@/components/ui/page';
import { BundleList } from '@/components/upload/bundle-list';
import { RemoveBundle } from '@/components/upload/remove-bundle';
import type { Bundle } from '@/lib/store/bundles';
import type { Overview } from '@/lib/store/overview';
import type { Removable } from '@/lib/store/removable';
import type { RunPage } from '@/lib/store/run-list';
import { FailuresBySide } from './failures-by-side';
import { headline } from './headline';
import { LargestCauses } from './largest-causes';
import { OutcomeCounts } from './outcome-counts';
import { ReviewBacklog } from './review-backlog';

interface OverviewPageProps {
  overview: Overview;
  waiting: RunPage;
  bundles: Bundle[];
  /** The example bundle, where it is loaded, and what would go with it. */
  example: ({ id: string } & Removable) | null;
}

export function OverviewPage({ overview, waiting, bundles, example }: OverviewPageProps): ReactNode {
  return (
    <>
      {example && (
        <div className="mb-4 flex flex-wrap items-center justify-between gap-2 rounded-lg bg-accent-soft py-2 pr-2 pl-4">
          <p>
            <strong className="font-semibold">Example data.</strong> The figures here include {example.runs}{' '}
            runs of a scripted model.
          </p>
          <RemoveBundle what="example" {...example} />
        </div>
      )}
      <PageHeader title="Overview" description={headline(overview)} />
      <div className="grid gap-4 lg:grid-cols-2">
        <OutcomeCounts overview={overview} filter={{}} />
        <FailuresBySide overview={overview} filter={{}} />
        <LargestCauses overview={overview} filter={{}} />
        <ReviewBacklog waiting={waiting} />
        <Card
          flush
          title="Recent uploads"
          description="Drop more on any page"
          actions={
            <Link href="/uploads" className="link">
              See all uploads
            </Link>
          }
        >
          <div className="border-t">
            {bundles.length === 0 && <EmptyState title="No uploads">These runs were sent live.</EmptyState>}
            <BundleList bundles={bundles} />
          </div>
        </Card>
      </div>
    </>
  );
}
