// How a review came about. The server decides that, from the queues: a caller cannot claim to have been blind.
import {
  adjudicatingOf,
  refuseAdjudication,
  refuseReview,
  type Adjudicating,
} from '@/lib/review/adjudication';
import type { Refusal, ReviewRequest } from '@/lib/review/decide';
import { drawOf, isHiddenFrom } from '@/lib/review/queue';
import type { Review } from '@/lib/review/verdict';
import { db, type Transaction } from './connection';
import type { Reviewing } from './reviews';

interface Circumstances extends Pick<Review, 'kind' | 'blind' | 'random'> {
  /** The run is hidden from the reviewer. The answer is blind too, unless they saw its verdict before. */
  hidden: boolean;
}

export async function circumstancesOf(
  tx: Transaction,
  { projectId, actor, admin }: Reviewing,
  run: { key: number; id: string; reviews: readonly Review[] },
  request: ReviewRequest,
): Promise<Circumstances | Refusal> {
  const queues = await tx.queue.findMany({ where: { projectId, items: { some: { runKey: run.key } } } });
  const blindIn = queues.filter((queue) => isHiddenFrom(actor.id, queue, run.reviews));
  const hidden = blindIn.length > 0;
  const person = { id: actor.id, admin };
  if (request.adjudicate) {
    if (hidden) return { refusal: 'forbidden', message: 'This run is in a blind queue of yours.' };
    return (
      refuseAdjudication(person, queues, run.reviews) ?? {
        kind: 'adjudication',
        hidden,
        blind: false,
        random: false,
      }
    );
  }
  // A blind queue needs its answers whatever the verdict is, and a refusal would give that away.
  const refusal = hidden ? null : refuseReview(person, queues, run.reviews);
  if (refusal) return refusal;
  const metIn = [...blindIn, ...queues.filter(({ id }) => id === request.queue)];
  const random = metIn.some(({ randomShare }) => drawOf(projectId, run.id) < randomShare);
  return { kind: 'single', hidden, blind: hidden && !(await hasSeenVerdict(tx, run.key, actor.id)), random };
}

export async function findAdjudicating(
  { projectId, actor, admin }: Reviewing,
  runId: string,
  reviews: readonly Review[],
): Promise<Adjudicating> {
  const queues = await db().queue.findMany({ where: { projectId, items: { some: { run: { id: runId } } } } });
  return adjudicatingOf({ id: actor.id, admin }, queues, reviews);
}

/** An undone review tells that too: it was given openly, or the run was opened after it. */
async function hasSeenVerdict(tx: Transaction, runKey: number, reviewerId: string): Promise<boolean> {
  const own = { runKey, reviewerId, kind: { not: 'group' }, stale: false };
  return (await tx.review.count({ where: { ...own, OR: [{ blind: false }, { revealed: true }] } })) > 0;
}

/** Records that someone who answered blind has been shown the run's verdict, so that no later answer passes for blind. */
export async function markRevealed(projectId: string, runId: string, reviewerId: string): Promise<void> {
  await db().review.updateMany({
    where: { run: { projectId, id: runId }, reviewerId, blind: true, revealed: false },
    data: { revealed: true },
  });
}
