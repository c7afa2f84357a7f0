// Who may end a dispute, and what can change a run after that.
import type { Refusal } from './decide';
import type { QueueSettings } from './queue';
import { ownReview } from './reviewed-run';
import { decidingReview, isStanding, madeHere, opinionsOf, type Review } from './verdict';

/** The queues that hold a run. */
type Holders = readonly Pick<QueueSettings, 'adjudicatorId'>[];

export interface Person {
  id: string;
  admin?: boolean;
}

/** Where one person stands with the adjudication of a run. */
export interface Adjudicating {
  /** Why they cannot adjudicate it now. Null where they can. */
  refusal: string | null;
  /** A review of theirs that names another side would start a dispute, which they then could not end. */
  atStake: boolean;
}

/** Those who had reviewed the run when its dispute began. A later opinion is on the dispute, and makes nobody a party. */
export function partiesOf(reviews: readonly Review[]): Set<string> {
  const sides = new Map<string, string>();
  let parties = new Set<string>();
  for (const review of madeHere(reviews)) {
    if (review.kind !== 'single' || !isStanding(review)) continue;
    sides.set(review.reviewer.id, review.side);
    if (new Set(sides.values()).size === 1) parties = new Set();
    else if (parties.size === 0) parties = new Set(sides.keys());
  }
  return parties;
}

/** Why this person may not adjudicate the run, or null. */
export function adjudicationRefusal(
  { id, admin }: Person,
  queues: Holders,
  reviews: readonly Review[],
): string | null {
  if (admin) return null;
  const named = namedIn(queues);
  if (named.length > 0)
    return named.includes(id)
      ? null
      : 'Its queue names another adjudicator. That person or an admin can adjudicate.';
  return partiesOf(reviews).has(id)
    ? 'You are a party to this dispute. Another reviewer or an admin can adjudicate.'
    : null;
}

function namedIn(queues: Holders): string[] {
  return queues.flatMap(({ adjudicatorId }) => adjudicatorId ?? []);
}

/** An imported adjudication binds no member. */
function adjudicationOf(reviews: readonly Review[]): Review | null {
  const deciding = ownReview({ reviews: madeHere(reviews) });
  return deciding?.kind === 'adjudication' ? deciding : null;
}

/** An adjudication ends a dispute, or replaces an earlier one. */
export function refuseAdjudication(
  person: Person,
  queues: Holders,
  reviews: readonly Review[],
): Refusal | null {
  const message = adjudicationRefusal(person, queues, reviews);
  if (message) return { refusal: 'forbidden', message };
  if (decidingReview(reviews) === 'disputed' || adjudicationOf(reviews)) return null;
  return { refusal: 'stale', message: 'This run is not in dispute, or no longer.' };
}

/** A review of an adjudicated run would change nothing, so it is refused with what would. */
export function refuseReview(person: Person, queues: Holders, reviews: readonly Review[]): Refusal | null {
  const adjudication = adjudicationOf(reviews);
  if (!adjudication) return null;
  const way =
    adjudicationRefusal(person, queues, reviews) ??
    'Choose Adjudicate again on its page, or send the review with "adjudicate": true.';
  const message = `${adjudication.reviewer.name} has adjudicated this run, and only another adjudication changes that. ${way}`;
  return { refusal: 'stale', message };
}

export function adjudicatingOf(person: Person, queues: Holders, reviews: readonly Review[]): Adjudicating {
  const isUnsettled = partiesOf(reviews).size === 0 && !adjudicationOf(reviews);
  const othersSaid = opinionsOf(reviews).some(({ reviewer }) => reviewer.id !== person.id);
  return {
    refusal: refuseAdjudication(person, queues, reviews)?.message ?? null,
    atStake: isUnsettled && othersSaid && !person.admin && namedIn(queues).length === 0,
  };
}
