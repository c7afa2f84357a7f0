// How sure an attribution is, as people are told it: a named level, and how often that level is right.
import { LEVELS, levelOf, MEASURED, type Precision } from '@/lib/diagnose/confidence';
import type { Attribution } from '@/lib/diagnose/diagnosis';

export const CERTAINTIES = [...LEVELS, 'elimination'] as const;
export type Certainty = (typeof CERTAINTIES)[number];

export type Claim = Pick<Attribution, 'basis' | 'confidence'>;

/** Null for an abstention. */
export function certaintyOf({ basis, confidence }: Claim): Certainty | null {
  if (confidence === null) return null;
  return basis === 'elimination' ? basis : levelOf(confidence);
}

/** On labelled runs. Those measure the checks, and say nothing of a user's rule or an investigator. */
export function measuredPrecision(claim: Claim): Precision | null {
  const certainty = certaintyOf(claim);
  if (certainty === null || claim.basis === 'declared' || claim.basis === 'judged') return null;
  return MEASURED[certainty].of > 0 ? MEASURED[certainty] : null;
}
