import { z } from 'zod';
import { runQuerySchema } from '@/lib/review/run-filter';
import { redacted } from '@/lib/settings/redaction';
import { db, type Transaction } from './connection';

export interface Actor {
  id: string;
  name: string;
}

/** Who is changing which project. */
export interface Acting {
  projectId: string;
  actor: Actor;
}

export const AUDIT_AREAS = ['review', 'analysis', 'deletion', 'access', 'setting'] as const;
export type AuditArea = (typeof AUDIT_AREAS)[number];

export const auditQuerySchema = runQuerySchema
  .pick({ cursor: true, limit: true })
  .extend({ area: z.enum(AUDIT_AREAS).optional() });

export interface AuditEntry {
  sequence: number;
  actor: Actor;
  action: `${AuditArea}.${string}`;
  detail: string;
  /** ISO 8601. */
  createdAt: string;
}

/** Call it in the transaction of the change, so that there is never one without the other. */
export async function audit(
  tx: Transaction,
  { projectId, actor }: Acting,
  action: AuditEntry['action'],
  detail: string,
): Promise<void> {
  await tx.auditEntry.createMany({
    data: { projectId, actorId: actor.id, actor: actor.name, action, detail: redacted(detail) },
  });
}

/** Newest first. */
export async function listAudit(
  projectId: string,
  { area, cursor, limit }: z.output<typeof auditQuerySchema>,
): Promise<{ entries: AuditEntry[]; total: number }> {
  const where = { projectId, action: area && { startsWith: `${area}.` } };
  const rows = await db().auditEntry.findMany({
    where,
    orderBy: { sequence: 'desc' },
    skip: cursor,
    take: limit,
  });
  const entries = rows.map(({ sequence, actorId, actor, action, detail, createdAt }) => ({
    sequence,
    actor: { id: actorId, name: actor },
    action: action as AuditEntry['action'],
    // The first release stored an upload's name as it came.
    detail: redacted(detail),
    createdAt: createdAt.toISOString(),
  }));
  return { entries, total: await db().auditEntry.count({ where }) };
}
