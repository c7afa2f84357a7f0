// A bundle is a text file that anyone can edit, so its reviews are never taken for a member's.
import { min } from 'd3-array';
import { digest } from '@/lib/trace/digest';
import type { Review } from './verdict';

const ID_PREFIX = 'imported:';
const NAME_SUFFIX = ' (imported)';

/**
 * One run's reviews as a project stores them from a bundle. Those that the bundle holds as imported stay behind its
 * own, so the run has the verdict that it had at the export. No queue here hid anything or drew the run.
 */
export function asImported(reviews: readonly Review[]): Review[] {
  const nearest = min(reviews, ({ importDepth }) => importDepth) ?? 0;
  return reviews.map((review) => ({
    ...review,
    reviewer: importedReviewer(review.reviewer),
    imported: true,
    importDepth: review.importDepth - nearest + 1,
    blind: false,
    random: false,
  }));
}

/** The mark is in the id and the name themselves, so that no page, export or earlier release can leave it out. */
function importedReviewer({ id, name }: Review['reviewer']): Review['reviewer'] {
  return {
    id: new RegExp(`^${ID_PREFIX}[0-9a-f]{20}$`).test(id) ? id : ID_PREFIX + digest([id, name]),
    name: name.endsWith(NAME_SUFFIX) ? name : name + NAME_SUFFIX,
  };
}
