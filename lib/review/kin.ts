// Which runs one review can speak for.
import { ownCauseOf } from '@/lib/diagnose/cause-group';
import type { Attribution } from '@/lib/diagnose/diagnosis';
import { digest } from '@/lib/trace/digest';
import type { Run } from '@/lib/trace/run';
import { blameOf } from './blame';
import { certaintyOf } from './certainty';
import { ownReview } from './reviewed-run';
import { decidingReview, isStanding, madeHere, type Judgement, type Review } from './verdict';

/** A group verdict rests on this many agreeing reviews, or on all but one of a smaller group. */
const GROUP_SAMPLES = 3;

/**
 * Runs are kin where they share a cause outside the model. A model's failures, tentative causes and an investigator's, which
 * name only a mode, are kin only on one task with the same tests failing. Null for a run that stands alone, as an
 * unexplained one does: nothing shows that another failed for the same reason.
 */
export function kinOf(
  run: Pick<Run, 'suite' | 'task' | 'spans'>,
  attribution: Attribution | null,
): string | null {
  if (!attribution || blameOf(attribution) === 'unexplained') return null;
  const { side, basis } = attribution;
  // An investigator's group is one more reading, so no review travels along it.
  const cause = ownCauseOf(attribution);
  const isNamed = basis !== 'judged' && certaintyOf(attribution) !== 'tentative';
  if (cause && side !== 'model' && isNamed) return cause.signature;
  const failed = run.spans.filter(({ role, status }) => role === 'test' && status === 'error');
  if (run.task === null || failed.length === 0) return null;
  return digest([cause?.signature, run.suite, run.task, failed.map(({ name }) => name).sort()]);
}

export interface ReviewedKin<Item extends Review> {
  attributedSide: string | null;
  reviews: readonly Item[];
}

/** The runs that a member has read, each with the members' reviews alone. */
export function readHere<Kin extends ReviewedKin<Review>>(kin: readonly Kin[]): Kin[] {
  return kin
    .map((run) => ({ ...run, reviews: madeHere(run.reviews) }))
    .filter(({ reviews }) => reviews.some((review) => review.kind !== 'group' && isStanding(review)));
}

/** The reviews in force on the runs that someone read, oldest first. Null where they do not all name one side. */
export function agreedReviews<Item extends Review>(kin: readonly ReviewedKin<Item>[]): Item[] | null {
  const deciding = kin.map(({ reviews }) => decidingReview(reviews));
  if (deciding.includes('disputed')) return null;
  const read = deciding.filter(
    (review): review is Item => typeof review === 'object' && !!review && review.kind !== 'group',
  );
  if (new Set(read.map(({ side }) => side)).size > 1) return null;
  return read.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

/**
 * The override that is offered for the unreviewed kin: the latest, where no review names another side. Imported reviews
 * have a say only until a member has read one of the runs.
 */
export function proposalOf<Item extends Review>(kin: readonly ReviewedKin<Item>[]): Item | null {
  const here = readHere(kin);
  const latest = agreedReviews(here.length > 0 ? here : kin)?.at(-1);
  if (!latest?.proposes || latest.decision !== 'override') return null;
  // One that keeps the side is about its own run's mode or root; one that cannot tell says nothing of the others.
  return latest.side === kin[0]?.attributedSide || latest.side === 'undetermined' ? null : latest;
}

/** A review on which other runs' verdicts rest, with all the reviews of its own run, oldest first. */
export interface Footing {
  review: Review;
  reviews: readonly Review[];
}

/**
 * Whether a review can still speak for other runs: it stands, and its side is its own run's verdict. Once its reviewer
 * has named another side, a return to the first is a new review, which nobody has accepted for anything.
 */
export function holds({ review, reviews }: Footing): boolean {
  const later = reviews.slice(reviews.findIndex(({ id }) => id === review.id) + 1).filter(isStanding);
  const recanted = later.some(
    ({ reviewer, side, kind }) =>
      reviewer.id === review.reviewer.id &&
      side !== review.side &&
      (review.kind !== 'adjudication' || kind === 'adjudication'),
  );
  return isStanding(review) && !recanted && ownReview({ reviews })?.side === review.side;
}

/** Whether enough samples still hold, none of their runs has gone to another side, and one of them has the mode. */
export function groupVerdictHolds(
  { side, mode, needed }: Pick<Judgement, 'side' | 'mode'> & { needed: number },
  samples: readonly (Footing & { runId: string })[],
): boolean {
  const contradicted = samples.some(({ reviews }) => {
    const deciding = decidingReview(reviews);
    return deciding === 'disputed' || (deciding !== null && !deciding.imported && deciding.side !== side);
  });
  const holding = samples.filter(holds);
  const hasMode = mode === null || holding.some((sample) => ownReview(sample)?.mode === mode);
  return !contradicted && hasMode && new Set(holding.map(({ runId }) => runId)).size >= needed;
}

export function samplesNeeded(groupSize: number): number {
  return Math.max(1, Math.min(GROUP_SAMPLES, groupSize - 1));
}
