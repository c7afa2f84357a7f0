import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SignIn } from '@/components/team/door';
import { afterSignIn } from '@/lib/http/landing';
import { pageIdentity } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { currentSettings } from '@/lib/settings/settings';
import { readInstance } from '@/lib/store/accounts';
import { localPath } from '@/lib/team/project-link';
import { ROLES } from '@/lib/team/roles';

export const metadata: Metadata = { title: 'Sign in' };

const querySchema = z.object({ next: z.string().optional(), needs: z.enum(ROLES).default('viewer') });

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { next, needs } = await pageQuery(querySchema, searchParams);
  if (!(await readInstance()).claimed) redirect('/set-up');
  const identity = await pageIdentity();
  if (identity?.via === 'session') redirect(await afterSignIn(identity, localPath(next), needs));
  return <SignIn oidc={currentSettings().oidc !== undefined} />;
}
