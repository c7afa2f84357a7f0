// What is said of a run from outside the built-in checks: by a user's rule, a coding agent or the judge.
import { groupCause, type Membership } from '@/lib/diagnose/cause-group';
import type { Finding } from '@/lib/diagnose/diagnosis';
import type { DiagnoseOptions } from '@/lib/diagnose/engine';
import type { Side } from '@/lib/taxonomy/sides';
import type { Quote } from '@/lib/trace/quote';
import type { Run } from '@/lib/trace/run';

/** The check that an opinion's findings go under, whoever gave it. */
export const JUDGE_CHECK = 'judge';

/** The name that the built-in judge's opinions are stored under. */
export const JUDGE_NAME = 'judge';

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

/** What one rule found in the run. It has no report where the rule does not match. */
export interface RuleSearch {
  rule: string;
  version: string;
  reports: Finding[];
}

/** The kinds of analysis, and what each holds. All are JSON-safe. */
export interface Bodies {
  rule: { searches: RuleSearch[] };
  opinion: Opinion;
  answer: Answer;
  /** Null once the run has been taken out. */
  group: { membership: Membership | null };
}

export type Kind = keyof Bodies;

export type Analysis<Of extends Kind = Kind> = {
  [Each in Of]: {
    kind: Each;
    /** The investigator's name or the question's id, say. A run has one analysis of each kind and name. */
    name: string;
    /** Of the rules or the question that it answers to. It counts only for as long as that stays the same. */
    version: string;
    author: string;
    body: Bodies[Each];
  };
}[Of];

interface Traits<Body> {
  /** Whether the engine reads it, so that a new one has its run diagnosed again. */
  diagnoses: boolean;
  /** Whether it stops counting when the run's outcome changes. All do when its content does. */
  heedsOutcome: boolean;
  /** What filters match. */
  label?: (body: Body) => string | null;
}

export const KINDS: { [Each in Kind]: Traits<Bodies[Each]> } = {
  rule: { diagnoses: true, heedsOutcome: true },
  opinion: { diagnoses: true, heedsOutcome: true },
  answer: { diagnoses: false, heedsOutcome: false, label: ({ answer }) => answer },
  group: {
    diagnoses: true,
    heedsOutcome: true,
    label: ({ membership }) => membership && groupCause(membership).signature,
  },
};

export function labelOf<Of extends Kind>({ kind, body }: { kind: Of; body: Bodies[Of] }): string | null {
  return KINDS[kind].label?.(body) ?? null;
}

export function opinionBy(investigator: string, body: Opinion): Analysis<'opinion'> {
  return { kind: 'opinion', name: investigator, version: OPINION_VERSION, author: investigator, body };
}

/** All have this one name, so that a run is in one group at most. */
export const GROUP_NAME = 'group';

export function groupingBy(author: string, membership: Membership | null): Analysis<'group'> {
  return { kind: 'group', name: GROUP_NAME, version: OPINION_VERSION, author, body: { membership } };
}

export const ofKind = <Of extends Kind>(analyses: readonly Analysis[], kind: Of): Analysis<Of>[] =>
  analyses.filter((analysis): analysis is Analysis & Analysis<Of> => analysis.kind === kind);

/** A run's analyses, oldest first, with this one in place of any of its kind and name. */
export function withAnalysis(analyses: readonly Analysis[], added: Analysis): Analysis[] {
  return [...analyses.filter(({ kind, name }) => kind !== added.kind || name !== added.name), added];
}

export function opinionNamed(analyses: readonly Analysis[], investigator: string): Opinion | null {
  return ofKind(analyses, 'opinion').find(({ name }) => name === investigator)?.body ?? null;
}

/** Of several opinions that name a side, the newest stands. */
export function standingOpinion(analyses: readonly Analysis[]): Analysis<'opinion'> | undefined {
  return ofKind(analyses, 'opinion').findLast(({ body }) => body.side !== null);
}

export const searchesIn = (analyses: readonly Analysis[]): RuleSearch[] =>
  ofKind(analyses, 'rule').flatMap(({ body }) => body.searches);

/** The findings of the rules, and of the opinion that stands. */
export function findingsIn(analyses: readonly Analysis[]): Finding[] {
  const opinion = standingOpinion(analyses);
  const judged = opinion?.body.reports.map(({ explanation, ...finding }) => ({
    ...finding,
    ...(explanation && { explanation: { investigator: opinion.author, ...explanation } }),
  }));
  return [...searchesIn(analyses).flatMap(({ reports }) => reports), ...(judged ?? [])];
}

/** What the engine takes from runs' analyses, on the server and on the command line. */
export function heeding(
  analysesOf: (run: Run) => readonly Analysis[],
): Pick<DiagnoseOptions, 'extraFindings' | 'groupOf'> {
  return {
    extraFindings: (run) => findingsIn(analysesOf(run)),
    groupOf: (run) => ofKind(analysesOf(run), 'group')[0]?.body.membership ?? null,
  };
}
