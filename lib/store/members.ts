import { covers, type Role } from '@/lib/team/roles';
import { audit, type Acting, type Actor } from './audit';
import { db, transaction } from './connection';
import { touchProject } from './projects';

export interface Member extends Actor {
  email: string;
  role: Role;
}

export async function findRole(projectId: string, userId: string): Promise<Role | null> {
  return (await db().member.findUnique({ where: { projectId_userId: { projectId, userId } } }))?.role ?? null;
}

export async function listMembers(projectId: string): Promise<Member[]> {
  const rows = await db().member.findMany({
    where: { projectId },
    include: { user: true },
    orderBy: { user: { name: 'asc' } },
  });
  return rows.map(({ role, user: { id, name, email } }) => ({ id, name, email, role }));
}

/** Those of these people who have an account, members or not. */
export function listPeople(ids: string[]): Promise<Actor[]> {
  return db().user.findMany({
    where: { id: { in: ids } },
    select: { id: true, name: true },
    orderBy: { name: 'asc' },
  });
}

/** With no role the person leaves the project, and their keys to it go. Their reviews stay, and queues still name them. */
export function changeMember(
  acting: Acting,
  userId: string,
  role: Role | null,
): Promise<'done' | 'unknown' | 'last admin'> {
  const { projectId } = acting;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const where = { projectId_userId: { projectId, userId } };
    const member = await tx.member.findUnique({ where, include: { user: true } });
    if (!member) return 'unknown';
    const admins = await tx.member.count({ where: { projectId, role: 'admin', userId: { not: userId } } });
    if (admins === 0 && role !== 'admin') return 'last admin';

    if (role) await tx.member.update({ where, data: { role } });
    else {
      await tx.member.delete({ where });
      await tx.apikey.deleteMany({ where: { projectId, referenceId: userId } });
    }
    if (role !== 'admin') await tx.invitation.deleteMany({ where: { projectId, makerId: userId } });
    if (!covers(role, 'reviewer'))
      await tx.lease.deleteMany({ where: { reviewerId: userId, run: { projectId } } });
    const { email } = member.user;
    await audit(
      tx,
      acting,
      'access.member',
      role ? `Changed ${email} from ${member.role} to ${role}.` : `Removed ${email}.`,
    );
    return 'done';
  });
}
