'use client';

import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { EmptyState } from '@/components/ui/page';
import { ROLE_INFO, ROLES } from '@/lib/team/roles';

export const ROLE_OPTIONS = ROLES.map((role): [string, string] => [role, ROLE_INFO[role].name]);

/** Something that the server keeps only the hash of. */
export function ShownOnce({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <label className="mt-3 block rounded-md bg-accent-soft p-3">
      <span className="mb-1 block">
        <strong className="font-semibold">{label}.</strong> Copy it now: it is not shown again.
      </span>
      <input
        readOnly
        autoFocus
        value={value}
        onFocus={({ target }) => target.select()}
        className="field w-full font-mono"
      />
    </label>
  );
}

export function NoAccounts(): ReactNode {
  return (
    <Card>
      <EmptyState title="You work alone here, with no sign-in">
        <p>To invite others or to make API keys, make the first account. Your reviews go with you.</p>
        <Link href="/set-up" className={`mt-4 ${buttonClass('primary')}`}>
          Make the first account
        </Link>
      </EmptyState>
    </Card>
  );
}
