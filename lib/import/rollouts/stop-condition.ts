import type { Ending, EndingKind } from '@/lib/trace/run';

const KINDS: readonly (readonly [EndingKind, RegExp])[] = [
  ['timeout', /timeout|timed_out/],
  ['limit', /^max_|_too_long$|^context_length/],
  ['exception', /error$|_failed$/],
];

/** verifiers records the name of the function that stopped a rollout. Environments add their own for a normal end. */
export function endingOfStop(stop: string | null, error: string | null, isTruncated: boolean): Ending {
  const kind = KINDS.find(([, words]) => words.test(stop ?? ''))?.[0];
  if (kind === 'timeout' || kind === 'limit') return { kind, name: stop };
  if (kind || error !== null) return { kind: 'exception', name: error ?? stop };
  if (isTruncated) return { kind: 'limit', name: 'truncated' };
  return { kind: stop === null ? 'unknown' : 'finished', name: stop };
}
