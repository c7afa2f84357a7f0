// What people have said of an attempt's names, as its records come in.
import { joinNamings, knownNames, namingBetween, withNames, type Naming } from '@/lib/trace/names';
import type { RunLabels } from '@/lib/trace/run';
import { isBare, isOutcome, type Holder, type RunRecord } from './record';

export interface NamedHolder extends Pick<Holder, 'records'>, Naming {
  /** As its records give them. */
  sourceNames: RunLabels;
}

/** What an export carried gives way to what is said here. Of two labels, the later counts. */
export function namingAfter(
  home: NamedHolder | null,
  record: RunRecord,
  outcome: RunRecord | undefined,
  labels: RunLabels = {},
): Naming {
  return joinNamings(record.naming, home && shownByCopies(home, record, outcome), home, { labels });
}

/**
 * A CSV export, or a bundle of the first release, does not say which of its names people gave. That shows only when the
 * original comes with others.
 */
function shownByCopies(home: NamedHolder, { run, isCopy }: RunRecord, outcome?: RunRecord): Naming | null {
  const isFirstOriginal = !isCopy && home.records.every((record) => record.isCopy);
  if (!isFirstOriginal || (isOutcome(run) && !isBare(home))) return null;
  const source = withNames(run, { labels: knownNames((field) => outcome?.run[field]), corrections: {} });
  return namingBetween(source, home.sourceNames);
}
