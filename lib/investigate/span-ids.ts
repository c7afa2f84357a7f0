// Some providers put thousands of characters of their own state into a call's id. A reader gets a short form of those.
import { rowsOf } from '@/lib/facts/commands/actions';
import { perRun, type RunView } from '@/lib/facts/view';
import { digest } from '@/lib/trace/digest';
import { excerpt } from '@/lib/trace/quote';
import type { Span } from '@/lib/trace/span';

const LONGEST_ID = 120;
const KEPT = 20;
const HASHED = 8;

export function shownId(id: string): string {
  return id.length <= LONGEST_ID ? id : `${excerpt(id, KEPT)}~${digest(id).slice(0, HASHED)}`;
}

/** How a text names a span. */
export const spanMark = (id: string): string => `[${shownId(id)}]`;

const shortened = perRun(
  ({ run }) =>
    new Map(run.spans.filter(({ id }) => id.length > LONGEST_ID).map((span) => [shownId(span.id), span])),
);

/** By its own id, as it was shown (`[s3]` or `span s3`), or by its number on the run's page: `#12`. */
export function findSpan(view: RunView, id: string): Span | undefined {
  const named = (name: string): Span | undefined =>
    view.span(name) ?? shortened(view).get(name) ?? byNumber(view, name);
  return named(id) ?? named(id.replace(/^\[(.*)\]$|^span (.*)/s, '$1$2'));
}

function byNumber(view: RunView, id: string): Span | undefined {
  if (!id.startsWith('#')) return undefined;
  const rows = rowsOf(view);
  return view.run.spans.find((span) => id === `#${(rows.get(span.id) ?? NaN) + 1}`);
}
