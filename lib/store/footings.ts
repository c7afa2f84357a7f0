// The reviews on which the verdicts of other runs rest.
import { group } from 'd3-array';
import type { Footing, ReviewedKin } from '@/lib/review/kin';
import type { Transaction } from './connection';
import { listReviews, READ_AND_STANDING, type StoredReview } from './review-rows';

export interface StoredFooting extends Footing {
  review: StoredReview;
  runId: string;
  title: string;
}

/** These reviews by their sequence, less those that were deleted with their run. */
export async function findFootings(
  tx: Transaction,
  sequences: readonly number[],
): Promise<Map<number, StoredFooting>> {
  if (sequences.length === 0) return new Map();
  const wanted = new Set(sequences);
  const where = { reviews: { some: { sequence: { in: [...wanted] } } } };
  const runs = await tx.run.findMany({ where, select: { key: true, id: true, title: true } });
  const all = await listReviews(tx, where);
  return new Map(
    runs.flatMap(({ key, id: runId, title }) => {
      const reviews = all.get(key) ?? [];
      return reviews
        .filter(({ sequence }) => wanted.has(sequence))
        .map((review) => [review.sequence, { review, reviews, runId, title }]);
    }),
  );
}

export interface ReadRun extends ReviewedKin<StoredReview> {
  id: string;
  title: string;
}

/** The runs that someone has read, by kin: of these kins, or of all. */
export async function listReadKin(
  tx: Transaction,
  projectId: string,
  kins?: readonly string[],
): Promise<Map<string, ReadRun[]>> {
  const where = {
    projectId,
    kin: kins ? { in: [...kins] } : { not: null },
    reviews: { some: READ_AND_STANDING },
  };
  const select = { key: true, id: true, title: true, kin: true, attributedSide: true };
  const runs = await tx.run.findMany({ where, select });
  const reviews = runs.length > 0 ? await listReviews(tx, where) : new Map<number, StoredReview[]>();
  return group(
    runs.map((run) => ({ ...run, reviews: reviews.get(run.key) ?? [] })),
    ({ kin }) => kin ?? '',
  );
}
