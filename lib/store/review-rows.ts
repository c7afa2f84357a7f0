import type { Review } from '@/lib/review/verdict';
import { redacted } from '@/lib/settings/redaction';
import type { Actor } from './audit';
import type { Transaction } from './connection';
import type { Prisma } from './generated/client';

export const REVIEW_FIELDS = {
  ...{ id: true, decision: true, attributionId: true, side: true, mode: true, rootSpanId: true, note: true },
  ...{ kind: true, groupId: true, blind: true, random: true, edits: true, proposes: true },
  ...{
    createdAt: true,
    withdrawnAt: true,
    outcome: true,
    stale: true,
    lapsed: true,
    importDepth: true,
    reviewer: { select: { id: true, name: true } },
  },
} as const;

/** The reviews that count, by people who read the run itself. Imported ones are among them. */
export const READ_AND_STANDING = { kind: { not: 'group' }, withdrawnAt: null, stale: false } as const;

export const OLDEST_FIRST = [{ createdAt: 'asc' as const }, { sequence: 'asc' as const }];

export function toReview(row: Prisma.ReviewGetPayload<{ select: typeof REVIEW_FIELDS }>): Review {
  const times = {
    createdAt: row.createdAt.toISOString(),
    withdrawnAt: row.withdrawnAt?.toISOString() ?? null,
  };
  // The first release stored a note as it was typed.
  const note = row.note && redacted(row.note);
  return { ...row, ...times, note, imported: row.importDepth > 0 } as Review;
}

export type StoredReview = Review & { sequence: number };

export function withoutSequence({ sequence, ...review }: StoredReview): Review {
  return review;
}

/** The reviews of each of these runs that has any, by its key, oldest first. */
export async function listReviews(
  tx: Transaction,
  run: Prisma.RunWhereInput,
): Promise<Map<number, StoredReview[]>> {
  const select = { ...REVIEW_FIELDS, runKey: true, sequence: true };
  const reviews = new Map<number, StoredReview[]>();
  for (const { runKey, sequence, ...row } of await tx.review.findMany({
    where: { run },
    orderBy: OLDEST_FIRST,
    select,
  })) {
    reviews.set(runKey, [...(reviews.get(runKey) ?? []), { ...toReview(row), sequence }]);
  }
  return reviews;
}

export async function ensureReviewers(tx: Transaction, people: readonly Actor[]): Promise<void> {
  await tx.reviewer.createMany({ data: people.map(({ id, name }) => ({ id, name })), skipDuplicates: true });
}
