// Queues as people set them up. Handing out their cases is in review-leases.ts.
import { randomUUID } from 'node:crypto';
import { ALL_FAILURES, queueSchema, type Demand, type QueueSettings } from '@/lib/review/queue';
import { takesLostAttempts, type RunFilter } from '@/lib/review/run-filter';
import { redacted } from '@/lib/settings/redaction';
import { audit, type Acting } from './audit';
import { db, transaction, type Transaction } from './connection';
import type { Queue as StoredQueue } from './generated/client';
import { lockProject, touchProject } from './projects';
import { READ_AND_STANDING } from './review-rows';
import { runWhere } from './run-where';

export interface Queue extends QueueSettings, Demand {
  key: number;
  id: string;
}

export function toQueue({ projectId, filter, ...row }: StoredQueue): Queue {
  return { ...row, filter: filter as RunFilter };
}

/** The project's queues, each with every run that has come to match it. */
export function listQueues(projectId: string): Promise<Queue[]> {
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    await ensureFirstQueue(tx, projectId);
    const queues = (await tx.queue.findMany({ where: { projectId }, orderBy: { key: 'asc' } })).map(toQueue);
    for (const queue of queues) await fillQueue(tx, projectId, queue);
    return queues;
  });
}

export async function findQueue(
  projectId: string,
  id: string,
  tx: Transaction = db(),
): Promise<Queue | null> {
  if (id === ALL_FAILURES) await ensureFirstQueue(tx, projectId);
  const row = await tx.queue.findUnique({ where: { projectId_id: { projectId, id } } });
  return row && toQueue(row);
}

async function ensureFirstQueue(tx: Transaction, projectId: string): Promise<void> {
  if ((await tx.queue.count({ where: { projectId, id: ALL_FAILURES } })) > 0) return;
  const first = { ...queueSchema.parse({ name: 'All failures' }), projectId, id: ALL_FAILURES };
  await tx.queue.createMany({ data: first, skipDuplicates: true });
}

/** A blind queue must take in new runs at once, to hide them. The others can wait until someone looks. */
export async function fillBlindQueues(tx: Transaction, projectId: string): Promise<void> {
  for (const row of await tx.queue.findMany({ where: { projectId, blind: true } })) {
    await fillQueue(tx, projectId, toQueue(row));
  }
}

/**
 * A queue takes the runs that have something to judge, and passes too where its filter asks for them. No review
 * takes a run out again, but a new grade or a retry can.
 */
export async function fillQueue(
  tx: Transaction,
  projectId: string,
  { key, filter, blind }: Queue,
): Promise<void> {
  const anyRun = filter.outcome?.includes('passed') || filter.id;
  const doubts = [{ attributedSide: { not: null } }, { unearnedPass: true }];
  const judged = anyRun ? {} : { OR: doubts };
  const belongs = {
    ...(await runWhere(
      projectId,
      { outcome: filter.outcome, attempts: takesLostAttempts(filter) ? ['all'] : [] },
      tx,
    )),
    ...(!anyRun && { OR: [...doubts, { reviews: { some: READ_AND_STANDING } }] }),
  };
  const gone = await tx.queueItem.deleteMany({ where: { queueKey: key, run: { isNot: belongs } } });
  const runs = await tx.run.findMany({
    where: {
      ...(await runWhere(projectId, filter, tx)),
      ...judged,
      open: false,
      queueItems: { none: { queueKey: key } },
    },
    select: { key: true },
  });
  if (runs.length + gone.count === 0) return;
  await tx.queueItem.createMany({ data: runs.map((run) => ({ queueKey: key, runKey: run.key })) });
  if (blind) await touchProject(tx, projectId);
}

/** Makes a queue, or changes the one with this id. Null where there is none. */
export function saveQueue(acting: Acting, given: QueueSettings, id?: string): Promise<Queue | null> {
  const settings = {
    ...given,
    filter: JSON.parse(redacted(JSON.stringify(given.filter))) as QueueSettings['filter'],
  };
  const { projectId } = acting;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const known = id === undefined ? null : await findQueue(projectId, id, tx);
    if (id !== undefined && !known) return null;
    const named = new Set(known ? [...known.formerAssignees, ...(known.blind ? known.assignees : [])] : []);
    const formerAssignees = [...named].filter((each) => !settings.assignees.includes(each));
    const row = known
      ? await tx.queue.update({ where: { key: known.key }, data: { ...settings, formerAssignees } })
      : await tx.queue.create({ data: { ...settings, projectId, id: randomUUID() } });
    if (known && JSON.stringify(known.filter) !== JSON.stringify(row.filter)) {
      await tx.queueItem.deleteMany({ where: { queueKey: row.key } });
    }
    await fillQueue(tx, projectId, toQueue(row));
    const detail = `${known ? 'Changed' : 'Made'} the ${row.blind ? 'blind ' : ''}queue ${row.name}.`;
    await audit(tx, acting, 'setting.queue', detail);
    return toQueue(row);
  });
}

/** Its reviews stay. False where there is no such queue. */
export async function removeQueue(acting: Acting, id: string): Promise<boolean> {
  const { projectId } = acting;
  const queue = await findQueue(projectId, id);
  if (!queue) return false;
  await transaction(async (tx) => {
    await touchProject(tx, projectId);
    await tx.queue.deleteMany({ where: { key: queue.key } });
    await audit(tx, acting, 'deletion.queue', `Deleted the queue ${queue.name}.`);
  });
  return true;
}
