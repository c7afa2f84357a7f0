import { asImported } from '@/lib/review/imported';
import type { Review } from '@/lib/review/verdict';
import { plural } from '@/lib/words/figures';
import { audit } from './audit';
import type { Transaction } from './connection';
import { ensureReviewers } from './review-rows';
import { jsonOf } from './reviews';
import { settleVerdicts } from './settle-verdicts';
import { writeStaleness } from './stale-reviews';

/** Adds the reviews that a bundle carries, as imported. One that the run already has stays as it is. */
export async function importReviews(
  tx: Transaction,
  { projectId, name }: { projectId: string; name: string },
  reviewed: ReadonlyMap<number, readonly Review[]>,
): Promise<void> {
  if (reviewed.size === 0) return;
  const all = [...reviewed].flatMap(([runKey, reviews]) =>
    asImported(reviews).map((review) => ({ ...review, runKey })),
  );
  await ensureReviewers(
    tx,
    all.map(({ reviewer }) => reviewer),
  );
  const { count } = await tx.review.createMany({
    data: all.map(({ reviewer, edits, imported, ...review }) => ({
      ...review,
      edits: jsonOf(edits),
      reviewerId: reviewer.id,
    })),
    skipDuplicates: true,
  });
  if (count === 0) return;
  // The stored run may have a later grade than the bundle's.
  await writeStaleness(tx, projectId, [...reviewed.keys()]);
  await settleVerdicts(tx, projectId, [...reviewed.keys()]);
  const actor = { id: 'upload', name: 'An upload' };
  await audit(tx, { projectId, actor }, 'review.import', `${name} brought ${plural(count, 'review')}.`);
}
