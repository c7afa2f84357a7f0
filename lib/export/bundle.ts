import type { Review } from '@/lib/review/verdict';
import { gradedBySource } from '@/lib/trace/grading';
import type { Run } from '@/lib/trace/run';
import { BUNDLE_VERSION } from './bundle-schema';

export const BUNDLE_EXTENSION = '.faultline.jsonl';
export const BUNDLE_MEDIA_TYPE = 'application/x-ndjson';

/**
 * One run with its reviews, and the line end. A bundle is any number of these, so it can be written as a stream.
 * It holds the source's grade: a chosen one would be read back as a regrade.
 */
export function bundleLine(run: Run, reviews: readonly Review[] = []): string {
  return `${JSON.stringify({ faultline: BUNDLE_VERSION, run: gradedBySource(run), reviews })}\n`;
}
