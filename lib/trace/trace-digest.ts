import { digest } from './digest';
import type { Run } from './run';

/** Of the run's texts alone, so that it stays the same in another folder, under other names and with another score. */
export function traceDigest({ spans, artifacts }: Pick<Run, 'spans' | 'artifacts'>): string {
  const texts = spans.map(({ id, input, output, reasoning, error }) =>
    digest([id, input, output, reasoning, error]),
  );
  return digest([texts, artifacts.map(({ path, text }) => digest([path, text]))]);
}
