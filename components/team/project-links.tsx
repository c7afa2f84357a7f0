import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { Anchor } from '@/components/ui/link';
import type { ListedProject } from '@/lib/store/project-admin';
import { inProject } from '@/lib/team/project-link';

/** Offers to open `path` in each of the projects. */
export function ProjectLinks({ projects, path }: { projects: ListedProject[]; path: string }): ReactNode {
  return (
    <nav aria-label="Your projects" className="grid grid-cols-1 gap-2">
      {projects.map(({ id, name }) => (
        <Anchor key={id} href={inProject(path, id)} className={buttonClass()}>
          <span className="truncate">{name}</span>
        </Anchor>
      ))}
    </nav>
  );
}
