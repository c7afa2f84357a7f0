// A review speaks of one outcome of its run. Read on another, a verdict on a failure would put a pass in doubt.
import { isLost, type Outcome } from '@/lib/trace/run';
import type { Review } from './verdict';

/** Who gave an ungraded run a side took it for lost, so a grade that says so changes nothing. */
export function isStale(reviewed: Outcome, outcome: Outcome): boolean {
  return reviewed !== outcome && !(reviewed === 'unknown' && isLost(outcome));
}

/** The reviews as they stand on a run of this outcome. */
export function reviewsOn<Item extends Review>(outcome: Outcome, reviews: readonly Item[]): Item[] {
  return reviews.map((review) => ({ ...review, stale: isStale(review.outcome, outcome) }));
}
