// What a deletion would take with it.
import { plural } from '@/lib/words/figures';
import { reviewsText, type ReviewCount } from '@/lib/words/names';
import { db, type Transaction } from './connection';
import type { Prisma } from './generated/client';

export interface Removable {
  runs: number;
  reviews: number;
  /** Whose those reviews are, most first. */
  reviewers: ReviewCount[];
}

/** The runs that no other bundle holds, and of which nothing came live, or in an upload that retention removed. */
export async function onlyIn(bundleId: string, tx: Transaction = db()): Promise<Prisma.RunWhereInput> {
  const others = await tx.$queryRaw<{ key: number }[]>`
    SELECT r.key FROM "BundleRun" l JOIN "Run" r ON r.key = l."runKey" WHERE "bundleId" = ${bundleId}
      AND NOT EXISTS (SELECT FROM "BundleRun" o WHERE o."runKey" = r.key AND o."bundleId" <> ${bundleId})
      AND EXISTS (SELECT FROM "RunRecord" WHERE "runKey" = r.key AND ("isLive" OR hash <> ALL(l.hashes)))`;
  return {
    bundles: { some: { bundleId }, every: { bundleId } },
    key: { notIn: others.map(({ key }) => key) },
  };
}

export async function countRemovable(run: Prisma.RunWhereInput, tx: Transaction = db()): Promise<Removable> {
  const standing = { run, withdrawnAt: null };
  const rows = await tx.reviewer.findMany({
    where: { reviews: { some: standing } },
    select: { name: true, _count: { select: { reviews: { where: standing } } } },
  });
  const reviewers = rows
    .map(({ name, _count }) => ({ name, ..._count }))
    .sort((a, b) => b.reviews - a.reviews);
  const reviews = reviewers.reduce((sum, each) => sum + each.reviews, 0);
  return { runs: await tx.run.count({ where: run }), reviews, reviewers };
}

export function removalText({ runs, reviewers }: Removable): string {
  return `${plural(runs, 'run')}, and ${reviewsText(reviewers)}`;
}
