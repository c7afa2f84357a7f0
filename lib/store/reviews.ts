import { randomUUID } from 'node:crypto';
import type { Attribution } from '@/lib/diagnose/diagnosis';
import { decide, type Refusal, type ReviewRequest } from '@/lib/review/decide';
import { repeatedReview } from '@/lib/review/repeat';
import { reviewsOn } from '@/lib/review/staleness';
import { verdictInForce, type Review, type Verdict } from '@/lib/review/verdict';
import { isVerbatim, type Quote } from '@/lib/trace/quote';
import type { Outcome } from '@/lib/trace/run';
import { storable } from '@/lib/trace/storable';
import { audit, type Acting } from './audit';
import { transaction, type Transaction } from './connection';
import type { Prisma } from './generated/client';
import { storableJson } from './packing';
import { touchProject } from './projects';
import { ensureReviewers, listReviews, REVIEW_FIELDS, toReview, withoutSequence } from './review-rows';
import { circumstancesOf } from './review-circumstances';
import { loadOutline, loadRun } from './run-load';
import { settleVerdicts } from './settle-verdicts';
import { writeStaleness } from './stale-reviews';
import { unpackDiagnosis } from './verdicts';

export interface Reviewed {
  review: Review;
  verdict: Verdict | null;
}

export interface Reviewing extends Acting {
  admin?: boolean;
}

/** Appends a review, unless it repeats the reviewer's last, and puts the verdict that follows in force. Null where there is no such run. */
export async function addReview(
  reviewing: Reviewing,
  runId: string,
  request: ReviewRequest,
): Promise<Reviewed | Refusal | null> {
  const { projectId, actor } = reviewing;
  const outline = await loadOutline(projectId, runId);
  const whole = request.edits?.some(({ action }) => action.startsWith('add'))
    ? await loadRun(projectId, runId)
    : null;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const run = await tx.run.findUnique({
      where: { projectId_id: { projectId, id: runId } },
      select: { key: true, title: true, outcome: true, diagnosis: { select: { body: true } } },
    });
    if (!run || !outline) return null;

    const stored = (await listReviews(tx, { key: run.key })).get(run.key) ?? [];
    const earlier = reviewsOn(run.outcome as Outcome, stored);
    const diagnosis = unpackDiagnosis(run.diagnosis);
    const subject = {
      diagnosis,
      hasSpan: (id: string) => outline.spans.some((span) => span.id === id),
      isVerbatim: (quote: Quote) => whole !== null && isVerbatim(whole, quote),
    };
    const note = request.note?.trim() ? storable(request.note) : null;
    const edits = request.edits ?? [];
    const repeated = repeatedReview(actor.id, earlier, { ...request, note, edits }, subject);
    if (repeated) {
      return { review: withoutSequence(repeated), verdict: verdictInForce(diagnosis.attribution, earlier) };
    }

    const found = await circumstancesOf(
      tx,
      reviewing,
      { key: run.key, id: runId, reviews: earlier },
      request,
    );
    if ('refusal' in found) return found;
    const { hidden, ...circumstances } = found;
    const decided = decide(request, { ...subject, blind: hidden });
    if ('refusal' in decided) return decided;

    await ensureReviewers(tx, [actor]);
    await keepAttributions(tx, [{ key: run.key, attribution: diagnosis.attribution }]);
    const row = await tx.review.create({
      data: {
        ...decided.judgement,
        ...circumstances,
        id: randomUUID(),
        runKey: run.key,
        reviewerId: actor.id,
        attributionId: diagnosis.attribution?.id ?? null,
        decision: decided.decision,
        outcome: run.outcome,
        note,
        edits: jsonOf(edits),
      },
      select: REVIEW_FIELDS,
    });
    const review = toReview(row);
    await tx.lease.deleteMany({ where: { runKey: run.key, reviewerId: actor.id } });
    await writeStaleness(tx, projectId, [run.key]);
    await settleVerdicts(tx, projectId, [run.key]);
    const action = review.kind === 'adjudication' ? 'adjudicate' : review.decision;
    await audit(tx, reviewing, `review.${action}`, `${run.title} (${runId}): ${review.side}.`);
    return { review, verdict: verdictInForce(diagnosis.attribution, [...earlier, review]) };
  });
}

/** Undoes a review, or all of a group verdict, by its id. People undo their own, and an admin anyone's. */
export function withdrawReviews(
  reviewing: Reviewing,
  id: string,
): Promise<{ withdrawn: number } | Refusal | null> {
  const { projectId, actor, admin } = reviewing;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const named = { OR: [{ id }, { groupId: id }], run: { projectId } };
    // A bundle can give the id of a member's review to one on another run.
    const isMembers = (await tx.review.count({ where: { ...named, importDepth: 0, withdrawnAt: null } })) > 0;
    const where = { ...named, withdrawnAt: null, importDepth: isMembers ? 0 : { gt: 0 } };
    const reviews = await tx.review.findMany({
      where,
      select: { runKey: true, reviewer: true, run: { select: { id: true, title: true } } },
    });
    const [first] = reviews;
    if (!first) return null;
    if (!admin && reviews.some(({ reviewer }) => reviewer.id !== actor.id)) {
      const message = isMembers
        ? 'Only its reviewer or an admin can undo a review.'
        : 'Only an admin can undo an imported review.';
      return { refusal: 'forbidden', message };
    }
    await tx.review.updateMany({ where, data: { withdrawnAt: new Date() } });
    await settleVerdicts(
      tx,
      projectId,
      reviews.map(({ runKey }) => runKey),
    );
    const what =
      reviews.length > 1
        ? `group verdict on ${reviews.length} runs`
        : `review of ${first.run.title} (${first.run.id})`;
    await audit(tx, reviewing, 'review.undo', `Undid ${first.reviewer.name}’s ${what}.`);
    return { withdrawn: reviews.length };
  });
}

/** Keeps each attribution as it is reviewed, since the next diagnosis may replace it. */
export async function keepAttributions(
  tx: Transaction,
  runs: readonly { key: number; attribution: Attribution | null }[],
): Promise<void> {
  const data = runs.flatMap(({ key, attribution }) =>
    attribution ? [{ runKey: key, id: attribution.id, body: jsonOf(attribution) }] : [],
  );
  await tx.attribution.createMany({ data, skipDuplicates: true });
}

export function jsonOf(value: object): Prisma.InputJsonValue {
  return JSON.parse(storableJson(value)) as Prisma.InputJsonValue;
}
