import type { Carried } from '@/lib/analysis/carried';
import type { Attribution } from '@/lib/diagnose/diagnosis';
import type { Review } from '@/lib/review/verdict';
import { gradedBySource } from '@/lib/trace/grading';
import { knownNames, NO_NAMING, withNames, type Naming } from '@/lib/trace/names';
import type { Run } from '@/lib/trace/run';
import { BUNDLE_VERSION } from './bundle-schema';
import { reportAttribution } from './run-report';

export const BUNDLE_EXTENSION = '.faultline.jsonl';
export const BUNDLE_MEDIA_TYPE = 'application/x-ndjson';

/**
 * One run with its reviews, its analyses and any attribution, and the line end. A bundle is any number of these, so it can be written
 * as a stream. It holds the source's grade: a chosen one would be read back as a regrade.
 */
export function bundleLine(
  run: Run,
  reviews: readonly Review[] = [],
  attribution?: Attribution | null,
  naming: Naming = NO_NAMING,
  analyses: readonly Carried[] = [],
): string {
  const isNamed = Object.keys({ ...naming.labels, ...naming.corrections }).length > 0;
  const names = isNamed ? { source: knownNames((field) => run[field]), ...naming } : undefined;
  const line = { faultline: BUNDLE_VERSION, run: withNames(gradedBySource(run), naming), names, reviews };
  return `${JSON.stringify({ ...line, ...(analyses.length > 0 && { analyses }), attribution: attribution && reportAttribution(attribution) })}\n`;
}
