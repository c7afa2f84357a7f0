import type { ReviewState, Verdict } from '@/lib/review/verdict';
import { excerpt } from '@/lib/trace/quote';
import type { Outcome } from '@/lib/trace/run';
import { plural } from './figures';

export const OUTCOME_NAMES: Record<Outcome, string> = {
  passed: 'Passed',
  failed: 'Failed',
  errored: 'Errored',
  unknown: 'Unknown',
};

export const REVIEW_STATE_NAMES: Record<ReviewState, string> = {
  unreviewed: 'Unreviewed',
  confirmed: 'Confirmed',
  overridden: 'Overridden',
  disputed: 'Disputed',
  adjudicated: 'Adjudicated',
};

/** How a verdict came to be in force, for its badge. */
export function standingOf({
  state,
  source,
  imported,
}: Pick<Verdict, 'state' | 'source' | 'imported'>): string {
  if (source === 'proposal') return 'Accepted proposal';
  const standing = source === 'group' ? 'Group verdict' : REVIEW_STATE_NAMES[state];
  return imported ? `${standing} (imported)` : standing;
}

const TITLE_LENGTH = 100;

/** What to call a run in a list or a title: its task's name, else how its text begins, else its file. */
export function runTitle(run: {
  task: string | null;
  taskText?: string | null;
  source: { path: string };
}): string {
  return run.task ?? opening(run.taskText ?? '') ?? run.source.path;
}

function opening(text: string): string | null {
  const words = excerpt(text.trimStart(), 4 * TITLE_LENGTH)
    .replace(/^#+ /, '')
    .replace(/\s+/g, ' ')
    .trim();
  return words.length > TITLE_LENGTH ? `${excerpt(words, TITLE_LENGTH).trimEnd()}…` : words || null;
}

export interface ReviewCount {
  name: string;
  reviews: number;
}

/** `3 reviews by Ada and 1 review by Bo`. */
export function reviewsText(reviewers: readonly ReviewCount[]): string {
  const each = reviewers.map(({ name, reviews }) => `${plural(reviews, 'review')} by ${name}`);
  return each.length === 0 ? 'no reviews' : new Intl.ListFormat('en-GB').format(each);
}
