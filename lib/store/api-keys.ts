// What a key opens. Better Auth makes, hashes and verifies the key itself.
import type { Role } from '@/lib/team/roles';
import { audit, type Acting, type Actor } from './audit';
import { db, transaction } from './connection';

export interface ApiKey {
  id: string;
  name: string;
  /** Its first characters. */
  start: string;
  role: Role;
  owner: Actor;
  /** ISO 8601. */
  createdAt: string;
  usedAt: string | null;
  expiresAt: string | null;
}

export function scopeKey(acting: Acting, id: string, role: Role): Promise<void> {
  return transaction(async (tx) => {
    const { name } = await tx.apikey.update({ where: { id }, data: { projectId: acting.projectId, role } });
    await audit(tx, acting, 'access.key', `Made the key ${name}, as ${role}.`);
  });
}

export async function findKeyScope(
  id: string,
): Promise<{ projectId: string; role: Role; owner: Actor } | null> {
  const row = await db().apikey.findUnique({
    where: { id },
    include: { user: { select: { id: true, name: true } } },
  });
  return row?.projectId && row.role ? { projectId: row.projectId, role: row.role, owner: row.user } : null;
}

/** One person's keys to the project, or with no owner everyone's. */
export async function listKeys(projectId: string, ownerId?: string): Promise<ApiKey[]> {
  const rows = await db().apikey.findMany({
    // Better Auth deletes an expired key only when it next comes across it.
    where: { projectId, referenceId: ownerId, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
    include: { user: { select: { id: true, name: true } } },
    orderBy: { createdAt: 'asc' },
  });
  return rows.map(({ id, name, start, role, user, createdAt, lastRequest, expiresAt }) => ({
    ...{ id, name: name ?? '', start: start ?? '', role: role ?? 'viewer', owner: user },
    createdAt: createdAt.toISOString(),
    usedAt: lastRequest?.toISOString() ?? null,
    expiresAt: expiresAt?.toISOString() ?? null,
  }));
}

export function revokeKey(acting: Acting, id: string, ownerId?: string): Promise<boolean> {
  return transaction(async (tx) => {
    const key = await tx.apikey.findFirst({
      where: { id, projectId: acting.projectId, referenceId: ownerId },
    });
    if (!key) return false;
    await tx.apikey.deleteMany({ where: { id } });
    await audit(tx, acting, 'access.key', `Revoked the key ${key.name}.`);
    return true;
  });
}
