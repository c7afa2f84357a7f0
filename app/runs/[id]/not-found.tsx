import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { EmptyState } from '@/components/ui/page';

export default function RunNotFound(): ReactNode {
  return (
    <>
      <h1 className="sr-only">Run not found</h1>
      <EmptyState title="This project has no such run">
        It may have been removed with its upload.{' '}
        <Link href="/runs" className="link">
          See all runs
        </Link>
      </EmptyState>
    </>
  );
}
