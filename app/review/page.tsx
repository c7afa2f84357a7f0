import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { QueuesPage } from '@/components/review/queues-page';
import { pageCaller } from '@/lib/http/page-caller';
import { queuesFor, peopleOf } from '@/lib/http/queues';

export const metadata: Metadata = { title: 'Review' };

export default async function Page(): Promise<ReactNode> {
  const caller = await pageCaller({ role: 'viewer', blindSafe: true });
  const { queues, disputes } = await queuesFor(caller);
  return (
    <QueuesPage
      queues={queues}
      disputes={disputes}
      people={await peopleOf(caller, queues)}
      hidden={caller.hidden.size}
    />
  );
}
