// How a review came about. The server decides that, from the queues: a caller cannot claim to have been blind.
import type { Refusal, ReviewRequest } from '@/lib/review/decide';
import { adjudicationRefusal, drawOf, isHiddenFrom } from '@/lib/review/queue';
import { decidingReview, type Review } from '@/lib/review/verdict';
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
  if (request.adjudicate) {
    if (blindIn.length > 0)
      return { refusal: 'forbidden', message: 'This run is in a blind queue of yours.' };
    const message = admin ? null : adjudicationRefusal(actor.id, queues, run.reviews);
    if (message) return { refusal: 'forbidden', message };
    if (decidingReview(run.reviews) !== 'disputed') {
      return { refusal: 'stale', message: 'This run is not in dispute, or no longer.' };
    }
    return { kind: 'adjudication', hidden: false, blind: false, random: false };
  }
  const metIn = [...blindIn, ...queues.filter(({ id }) => id === request.queue)];
  const random = metIn.some(({ randomShare }) => drawOf(projectId, run.id) < randomShare);
  const hidden = blindIn.length > 0;
  return { kind: 'single', hidden, blind: hidden && !(await hasSeenVerdict(tx, run.key, actor.id)), random };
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
