import type { Attribution } from '@/lib/diagnose/diagnosis';
import { decidingReview, type Review } from './verdict';

/** A lost run as the figures on reviews see it. */
export interface ReviewedRun {
  id: string;
  /** Runs of one task tend to be right or wrong together, so intervals go by it. */
  task: string;
  engine: Pick<Attribution, 'side' | 'basis' | 'confidence'>;
  reviews: Review[];
}

/** The review in force, where someone read this very run. */
export function ownReview({ reviews }: { reviews: readonly Review[] }): Review | null {
  const deciding = decidingReview(reviews);
  return deciding === 'disputed' || deciding?.kind === 'group' ? null : deciding;
}
