import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BundlePage } from '@/components/upload/bundle-page';
import { pageCaller } from '@/lib/http/page-caller';
import { currentSettings } from '@/lib/settings/settings';
import { summariseFolders } from '@/lib/store/bundle-folders';
import { findProjectBundle } from '@/lib/store/bundles';
import { countRemovable, onlyIn } from '@/lib/store/removable';
import { countOverview } from '@/lib/store/overview';

export const metadata: Metadata = { title: 'Upload' };

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { project } = await pageCaller();
  const bundle = (await findProjectBundle(project.id, (await params).id)) ?? notFound();
  const [overview, folders, removable] = await Promise.all([
    countOverview(project.id, { bundle: [bundle.id] }),
    summariseFolders(bundle.id),
    countRemovable(await onlyIn(bundle.id)),
  ]);
  return (
    <BundlePage
      servesOriginals={currentSettings().keepUploads}
      bundle={bundle}
      overview={overview}
      folders={folders}
      removable={removable}
    />
  );
}
