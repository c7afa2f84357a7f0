import type { Counts, Rate } from '@/lib/scores/answer-rates';
import type { Interval } from '@/lib/scores/interval';
import { formatCount, formatPercent } from './figures';

/** `12% to 48%`. */
export const formatRange = ({ low, high }: Interval): string =>
  `${formatPercent(low)} to ${formatPercent(high)}`;

export const answeredOf = ({ yes, no, unclear }: Counts): number => yes + no + unclear;

/** `yes in 25% (95% interval 5% to 57%): 3 yes, 9 no, 1 unclear, 0 unanswered`. */
export function rateText({ rate, yes, no, unclear, unanswered }: Rate): string {
  const counts = Object.entries({ yes, no, unclear, unanswered })
    .map(([standing, count]) => `${formatCount(count)} ${standing}`)
    .join(', ');
  return rate ? `yes in ${formatPercent(rate.value)} (95% interval ${formatRange(rate)}): ${counts}` : counts;
}
