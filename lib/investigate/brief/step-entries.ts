// Which spans the digest lists, and which of them only repeat another.
import { actionsOf, callKey, type Action } from '@/lib/facts/commands/actions';
import { isWaiting, LOOP_LENGTH } from '@/lib/facts/commands/repeats';
import { resultOf } from '@/lib/facts/commands/result';
import { isTalk } from '@/lib/facts/conversation/talk';
import { finalMessage } from '@/lib/facts/ending/final-message';
import { lastTurn } from '@/lib/facts/ending/last-turn';
import { exceptionLines } from '@/lib/facts/errors/logs';
import { taskText } from '@/lib/facts/task/task-text';
import { perRun, type RunView } from '@/lib/facts/view';
import { isPhase, MAIN_AGENT, type Span } from '@/lib/trace/span';
import { formatCount } from '@/lib/words/figures';
import { taskMessage } from './task';

export interface Entry {
  span: Span;
  action: Action | undefined;
  /** How many calls like it came just before, and are not listed. */
  folded: number;
  /** An earlier span that asked and got the very same. */
  sameAs?: Span;
  /** Where another section shows its text: the words that point there. */
  shownAs?: string;
}

/** A shorter text is cheaper to show again than to refer to. */
export const SHORTEST_REPEAT = 80;

export function entriesOf(view: RunView): Entry[] {
  const actions = new Map(actionsOf(view).map((action) => [action.span, action]));
  const listed = view.run.spans.filter((span) => span === lastTurn(view)?.span || isListed(view, span));
  const seen = new Map<string, Span>();
  return foldStreaks(listed.map((span) => ({ span, action: actions.get(span), folded: 0 }))).map((entry) => {
    const { span, action } = entry;
    const result = action ? resultOf(action) : span.output;
    const key = [span.agent, span.name, span.input, result, span.reasoning, span.error].join('\n');
    const sameAs = key.length > SHORTEST_REPEAT ? seen.get(key) : undefined;
    if (!sameAs) seen.set(key, span);
    return { ...entry, sameAs, shownAs: shownAs(view, span) };
  });
}

const interimSummaries = perRun(
  ({ run }) => new Set(run.spans.filter(({ role, error }) => role === 'compaction' && !error).slice(1, -1)),
);

/** Each compaction mostly repeats the one before, so the first and the last stand for all. */
export const isInterimSummary = (view: RunView, span: Span): boolean => interimSummaries(view).has(span);

function shownAs(view: RunView, span: Span): string | undefined {
  if (
    span === finalMessage(view)?.span &&
    !isTalk(view) &&
    (span.kind === 'llm' || span.role === 'final-answer')
  )
    return 'the last reply, above';
  if (span !== taskMessage(view)) return undefined;
  const around = (span.input?.length ?? 0) - (taskText(view)?.length ?? 0);
  // Among agents, what stands around the task is their plan and their results so far.
  if (around > SHORTEST_REPEAT && span.agent !== MAIN_AGENT) return undefined;
  return `the task, above${around > SHORTEST_REPEAT ? `, within ${formatCount(around)} more characters` : ''}`;
}

/** The runner's own work counts only where it failed, or where it is all that there is. */
function isListed(
  view: RunView,
  { kind, role, status, exitCode, input, output, reasoning, error }: Span,
): boolean {
  if (role === 'test') return false;
  if (status === 'error' || exitCode)
    return !isPhase(role) || (error !== null && exceptionLines(view).length === 0);
  if (kind === 'setup' || role === 'command') return view.steps.length === 0 && !isPhase(role);
  return kind === 'tool' || (kind !== 'grader' && [input, output, reasoning].some((text) => text?.trim()));
}

/** Of calls in a row that wait, or that ask the same, the first and the last stay. The replies between them go. */
function foldStreaks(entries: readonly Entry[]): Entry[] {
  const kept: Entry[] = [];
  const none = { key: '', calls: 0, end: 0 };
  let streak = none;
  for (const entry of entries) {
    const { span, action } = entry;
    if (action) {
      const polls = isWaiting(action) && !action.failure && action.writes.length === 0;
      const key = `${span.agent}\n${polls ? '' : callKey(action)}`;
      if (streak.key !== key) streak = { key, calls: 0, end: kept.length + 1 };
      streak.calls += 1;
      if (streak.calls >= LOOP_LENGTH) [kept.length, entry.folded] = [streak.end, streak.calls - 2];
    } else if (span.kind !== 'llm' || span.status === 'error') streak = none;
    kept.push(entry);
  }
  return kept;
}
