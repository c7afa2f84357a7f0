// What detects each mode, read from the checks themselves. The page and docs/coverage.md both show it.
import { MODES, type Mode, type ModeId } from '@/lib/taxonomy/modes';
import type { Check } from './check';

/** The modes that a judge may not name, and why no reading of the record settles them. */
export const BEYOND_THE_JUDGE: Partial<Record<ModeId, string>> = {
  'stale-state': 'It takes the true state of the outside service, which the run never saw.',
  'value-misalignment': 'It takes a person to say which values the task’s owner holds.',
};

export const PAPER = {
  authors: 'Raj et al.',
  title: 'Model or Harness? An Interaction-Centric Taxonomy for Localizing Agent Failures',
  url: 'https://arxiv.org/abs/2607.28802',
};

export const DETECTORS = ['check', 'judge', 'reviewer'] as const;
export type Detector = (typeof DETECTORS)[number];

export interface Coverage {
  mode: Mode;
  checks: Pick<Check, 'id' | 'description'>[];
  /** Null where the judge may name the mode, else why it may not. */
  beyondJudge: string | null;
  /** The first of these that can name the mode. */
  detector: Detector;
}

export function coverageOf(all: readonly Check[]): Coverage[] {
  return MODES.map((mode) => {
    const checks = all
      .filter(({ modes }) => modes.includes(mode.id))
      .map(({ id, description }) => ({ id, description }));
    const beyondJudge = BEYOND_THE_JUDGE[mode.id] ?? null;
    return {
      mode,
      checks,
      beyondJudge,
      detector: checks.length > 0 ? 'check' : beyondJudge ? 'reviewer' : 'judge',
    };
  });
}

export function countDetected(coverage: readonly Coverage[], detector: Detector): number {
  return coverage.filter((row) => row.detector === detector).length;
}
