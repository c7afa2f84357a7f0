import type { ReactNode } from 'react';
import { OverviewPage } from '@/components/overview/overview-page';
import { Welcome } from '@/components/overview/welcome';
import { pageCaller } from '@/lib/http/page-caller';
import type { SearchParams } from '@/lib/http/page-query';
import { WAITING_FOR_REVIEW } from '@/lib/review/run-filter';
import { findExample, listBundles } from '@/lib/store/bundles';
import { countOnce } from '@/lib/store/counts';
import { countOverview } from '@/lib/store/overview';
import { listRuns } from '@/lib/store/run-list';

const SHOWN = 5;

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { project } = await pageCaller();
  const [overview, waiting, bundles, example] = await Promise.all([
    countOnce(project, ['overview'], () => countOverview(project.id)),
    countOnce(project, ['waiting'], () =>
      listRuns(project.id, { ...WAITING_FOR_REVIEW, cursor: 0, limit: SHOWN }),
    ),
    listBundles(project.id, SHOWN),
    findExample(project.id),
  ]);
  return (
    <>
      {'turned-away' in (await searchParams) && (
        <p role="status" className="mb-4 rounded-md bg-accent-soft px-3 py-2">
          The page that you signed in from is not open to you, so this is the front page of {project.name}. If
          someone sent you its link, ask them for access.
        </p>
      )}
      {overview.runs === 0 ? (
        <Welcome bundles={bundles} />
      ) : (
        <OverviewPage overview={overview} waiting={waiting} bundles={bundles} example={example} />
      )}
    </>
  );
}
