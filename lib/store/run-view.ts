import { shownOpinions, type ShownOpinion } from '@/lib/analysis/shown-opinion';
import { NO_DIAGNOSIS, type Diagnosis } from '@/lib/diagnose/diagnosis';
import type { Adjudicating } from '@/lib/review/adjudication';
import type { ProjectPrecision } from '@/lib/review/calibration';
import { isUnearnedPass } from '@/lib/review/edits';
import { reviewsOn } from '@/lib/review/staleness';
import { verdictInForce, type Review, type Verdict } from '@/lib/review/verdict';
import type { RunOutline } from '@/lib/trace/outline';
import type { Outcome } from '@/lib/trace/run';
import { findAccepted } from './acceptances';
import { findAnalyses } from './analyses';
import type { RunAnswer } from './answers';
import { db } from './connection';
import type { ProposalSummary } from './proposals';
import { OLDEST_FIRST, REVIEW_FIELDS, toReview, withoutSequence } from './review-rows';
import { loadOutline } from './run-load';
import { unpackDiagnosis } from './verdicts';

/** Another attempt in a run's slot. It has no verdict here, since that may be hidden from the caller. */
export interface RelatedAttempt {
  id: string;
  outcome: Outcome;
  /** ISO 8601. */
  startedAt: string | null;
}

/** All that is known of a run, but for its texts. */
export interface RunView extends Judged {
  run: RunOutline;
  /** The newest first. None is a review. */
  opinions: ShownOpinion[];
  example: boolean;
  bundles: { id: string; name: string }[];
  /** The run that counts in this one's place. */
  retry: RelatedAttempt | null;
  /** The attempts that this run replaced, oldest first. */
  lostAttempts: RelatedAttempt[];
  /** It waits for the caller's blind review, so nothing that was said of it is here. */
  blind: boolean;
  /** The engine's confidence as the project's random reviews correct it, and each level's count. Null until there are enough. */
  calibration: { confidence: number; reviews: number; levels: ProjectPrecision } | null;
  /** What this run's override proposes for other runs, while that waits for an answer. */
  proposes: ProposalSummary | null;
  /** Where the caller stands. Null while the run has no review. */
  adjudicating: Adjudicating | null;
  /** To the questions that are asked across runs. */
  answers: RunAnswer[];
}

interface Judged {
  diagnosis: Diagnosis;
  /** The run is stored and its diagnosis is still to come. */
  diagnosing: boolean;
  /** Oldest first. */
  reviews: Review[];
  verdict: Verdict | null;
  /** The override of another run that the verdict follows, and who accepted that: see acceptances.ts. */
  proposal: { runId: string; kin: string | null; review: Review; acceptedBy: string | null } | null;
}

const UNJUDGED: Judged = {
  diagnosis: NO_DIAGNOSIS,
  diagnosing: false,
  reviews: [],
  verdict: null,
  proposal: null,
};

/** The diagnosis, reviews and verdict of each of these runs, by id. */
export async function findJudged(projectId: string, ids: string[]): Promise<Map<string, Judged>> {
  const rows = await db().run.findMany({
    where: { projectId, id: { in: ids } },
    select: {
      ...{ key: true, id: true, kin: true, outcome: true, proposedBy: true },
      diagnosis: { select: { body: true, evidenceKey: true } },
      reviews: { orderBy: OLDEST_FIRST, select: REVIEW_FIELDS },
    },
  });
  const following = rows.filter(({ proposedBy }) => proposedBy !== null).map(({ key }) => key);
  const accepted = await findAccepted(db(), following);
  return new Map(
    rows.map((row) => {
      const made = unpackDiagnosis(row.diagnosis);
      // A new grade shows at once, and its reviews are marked only when the diagnosis starts.
      const reviews = reviewsOn(row.outcome as Outcome, row.reviews.map(toReview));
      const proposed = accepted.get(row.key);
      const verdict = verdictInForce(made.attribution, reviews, proposed?.review);
      const diagnosis = { ...made, unearnedPass: row.outcome === 'passed' && isUnearnedPass(made, verdict) };
      const proposal = proposed
        ? {
            runId: proposed.runId,
            kin: row.kin,
            review: withoutSequence(proposed.review),
            acceptedBy: proposed.acceptedBy,
          }
        : null;
      return [row.id, { diagnosis, diagnosing: !row.diagnosis?.evidenceKey, reviews, verdict, proposal }];
    }),
  );
}

/** `hidden` are the runs that wait for the caller's blind review. */
export async function findRunView(
  projectId: string,
  id: string,
  hidden: ReadonlySet<string> = new Set(),
): Promise<RunView | null> {
  const run = await loadOutline(projectId, id);
  const row = await db().run.findUnique({
    where: { projectId_id: { projectId, id } },
    select: {
      key: true,
      example: true,
      slot: true,
      retriedAs: true,
      bundles: {
        orderBy: { bundle: { createdAt: 'asc' } },
        select: { bundle: { select: { id: true, name: true } } },
      },
    },
  });
  const blind = hidden.has(id);
  const judged = blind ? UNJUDGED : (await findJudged(projectId, [id])).get(id);
  if (!run || !row || !judged) return null;

  // A proposal would tell what someone said of the hidden run that it comes from.
  const tells = judged.proposal !== null && hidden.has(judged.proposal.runId);
  const unproposed = tells && { proposal: null, verdict: verdictInForce(judged.diagnosis.attribution, []) };
  const bundles = row.bundles.map(({ bundle }) => bundle);
  const attempts = await findAttempts(projectId, { id, ...row });
  return {
    run,
    ...judged,
    ...unproposed,
    ...attempts,
    opinions: blind ? [] : shownOpinions(await findAnalyses(row.key), judged.diagnosis.attribution),
    example: row.example,
    bundles,
    blind,
    calibration: null,
    proposes: null,
    adjudicating: null,
    answers: [],
  };
}

async function findAttempts(
  projectId: string,
  { id, slot, retriedAs }: { id: string; slot: string | null; retriedAs: string | null },
): Promise<Pick<RunView, 'retry' | 'lostAttempts'>> {
  if (slot === null) return { retry: null, lostAttempts: [] };
  const rows = await db().run.findMany({
    where: { projectId, slot, ...(retriedAs === null ? { retriedAs: id } : { id: retriedAs }) },
    orderBy: [{ slotAt: 'asc' }, { key: 'asc' }],
    select: { id: true, outcome: true, startedAt: true },
  });
  const attempts = rows.map((row) => ({
    id: row.id,
    outcome: row.outcome as Outcome,
    startedAt: row.startedAt?.toISOString() ?? null,
  }));
  return retriedAs === null
    ? { retry: null, lostAttempts: attempts }
    : { retry: attempts[0] ?? null, lostAttempts: [] };
}
