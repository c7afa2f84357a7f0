import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { Door } from '@/components/team/door';
import { ProjectLinks } from '@/components/team/project-links';
import { signInHref } from '@/lib/http/landing';
import { pageIdentity, pageVisitor } from '@/lib/http/page-caller';
import type { SearchParams } from '@/lib/http/page-query';
import { localPath, projectIn } from '@/lib/team/project-link';

export const metadata: Metadata = { title: 'Which project?' };

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const next = localPath((await searchParams).next);
  if (!(await pageIdentity())) redirect(signInHref(next));
  const projects = (await pageVisitor())?.projects ?? [];
  if (projects.length === 0 || projectIn(next)) redirect(next);
  return (
    <Door
      title="Which project?"
      description="This link names no project, and the same run can have another verdict in each. If someone sent it to you, ask which they meant."
    >
      <ProjectLinks projects={projects} path={next} />
    </Door>
  );
}
