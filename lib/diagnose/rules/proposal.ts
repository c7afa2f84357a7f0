import type { Rule } from './rule';

/** More would be a backlog that nobody reads. */
export const MOST_PROPOSALS = 20;

/** A rule that an investigator proposes. It does nothing until a person accepts it. */
export interface RuleProposal {
  rule: Rule;
  why: string;
  author: string;
}

/** One of the same name gives way to the new one, and so needs no room. */
export function hasRoomFor({ name }: Rule, waiting: readonly Rule[]): boolean {
  return waiting.filter((other) => other.name !== name).length < MOST_PROPOSALS;
}
