// How an instance's report and its line in the run's summary find each other when they come apart. Both are named by
// the run id and the model. People use a run id again, so the two must also agree on whether the instance is resolved.
import { digest } from '@/lib/trace/digest';
import type { Outcome } from '@/lib/trace/run';
import type { Pairing } from '../importer';

type Kind = 'report' | 'line';

/** `summaryName` is empty for a report outside the folders that name its run. */
export function pairingOf(kind: Kind, summaryName: string, task: string, outcome: Outcome): Pairing {
  const idsOf = (one: Kind): string[] =>
    summaryName ? [digest(['swe-bench', one, summaryName, task, outcome === 'passed'])] : [];
  return {
    kind: digest(['swe-bench', kind, task]),
    offers: idsOf(kind),
    seeks: idsOf(kind === 'line' ? 'report' : 'line'),
  };
}
