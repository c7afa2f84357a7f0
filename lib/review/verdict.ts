import { min } from 'd3-array';
import type { Attribution, Basis } from '@/lib/diagnose/diagnosis';
import type { VerdictSide } from '@/lib/taxonomy/sides';
import type { Outcome } from '@/lib/trace/run';
import type { Edit } from './edits';

export const DECISIONS = ['confirm', 'override'] as const;
export type Decision = (typeof DECISIONS)[number];

/** `single`: the reviewer read this run. `group`: they read others of its cause. `adjudication` ends a dispute. */
export const REVIEW_KINDS = ['single', 'group', 'adjudication'] as const;
export type ReviewKind = (typeof REVIEW_KINDS)[number];

/** What a review or an attribution says of a run. */
export interface Judgement {
  side: VerdictSide;
  mode: string | null;
  rootSpanId: string | null;
}

/** One person's decision. A confirmation records what it confirmed, so it outlives a new diagnosis. */
export interface Review extends Judgement {
  id: string;
  decision: Decision;
  /** The attribution that the run had then; null where it had none. */
  attributionId: string | null;
  reviewer: { id: string; name: string };
  note: string | null;
  kind: ReviewKind;
  groupId: string | null;
  /** The server kept the attribution and the other reviews from the reviewer. */
  blind: boolean;
  /** The run came up in a queue's random share. */
  random: boolean;
  edits: Edit[];
  /** False once the proposal that an override makes has been declined or taken back. */
  proposes: boolean;
  /** ISO 8601. */
  createdAt: string;
  /** Set once it has been undone. It then counts for nothing. */
  withdrawnAt: string | null;
  /** The outcome that the run had then. */
  outcome: Outcome;
  /** The run has another outcome now, and while it does the review counts for nothing: see staleness.ts. */
  stale: boolean;
  /** It is part of a group verdict that its samples no longer support, and counts for nothing. */
  lapsed: boolean;
  /** It came in an uploaded bundle, so nothing shows who made it, or how: see imported.ts. */
  imported: boolean;
  /** 0 for a member's. 1 for an imported one, and more for one that its bundle already held as imported. */
  importDepth: number;
}

export function isStanding({ withdrawnAt, stale, lapsed }: Review): boolean {
  return !withdrawnAt && !stale && !lapsed;
}

/** The reviews that members made in this project. Only these count for its queues and figures. */
export function madeHere<Item extends Review>(reviews: readonly Item[]): Item[] {
  return reviews.filter(({ imported }) => !imported);
}

/** The standing reviews that have a say in the verdict: the members', and only without those the imported. */
function withASay<Item extends Review>(reviews: readonly Item[]): Item[] {
  const standing = reviews.filter(isStanding);
  const nearest = min(standing, ({ importDepth }) => importDepth);
  return standing.filter(({ importDepth }) => importDepth === nearest);
}

/** `disputed`: reviewers name different sides, so the attribution stays in force. */
export const REVIEW_STATES = ['unreviewed', 'confirmed', 'overridden', 'disputed', 'adjudicated'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

/** `proposal`: an override of another run of the same cause, which someone accepted for this one. `group`: a verdict on that whole cause. */
export const VERDICT_SOURCES = ['attribution', 'proposal', 'group', 'review'] as const;
export type VerdictSource = (typeof VERDICT_SOURCES)[number];

/** Whose reviews give a run its state. */
export const REVIEW_ORIGINS = ['member', 'imported'] as const;
export type ReviewOrigin = (typeof REVIEW_ORIGINS)[number];

/** The judgement in force, which every figure follows. */
export interface Verdict extends Judgement {
  /** The attribution's, for as long as that is the source. What a person decided needs none. */
  basis: Basis | null;
  source: VerdictSource;
  state: ReviewState;
  /** The reviews that give it its state came in a bundle, and no member's stands. */
  imported: boolean;
}

export function judgementOf(attribution: Pick<Attribution, 'side' | 'mode' | 'root'>): Judgement {
  return { side: attribution.side, mode: attribution.mode, rootSpanId: attribution.root?.spanId ?? null };
}

/** The latest single review of each member, in the order in which they first answered. */
export function opinionsOf<Item extends Review>(reviews: readonly Item[]): Item[] {
  return latestOfEach(madeHere(reviews).filter(isStanding));
}

function latestOfEach<Item extends Review>(reviews: readonly Item[]): Item[] {
  const single = reviews.filter(({ kind }) => kind === 'single');
  return [...new Map(single.map((review) => [review.reviewer.id, review])).values()];
}

/**
 * The review in force: an adjudication, else the latest where the reviewers agree on the side, else a group's.
 * `reviews` are oldest first.
 */
export function decidingReview<Item extends Review>(reviews: readonly Item[]): Item | 'disputed' | null {
  const counted = withASay(reviews);
  const last = (kind: ReviewKind): Item | undefined => counted.findLast((review) => review.kind === kind);
  const single = last('single');
  const disputed = latestOfEach(counted).some(({ side }) => side !== single?.side);
  return last('adjudication') ?? (disputed ? 'disputed' : (single ?? last('group') ?? null));
}

export function originOf(reviews: readonly Review[]): ReviewOrigin | null {
  const [first] = withASay(reviews);
  if (!first) return null;
  return first.imported ? 'imported' : 'member';
}

/** Null where there is nothing to judge. `proposed` is what someone accepted for this run. */
export function verdictInForce(
  attribution: Pick<Attribution, 'side' | 'mode' | 'root' | 'basis'> | null,
  reviews: readonly Review[],
  proposed: Pick<Judgement, 'side' | 'mode'> | null = null,
): Verdict | null {
  const attributed = attribution && { ...judgementOf(attribution), basis: attribution.basis };
  const deciding = decidingReview(reviews);
  const imported = originOf(reviews) === 'imported';
  if (deciding === 'disputed') {
    const standing = attributed ?? { side: 'undetermined', mode: null, rootSpanId: null, basis: null };
    return { ...standing, source: 'attribution', state: 'disputed', imported };
  }
  if (deciding) {
    const { side, mode, rootSpanId, kind, decision } = deciding;
    const agreed = decision === 'confirm' ? 'confirmed' : 'overridden';
    const state = kind === 'adjudication' ? 'adjudicated' : agreed;
    return {
      side,
      mode,
      rootSpanId,
      basis: null,
      source: kind === 'group' ? 'group' : 'review',
      state,
      imported,
    };
  }
  if (!attributed) return null;
  if (!proposed) return { ...attributed, source: 'attribution', state: 'unreviewed', imported };
  return {
    ...carriedOver(proposed, attributed),
    basis: null,
    source: 'proposal',
    state: 'unreviewed',
    imported,
  };
}

/** Another run's side and mode on this one. Its own root was a reason for its own side, and holds only with that. */
export function carriedOver(
  { side, mode }: Pick<Judgement, 'side' | 'mode'>,
  attributed: Judgement,
): Judgement {
  return { side, mode, rootSpanId: side === attributed.side ? attributed.rootSpanId : null };
}

export function isSameJudgement(a: Judgement, b: Judgement | null): boolean {
  return a.side === b?.side && a.mode === b.mode && a.rootSpanId === b.rootSpanId;
}
