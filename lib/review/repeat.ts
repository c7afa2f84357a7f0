// A double click, or a retry after a lost reply, sends one review twice.
import { decide, type ReviewRequest, type Subject } from './decide';
import type { Edit } from './edits';
import { standingAnswers } from './queue';
import { isSameJudgement, isStanding, type Review } from './verdict';

/** The reviewer's latest review, where the request says just the same. Its note and edits are as they would be stored. */
export function repeatedReview<Item extends Review>(
  reviewerId: string,
  reviews: readonly Item[],
  request: ReviewRequest & Pick<Review, 'note' | 'edits'>,
  subject: Omit<Subject, 'blind'>,
): Item | null {
  const last = standingAnswers(reviewerId, reviews).at(-1);
  if (last?.attributionId !== (subject.diagnosis.attribution?.id ?? null)) return null;
  const since = reviews.slice(reviews.indexOf(last) + 1);
  if (since.some((review) => review.kind === 'adjudication' && isStanding(review) && !review.imported))
    return null;
  if (request.adjudicate && last.kind !== 'adjudication') return null;

  // The first may have been blind: it then named no attribution, and an override that agreed became a confirmation.
  const decided = decide({ ...request, attributionId: undefined }, { ...subject, blind: false });
  if ('refusal' in decided || (decided.decision === 'confirm' && last.decision !== 'confirm')) return null;
  const sameWords = request.note === last.note && spelling(request.edits) === spelling(last.edits);
  return sameWords && isSameJudgement(decided.judgement, last) ? last : null;
}

/** The store gives an edit back with its fields in another order. */
function spelling(edits: readonly Edit[]): string {
  return JSON.stringify(
    edits.flatMap(({ quote, ...rest }) => [quote, rest].map((part) => Object.entries(part).sort())),
  );
}
