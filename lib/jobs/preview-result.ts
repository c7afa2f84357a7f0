// What a preview says of each run.
import type { Finding } from '@/lib/diagnose/diagnosis';
import type { TriedRun, VerdictRow } from '@/lib/store/trial-diagnoses';
import type { Blame, VerdictSide } from '@/lib/taxonomy/sides';
import type { Quote } from '@/lib/trace/quote';

type Listed = Pick<VerdictRow, 'id' | 'title' | 'outcome'>;

export interface PreviewedVerdict {
  /** Null for a run that was not lost. */
  blame: Blame | null;
  mode: string | null;
  /** The title of its repair. */
  cause: string | null;
  unearnedPass: boolean;
}

export interface VerdictChange extends Listed {
  /** `side`: it goes to another side. `cause`: to another mode or cause of its side. `pass`: in or out of doubt. */
  what: 'side' | 'cause' | 'pass';
  before: PreviewedVerdict;
  after: PreviewedVerdict;
}

export interface PreviewMatch extends Listed {
  quote: Quote;
  /** The attribution's side now, and with the rule. Null for a run that was not lost. */
  before: VerdictSide | null;
  after: VerdictSide | null;
  /** Whether `before` is the model by elimination alone. */
  unexplained: boolean;
  /** `outranked`: a stronger explanation stands. `reviewed`: a review keeps the verdict. */
  effect: 'finding' | 'explains' | 'outranked' | 'reviewed';
}

export interface Preview {
  searched: number;
  total: number;
  changes: VerdictChange[];
  /** Of the one rule that is being written, whether or not a verdict changes. */
  matches: PreviewMatch[];
  /** Give it as `from` to go on. Null once the oldest run has been searched. */
  next: number | null;
}

const listed = ({ id, title, outcome }: VerdictRow): Listed => ({ id, title, outcome });

function previewed({ blame, mode, causeTitle: cause, unearnedPass }: VerdictRow): PreviewedVerdict {
  return { blame, mode, cause, unearnedPass };
}

function whatChanges({ before, after }: TriedRun): VerdictChange['what'] | null {
  if (before.blame !== after.blame) return 'side';
  if (before.mode !== after.mode || before.causeSignature !== after.causeSignature) return 'cause';
  return before.unearnedPass === after.unearnedPass ? null : 'pass';
}

export function changeOf(run: TriedRun): VerdictChange | null {
  const what = whatChanges(run);
  return what && { ...listed(run.after), what, before: previewed(run.before), after: previewed(run.after) };
}

export function matchOf({ before, after }: TriedRun, report: Finding): PreviewMatch {
  return {
    ...listed(after),
    quote: report.quote,
    before: before.attributedSide,
    after: after.attributedSide,
    unexplained: before.attributedBasis === 'elimination',
    effect: effectOn(after, report),
  };
}

function effectOn(after: VerdictRow, report: Finding): PreviewMatch['effect'] {
  if (!report.explanation || after.attributedSide === null) return 'finding';
  if (after.attributedCheck !== report.check) return 'outranked';
  return after.verdictSource === 'attribution' ? 'explains' : 'reviewed';
}
