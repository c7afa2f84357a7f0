import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { UploadsPage } from '@/components/upload/uploads-page';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { runQuerySchema } from '@/lib/review/run-filter';
import { countBundles, listBundles } from '@/lib/store/bundles';
import { countOriginals } from '@/lib/store/originals';

export const metadata: Metadata = { title: 'Uploads' };

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { project } = await pageCaller();
  const { cursor, limit } = await pageQuery(runQuerySchema, searchParams);
  const [bundles, total, originals] = await Promise.all([
    listBundles(project.id, limit, cursor),
    countBundles(project.id),
    countOriginals(project.id),
  ]);
  return <UploadsPage bundles={bundles} paging={{ cursor, limit, total }} originals={originals} />;
}
