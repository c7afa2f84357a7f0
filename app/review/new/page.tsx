import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { QueueForm } from '@/components/review/queue-form';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { peopleOf } from '@/lib/http/queues';
import { queueSchema } from '@/lib/review/queue';
import { runFilterSchema } from '@/lib/review/run-filter';
import { findQueue } from '@/lib/store/review-queues';
import { storable } from '@/lib/trace/storable';

export const metadata: Metadata = { title: 'Queue' };

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const caller = await pageCaller({ role: 'engineer' });
  const { edit, audit } = await searchParams;
  if (typeof edit === 'string') {
    const queue = (await findQueue(caller.project.id, storable(edit))) ?? notFound();
    return <QueueForm id={queue.id} queue={queue} people={await peopleOf(caller, [queue])} />;
  }
  const blank = {
    ...queueSchema.parse({ name: 'New' }),
    name: '',
    filter: await pageQuery(runFilterSchema, searchParams),
  };
  const blind = { name: 'Blind audit', blind: true, randomShare: 1, assignees: [caller.acting.actor.id] };
  return (
    <QueueForm
      queue={audit === undefined ? blank : { ...blank, ...blind }}
      people={await peopleOf(caller, [])}
    />
  );
}
