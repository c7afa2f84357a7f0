// Which spans the digest lists, which of them repeat, and how much each matters.
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { actionsOf, callKey, type Action } from '@/lib/facts/commands/actions';
import { isWaiting, LOOP_LENGTH } from '@/lib/facts/commands/repeats';
import { userScript } from '@/lib/facts/conversation/simulated-user';
import { finalMessage } from '@/lib/facts/ending/final-message';
import { changesOf, contentOf, filesOf } from '@/lib/facts/files/history';
import { perRun, type RunView } from '@/lib/facts/view';
import { isPhase, type Span } from '@/lib/trace/span';
import { taskPlace } from './task';

export interface Entry {
  span: Span;
  action: Action | undefined;
  weight: number;
  /** How many calls like it came just before, and are not listed. */
  folded: number;
  /** An earlier span that asked and got the very same. */
  sameAs?: Span;
  /** What another section, which shows its text, calls it. */
  shownAs?: string;
}

const LAST_STEPS = 6;
/** A shorter text is cheaper to show again than to refer to. */
const SHORTEST_REPEAT = 80;

/** What the call printed. A terminal echoes the further lines of a command, each after a `>`. */
export function resultOf({ printed, args }: Action): string {
  const text = printed.passage.text.slice(printed.start, printed.end);
  const typedLines = typeof args.keystrokes === 'string' && args.keystrokes.trim().includes('\n');
  return typedLines && text.startsWith('>')
    ? text.slice(text.lastIndexOf('\n>') + 1).replace(/^.*/, '')
    : text;
}

export function entriesOf(view: RunView, diagnosis: Diagnosis): Entry[] {
  const actions = new Map(actionsOf(view).map((action) => [action.span, action]));
  const listed = view.run.spans.filter((span) => isListed(view, span));
  const entries = foldStreaks(
    listed.map((span) => ({ span, action: actions.get(span), weight: 1, folded: 0 })),
  );
  const suspects = suspectsOf(diagnosis);
  const standing = new Set(
    filesOf(view).flatMap((file) => contentOf(file).lines.map(({ action }) => action)),
  );
  const said = finalMessage(view)?.span;
  const seen = new Map<string, Span>();
  for (const [index, entry] of entries.entries()) {
    const { span, action } = entry;
    const key = [span.agent, span.name, span.input, action ? resultOf(action) : span.output, span.error].join(
      '\n',
    );
    entry.sameAs = key.length > SHORTEST_REPEAT ? seen.get(key) : undefined;
    if (!entry.sameAs) seen.set(key, span);
    if (span.id === taskPlace(view)?.quote.spanId) entry.shownAs = 'the task';
    if (span === said && span.kind === 'llm') entry.shownAs = 'the last reply';
    const own = entry.sameAs ? 0.4 : weightOf(view, entry) + (action && standing.has(action) ? 2 : 0);
    const isLast = entries.length - index <= LAST_STEPS;
    // Of steps that are otherwise alike, a later one says more of the state that was graded.
    entry.weight =
      own +
      (suspects.get(span.id) ?? 0) +
      (isLast ? 2 : 0) +
      (entry.folded > 0 ? 1.5 : 0) +
      (0.5 * index) / entries.length;
  }
  return entries;
}

/** The runner's own work counts only where it failed, or where it is all that there is. */
function isListed(
  { steps }: RunView,
  { kind, role, status, exitCode, input, output, reasoning, error }: Span,
): boolean {
  if (role === 'test') return false;
  if (status === 'error' || exitCode) return !isPhase(role) || error !== null;
  if (kind === 'setup' || role === 'command') return steps.length === 0 && !isPhase(role);
  return kind === 'tool' || (kind !== 'grader' && [input, output, reasoning].some((text) => text?.trim()));
}

/** The calls that spell out what they write, unlike a copy or a redirected output. */
const authoring = perRun(
  (view) =>
    new Set(
      changesOf(view).flatMap(({ kind, action }) => (kind === 'unseen' || kind === 'delete' ? [] : action)),
    ),
);

function weightOf(view: RunView, { span, action }: Entry): number {
  if (span.status === 'pending') return 3;
  if (action) {
    if (authoring(view).has(action) || action.kind === 'change' || action.kind === 'write') return 2;
    if (action.failure || action.kind === 'delegate') return 2.2;
    return action.kind === 'plan' ? 0.3 : action.looksOnly ? 0.8 : 1.3;
  }
  if (span.kind === 'user') return 3;
  if (span.status === 'error' || span.role === 'compaction') return 2;
  // In a conversation, the replies are the work.
  if (span.kind === 'llm') return view.calls.length === 0 || userScript(view).length > 0 ? 2 : 0.8;
  return span.role === 'system-prompt' ? 0.7 : 1;
}

function suspectsOf({ attribution, findings }: Diagnosis): Map<string | null, number> {
  return new Map([
    ...findings.filter(({ recovered }) => !recovered).map(({ spanId }) => [spanId, 1] as const),
    ...(attribution?.candidates ?? []).map(({ spanId }) => [spanId, 1.5] as const),
    ...(attribution?.chain ?? []).map(({ spanId }) => [spanId, 2] as const),
  ]);
}

/** Of calls in a row that wait, or that ask the same, the first and the last stay. The replies between them go. */
function foldStreaks(entries: readonly Entry[]): Entry[] {
  const kept: Entry[] = [];
  let streak: { key: string; calls: number; end: number } | null = null;
  for (const entry of entries) {
    const { span, action } = entry;
    if (action) {
      const polls = isWaiting(action) && !action.failure && action.writes.length === 0;
      const key = `${span.agent}\n${polls ? '' : callKey(action)}`;
      if (streak?.key !== key) streak = { key, calls: 0, end: kept.length + 1 };
      streak.calls += 1;
      if (streak.calls >= LOOP_LENGTH) [kept.length, entry.folded] = [streak.end, streak.calls - 2];
    } else if (span.kind !== 'llm' || span.status === 'error') streak = null;
    kept.push(entry);
  }
  return kept;
}
