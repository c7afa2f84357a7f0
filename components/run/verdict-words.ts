import { gravity } from '@/components/timeline/marks';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { decidingReview, type Review, type Verdict } from '@/lib/review/verdict';
import { findMode } from '@/lib/taxonomy/modes';
import { SIDE_INFO } from '@/lib/taxonomy/sides';
import { isLost, type Run } from '@/lib/trace/run';
import type { Span } from '@/lib/trace/span';
import { plural } from '@/lib/words/figures';

/** The most that the engine claims for a side that it reached only by ruling out the others. */
const PROBABLY_UP_TO = 0.6;

/** A summary may open with what the headline has just said. */
const HEDGE = /^Probably the [a-z ]{1,20}\. /;

export interface VerdictWords {
  headline: string;
  sentence: string;
  repair: string | null;
}

interface Judged {
  run: Pick<Run, 'outcome' | 'ending'> & { spans: readonly Pick<Span, 'kind'>[] };
  spanCount: number;
  diagnosing: boolean;
  diagnosis: Diagnosis;
  verdict: Verdict | null;
  reviews: readonly Review[];
  proposal: { review: Review } | null;
  blind: boolean;
}

const BLIND: VerdictWords = {
  headline: 'Whose is this to fix?',
  sentence:
    'This review is blind: the attribution and other people’s reviews are hidden until you have answered.',
  repair: null,
};

/** Whether the verdict in force names another side, mode or root than the engine does. */
export function departsFromEngine({
  diagnosis: { attribution },
  verdict,
}: Pick<Judged, 'diagnosis' | 'verdict'>): boolean {
  if (!verdict || verdict.source === 'attribution') return false;
  const sameRoot = verdict.rootSpanId === (attribution?.root?.spanId ?? null);
  return verdict.side !== attribution?.side || verdict.mode !== attribution.mode || !sameRoot;
}

/** What happened and whose it is, by the verdict in force. */
export function verdictWords(judged: Judged): VerdictWords {
  const { run, diagnosis, verdict, reviews } = judged;
  if (judged.blind) return BLIND;
  if (!verdict) return { ...withoutVerdict(judged), repair: null };
  if (run.outcome === 'passed' && verdict.side === 'undetermined') {
    return {
      headline: 'This run passed',
      sentence: 'A reviewer found nothing against the pass.',
      repair: null,
    };
  }

  const { attribution } = diagnosis;
  const unsure =
    verdict.source === 'proposal' ||
    (verdict.source === 'attribution' && (attribution?.confidence ?? 1) <= PROBABLY_UP_TO);
  const owner = `the ${SIDE_INFO[verdict.side].name.toLowerCase()}’s to fix`;
  const whose =
    verdict.side === 'undetermined'
      ? 'The record does not show whose this is'
      : `This is ${unsure ? 'probably ' : ''}${owner}`;
  const headline =
    run.outcome === 'passed' && diagnosis.unearnedPass ? `This pass looks unearned. ${whose}` : whose;
  if (attribution && !departsFromEngine(judged)) {
    return { headline, sentence: attribution.summary.replace(HEDGE, ''), repair: attribution.repair };
  }
  const mode = findMode(verdict.mode);
  const deciding = decidingReview(reviews);
  const review = judged.proposal?.review ?? (deciding === 'disputed' ? null : deciding);
  const sentence = review?.note ?? mode?.meaning ?? 'The reviewer gave no mode and no note.';
  return { headline, sentence, repair: mode?.repair ?? null };
}

function withoutVerdict({ run, spanCount, diagnosing, diagnosis }: Judged): Omit<VerdictWords, 'repair'> {
  if (run.ending.kind === 'open') {
    return {
      headline: 'This run is still open',
      sentence: 'Spans show as they arrive. It is diagnosed once it settles.',
    };
  }
  if (diagnosing || isLost(run.outcome)) {
    return {
      headline: 'This run is waiting for its diagnosis',
      sentence: 'The verdict shows here when it is ready.',
    };
  }
  if (diagnosis.unearnedPass) {
    const doubt = diagnosis.findings.find(({ severity, recovered }) => severity === 'high' && !recovered);
    return {
      headline: 'This pass looks unearned',
      sentence: doubt?.message ?? 'Its findings put the pass in doubt.',
    };
  }
  // Only a long run is still without its spans here, and a long run has steps.
  const hasSteps =
    run.spans.length < spanCount || run.spans.some(({ kind }) => kind === 'llm' || kind === 'tool');
  const found = whatWasFound(hasSteps, diagnosis);
  if (run.outcome === 'passed') return { headline: 'This run passed', sentence: found };
  return { headline: 'This run was not graded, so nobody is blamed', sentence: found };
}

function whatWasFound(hasSteps: boolean, { findings }: Diagnosis): string {
  const [gravest] = findings.toSorted((a, b) => gravity(a) - gravity(b));
  if (!gravest)
    return hasSteps
      ? 'No check found anything wrong.'
      : 'No model or tool calls were read from its source, so there were no steps to check.';
  const count = plural(findings.length, 'finding');
  if (gravest.recovered)
    return `The checks made ${count}, and the run recovered from ${findings.length === 1 ? 'it' : 'each'}.`;
  return `The checks made ${count}${findings.length === 1 ? '' : '. The gravest'}: ${gravest.message}`;
}
