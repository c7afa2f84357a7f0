// What is said of a run from outside the built-in checks: by a user's rule, a coding agent or the judge.
import type { Finding } from '@/lib/diagnose/diagnosis';
import type { Side } from '@/lib/taxonomy/sides';
import type { Quote } from '@/lib/trace/quote';

/** The check that an opinion's findings go under, whoever gave it. */
export const JUDGE_CHECK = 'judge';

/** An opinion answers to no rule or question that could change. */
export const OPINION_VERSION = '1';

export interface Vote {
  judge: string;
  /** Null where this judge abstained. */
  side: Side | null;
  mode: string | null;
  why: string;
}

/** Who is at fault, as one investigator or a panel of judges sees it. */
export interface Opinion {
  /** Null where they abstain. */
  side: Side | null;
  votes: Vote[];
  /** For the engine. Empty where they abstain. */
  reports: Finding[];
}

export const ANSWERS = ['yes', 'no', 'unclear'] as const;

/** To a question that is asked across runs. */
export interface Answer {
  answer: (typeof ANSWERS)[number];
  /** Null only where the answer is `unclear`. */
  quote: Quote | null;
  why: string;
}

/** The kinds of analysis, and what each holds. All are JSON-safe. */
export interface Bodies {
  rule: { reports: Finding[] };
  opinion: Opinion;
  answer: Answer;
}

export type Kind = keyof Bodies;

export type Analysis<Of extends Kind = Kind> = {
  [Each in Of]: {
    kind: Each;
    /** The rule's name, the investigator's, or the question's id. A run has one analysis of each kind and name. */
    name: string;
    /** Of the rule or the question that it answers to. It counts only for as long as that stays the same. */
    version: string;
    author: string;
    body: Bodies[Each];
  };
}[Of];

export const ofKind = <Of extends Kind>(analyses: readonly Analysis[], kind: Of): Analysis<Of>[] =>
  analyses.filter((analysis): analysis is Analysis & Analysis<Of> => analysis.kind === kind);

/** A run's analyses, oldest first, with this one in place of any of its kind and name. */
export function withAnalysis(analyses: readonly Analysis[], added: Analysis): Analysis[] {
  return [...analyses.filter(({ kind, name }) => kind !== added.kind || name !== added.name), added];
}

/** What the engine takes from a run's analyses. Of several opinions that name a side, the newest stands. */
export function findingsIn(analyses: readonly Analysis[]): Finding[] {
  const opinion = ofKind(analyses, 'opinion').findLast(({ body }) => body.side !== null);
  return [...ofKind(analyses, 'rule'), ...(opinion ? [opinion] : [])].flatMap(({ body }) => body.reports);
}
