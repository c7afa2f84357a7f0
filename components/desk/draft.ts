import { putsPassInDoubt, type ChainLink, type Finding } from '@/lib/diagnose/diagnosis';
import type { ReviewRequest } from '@/lib/review/decide';
import { dismissalOf, dismisses, objectionTo, type Edit } from '@/lib/review/edits';
import { isSameJudgement, judgementOf } from '@/lib/review/verdict';
import type { RunView } from '@/lib/store/run-view';

/** What a reviewer has prepared, which goes with their answer. */
export interface Draft {
  /** Left out while the root has not been moved. */
  rootSpanId?: string;
  note: string;
  edits: Edit[];
}

export const EMPTY_DRAFT: Draft = { note: '', edits: [] };

/** Without what the run no longer has, as after a new diagnosis: the server would refuse that, and nothing could take it back. */
export function fitted({ rootSpanId, note, edits }: Draft, { run, diagnosis }: RunView): Draft {
  return {
    ...(run.spans.some(({ id }) => id === rootSpanId) && { rootSpanId }),
    note,
    edits: edits.filter((edit) => objectionTo(edit, diagnosis, () => true) === null),
  };
}

/** Dismisses a link or a finding, or takes back its dismissal or its addition. */
export function toggled(edits: readonly Edit[], item: ChainLink | Finding): Edit[] {
  const others = edits.filter(
    (edit) => !dismisses(edit, item) && !(edit.action.startsWith('add') && edit.quote === item.quote),
  );
  return others.length < edits.length ? others : [...edits, dismissalOf(item)];
}

/** Agreement with what the desk shows: the attribution, a proposal, or the doubt about a pass. Null where it shows none. */
export function confirmation({ verdict, diagnosis, blind }: RunView, draft: Draft): ReviewRequest | null {
  if (blind) return null;
  const doubt = diagnosis.unearnedPass
    ? diagnosis.findings.find(
        ({ severity, recovered, mode }) => severity === 'high' && !recovered && putsPassInDoubt(mode),
      )
    : undefined;
  const shown =
    verdict ??
    (doubt
      ? { ...doubt, rootSpanId: doubt.spanId }
      : { side: 'undetermined' as const, mode: null, rootSpanId: null });
  const judgement = { side: shown.side, mode: shown.mode, rootSpanId: draft.rootSpanId ?? shown.rootSpanId };
  const same = isSameJudgement(judgement, diagnosis.attribution && judgementOf(diagnosis.attribution));
  return { ...draft, ...(same ? { decision: 'confirm' } : { decision: 'override', ...judgement }) };
}

/** Naming the side that is shown is agreeing with it. */
export function answerWith(view: RunView, draft: Draft, side: ReviewRequest['side']): ReviewRequest {
  const agreeing = side === view.verdict?.side ? confirmation(view, draft) : null;
  return agreeing ?? { ...draft, decision: 'override', side };
}
