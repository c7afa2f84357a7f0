import { randomBytes } from 'node:crypto';
import type { Role } from '@/lib/team/roles';
import { DEFAULT_PROJECT_ID } from '@/lib/team/project-link';
import { audit, type Acting, type Actor } from './audit';
import { discardNow, planDiscard } from './blobs/discard';
import { db, transaction } from './connection';
import { LOCAL_REVIEWER, touchProject } from './projects';
import { countRemovable, removalText, type Removable } from './removable';

export interface ListedProject {
  id: string;
  name: string;
  role: Role;
}

/** The projects that this person can open, oldest first. With no accounts, that is all of them. */
export async function listProjects(actorId: string): Promise<ListedProject[]> {
  const own = { userId: actorId };
  const rows = await db().project.findMany({
    where: actorId === LOCAL_REVIEWER.id ? {} : { members: { some: own } },
    orderBy: { createdAt: 'asc' },
    select: { id: true, name: true, members: { where: own, select: { role: true } } },
  });
  return rows.map(({ id, name, members }) => ({ id, name, role: members[0]?.role ?? 'admin' }));
}

export async function hasSeveralProjects(): Promise<boolean> {
  return (await db().project.count()) > 1;
}

/** Its maker becomes its admin. The id is the name in lower case, made unique where it is taken. */
export function createProject(actor: Actor, name: string): Promise<ListedProject> {
  const slug =
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 40) ?? 'project';
  return transaction(async (tx) => {
    await touchProject(tx, DEFAULT_PROJECT_ID);
    // A deleted project's id is not given out again: its audit entries and old links still name it.
    const taken =
      slug === DEFAULT_PROJECT_ID || (await tx.auditEntry.findFirst({ where: { projectId: slug } }));
    const id = taken ? `${slug}-${randomBytes(3).toString('hex')}` : slug;
    const members = actor.id === LOCAL_REVIEWER.id ? [] : [{ userId: actor.id, role: 'admin' as const }];
    await tx.project.create({ data: { id, name, members: { create: members } } });
    await audit(tx, { projectId: id, actor }, 'access.project', `Made the project ${name}.`);
    return { id, name, role: 'admin' };
  });
}

export function renameProject(acting: Acting, name: string): Promise<void> {
  return transaction(async (tx) => {
    await tx.project.update({ where: { id: acting.projectId }, data: { name } });
    await audit(tx, acting, 'setting.project', `Named the project ${name}.`);
  });
}

/** Deletes it with all its bytes, unless `agree` throws at what would go. The default project's log records it. */
export async function removeProject(
  { projectId, actor }: Acting,
  agree: (going: Removable) => void,
): Promise<Removable> {
  const { going, bundles } = await transaction(async (tx) => {
    await touchProject(tx, projectId);
    const going = await countRemovable({ projectId }, tx);
    agree(going);
    const bundles = await tx.bundle.findMany({ where: { projectId }, select: { id: true } });
    const { name } = await tx.project.delete({ where: { id: projectId } });
    const detail = `Deleted the project ${name}: ${removalText(going)}.`;
    await audit(tx, { projectId: DEFAULT_PROJECT_ID, actor }, 'deletion.project', detail);
    for (const { id } of bundles) await planDiscard(tx, id);
    return { going, bundles };
  });
  for (const { id } of bundles) await discardNow(id);
  return going;
}
