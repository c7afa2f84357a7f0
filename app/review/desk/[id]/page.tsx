import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { DeskPage } from '@/components/desk/desk';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { DISPUTES } from '@/lib/review/queue';
import { runFilterSchema } from '@/lib/review/run-filter';
import { findQueue } from '@/lib/store/review-queues';
import { storable } from '@/lib/trace/storable';

export const metadata: Metadata = { title: 'Desk' };

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  const { project } = await pageCaller({ role: 'reviewer', blindSafe: true });
  const id = storable((await params).id);
  const { name, blind } =
    id === DISPUTES ? { name: 'Disputes', blind: false } : ((await findQueue(project.id, id)) ?? notFound());
  const kin = (await pageQuery(runFilterSchema, searchParams)).kin?.[0];
  return <DeskPage key={id} queue={{ id, name, blind }} kin={kin} />;
}
