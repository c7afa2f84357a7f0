// Where to send someone whose address does not yet say where they will end up.
import { roleIn, type Identity } from '@/lib/auth/identity';
import { queryString } from '@/lib/review/run-filter';
import { hasSeveralProjects, listProjects } from '@/lib/store/project-admin';
import { DEFAULT_PROJECT_ID, inProject, projectIn } from '@/lib/team/project-link';
import { covers, type Role } from '@/lib/team/roles';
import { storable } from '@/lib/trace/storable';

/** `needs` is the least role that opens `next`. */
export function signInHref(next: string, needs: Role = 'viewer'): string {
  return `/sign-in${queryString({ next: next === '/' ? undefined : next, needs: needs === 'viewer' ? undefined : needs })}`;
}

/** `next` may be the page that the last person at this browser left open, so it is followed only where it would open. */
export async function afterSignIn(identity: Identity, next: string, needs: Role): Promise<string> {
  const projectId = projectIn(next);
  if (projectId === null) return next;
  const role = await roleIn(identity, storable(projectId));
  return covers(role, needs) ? next : inProject('/?turned-away', role ? projectId : undefined);
}

/**
 * For a page's address that names no project. Two projects can hold runs of the same id, so where there are several
 * the person is asked, even if they can open just one: the link may be from another. Only the front page means their own.
 */
export async function withProject(identity: Identity, path: string): Promise<string> {
  if (identity.via === 'key') return inProject(path, DEFAULT_PROJECT_ID);
  const [first] = await listProjects(identity.actor.id);
  if (!first) return '/no-access';
  const isFrontPage = path.split('?')[0] === '/';
  return isFrontPage || !(await hasSeveralProjects())
    ? inProject(path, first.id)
    : `/which-project${queryString({ next: path })}`;
}
