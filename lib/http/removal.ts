import { z } from 'zod';
import type { Removable } from '@/lib/store/removable';
import { formatCount, plural } from '@/lib/words/figures';
import { reviewsText } from '@/lib/words/names';
import { HttpError } from './errors';

const count = z.coerce.number().int().min(0);

export const removalSchema = z.object({
  reviews: count.default(0).describe('How many reviews the caller knows would go.'),
  runs: count
    .optional()
    .describe('How many runs the caller was shown. With any other number, nothing is deleted.'),
});

export function agreesTo(known: z.output<typeof removalSchema>): (going: Removable) => void {
  return ({ runs, reviews, reviewers }) => {
    if (known.runs !== undefined && known.runs !== runs) {
      throw new HttpError(
        409,
        `This would delete ${plural(runs, 'run')}, not ${formatCount(known.runs)}, so nothing was deleted.`,
      );
    }
    if (reviews <= known.reviews) return;
    throw new HttpError(
      409,
      `This would delete ${reviewsText(reviewers)}. To agree, add reviews=${reviews}.`,
    );
  };
}
