import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { PageHeader } from '@/components/ui/page';

export default function NotFound(): ReactNode {
  return (
    <>
      <PageHeader
        title="Nothing is here"
        description="The address is wrong, or what it led to has been removed."
      />
      <Link href="/runs" className="link">
        See all runs
      </Link>
    </>
  );
}
