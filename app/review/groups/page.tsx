import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { GroupsPage } from '@/components/review/groups-page';
import { pageCaller } from '@/lib/http/page-caller';
import { listProposals } from '@/lib/store/proposals';
import { listGroups } from '@/lib/store/review-groups';

export const metadata: Metadata = { title: 'Groups' };

export default async function Page(): Promise<ReactNode> {
  const { project } = await pageCaller();
  return <GroupsPage groups={await listGroups(project.id)} proposals={await listProposals(project.id)} />;
}
