// What benchmark formats share about grades.
import type { Artifact, ArtifactRole, NamedScore, Outcome, Run } from '@/lib/trace/run';
import type { Span } from '@/lib/trace/span';
import type { Entry, Transcript } from './transcript';

/** tau-bench's own margin, for a full score that was summed from parts. */
const ROUNDING = 1e-6;

/** The `slot.at` of an attempt that no retry replaces. */
export const FINAL_ATTEMPT = Number.MAX_SAFE_INTEGER;

export function isShare(score: number): boolean {
  return score >= 0 && score <= 1 + ROUNDING;
}

/** Only a full score is a pass. */
export function outcomeOfScore(score: number): Outcome {
  return score >= 1 - ROUNDING ? 'passed' : 'failed';
}

/**
 * The grade that the source's own headline gives, with every named figure kept. No other figure stands in for it.
 * Without a headline, or on a scale beyond 0 to 1, nothing says what a pass is until a person does.
 */
export function namedGrade(
  scores: NamedScore[],
  headline: string | null,
): Pick<Run, 'outcome' | 'score' | 'scores' | 'scoreName' | 'warnings'> {
  const score = scores.find(({ name }) => name === headline)?.value ?? null;
  const grade = { score, scores, scoreName: headline, warnings: [] };
  if (headline === null && scores.some(({ value }) => value !== null)) {
    const names = scores.map(({ name }) => name).join(', ');
    const warning = `The grader gave ${names}, and does not say which of them counts. Choose the suite's score.`;
    return { ...grade, outcome: 'unknown', warnings: [warning] };
  }
  if (score === null) return { ...grade, outcome: 'errored' };
  if (score <= 1 + ROUNDING) return { ...grade, outcome: outcomeOfScore(score) };
  return { ...grade, ...withoutPassMark(score) };
}

/** The grade of a score on a scale other than 0 to 1. */
export function withoutPassMark(score: number): Pick<Run, 'outcome' | 'score' | 'warnings'> {
  const warning = `The score is ${score}, and the grader does not say what passes. Set the suite's pass mark.`;
  return { outcome: 'unknown', score, warnings: [warning] };
}

/** Adds the verifier's phase. `below` takes its tests. */
export function addVerifier(
  transcript: Transcript,
  fields: Partial<Entry> = {},
): { phase: Span; below: Transcript } {
  const phase = transcript.add('grader', {
    id: 'phase-verifier',
    index: null,
    role: 'verifier',
    name: 'verifier',
    ...fields,
  });
  return { phase, below: transcript.branch({ parentId: phase.id }) };
}

/** A field of a one-file source as an artifact. Nothing where it holds no text. */
export function fieldArtifact(
  path: string,
  role: ArtifactRole,
  text: unknown,
  spanId: string | null = null,
): Artifact[] {
  return typeof text === 'string' && /\S/.test(text) ? [{ path, role, spanId, text }] : [];
}

/** The settings that have a plain value, as a run's `environment`. */
export function settingsOf(entries: Iterable<[string, unknown]>): Record<string, string> {
  const plain = [...entries].filter(([, value]) => ['string', 'number', 'boolean'].includes(typeof value));
  return Object.fromEntries(plain.map(([key, value]) => [key, String(value)]));
}
