// A run's opinions as its page and the API give them, each with what has come of it.
import type { Attribution, ChainLink } from '@/lib/diagnose/diagnosis';
import type { Side } from '@/lib/taxonomy/sides';
import { ofKind, standingOpinion, type Analysis, type Vote } from './analysis';

/** It is the attribution; stronger evidence is; a newer opinion has taken its place; it names no side. */
export const OPINION_STATES = ['stands', 'outranked', 'replaced', 'abstains'] as const;
export type OpinionState = (typeof OPINION_STATES)[number];

export interface ShownOpinion {
  investigator: string;
  state: OpinionState;
  side: Side | null;
  mode: string | null;
  /** Null where it abstains: its votes say why. */
  summary: string | null;
  repair: string | null;
  chain: ChainLink[];
  votes: Vote[];
}

/** The newest first. */
export function shownOpinions(
  analyses: readonly Analysis[],
  attribution: Attribution | null,
): ShownOpinion[] {
  const standing = standingOpinion(analyses);
  const stateOf = (opinion: Analysis<'opinion'>): OpinionState => {
    if (opinion.body.side === null) return 'abstains';
    if (opinion !== standing) return 'replaced';
    return attribution?.basis === 'judged' ? 'stands' : 'outranked';
  };
  return ofKind(analyses, 'opinion')
    .map((opinion) => {
      const { side, votes, reports } = opinion.body;
      const { mode = null, explanation } = reports.find((report) => report.explanation) ?? {};
      const { summary = null, repair = null, chain = [] } = explanation ?? {};
      return {
        investigator: opinion.name,
        state: stateOf(opinion),
        side,
        mode,
        summary,
        repair,
        chain,
        votes,
      };
    })
    .reverse();
}
