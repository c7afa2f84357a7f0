import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { cache } from 'react';
import { identify, type Identity } from '@/lib/auth/identity';
import { currentSettings, hasJudge } from '@/lib/settings/settings';
import { listProjects, type ListedProject } from '@/lib/store/project-admin';
import { PATH_HEADER } from '@/lib/team/headers';
import { inProject, projectIn } from '@/lib/team/project-link';
import { storable } from '@/lib/trace/storable';
import { authorise, Blinded, type Access, type Caller } from './caller';
import { HttpError } from './errors';
import { signInHref, withProject } from './landing';

/** Reading the headers also keeps Next from rendering a page at build time, when there is no store. */
export const pageIdentity = cache(async (): Promise<Identity | null> => identify(await headers()));

const pagePath = async (): Promise<string> => (await headers()).get(PATH_HEADER) ?? '/';

export interface Visitor {
  /** Null with no accounts. */
  person: { id: string; name: string; email: string } | null;
  actorId: string;
  projects: ListedProject[];
  /** Null where the address names no project that they can open. */
  project: ListedProject | null;
  /** Whether the judge is set up, and so may be offered. */
  hasJudge: boolean;
}

/** For what surrounds every page. Null for a stranger. */
export async function pageVisitor(): Promise<Visitor | null> {
  const identity = await pageIdentity();
  if (!identity || identity.via === 'key') return null;
  const [projects, projectId] = [await listProjects(identity.actor.id), projectIn(await pagePath())];
  const person = identity.via === 'session' ? { ...identity.actor, email: identity.email } : null;
  return {
    person,
    actorId: identity.actor.id,
    projects,
    project: projects.find(({ id }) => id === projectId) ?? null,
    hasJudge: hasJudge(currentSettings()),
  };
}

/** Where a route refuses, a page sends the person to what they can do about it. */
export async function pageCaller(access: Access = { role: 'viewer' }): Promise<Caller> {
  const [identity, path] = [await pageIdentity(), await pagePath()];
  if (!identity) redirect(signInHref(path, access.role));
  const projectId = storable(projectIn(path) ?? redirect(await withProject(identity, path)));
  try {
    return await authorise(identity, projectId, access);
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    if (error.status === 404) notFound();
    redirect(inProject(error instanceof Blinded ? '/review?closed' : '/no-access', projectId));
  }
}
