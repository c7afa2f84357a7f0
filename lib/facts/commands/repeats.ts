import { greatest, groups } from 'd3-array';
import type { Span } from '@/lib/trace/span';
import { perRun, type RunView } from '../view';
import { changesOf } from '../files/history';
import { actionsByAgent, callKey, type Action } from './actions';
import { onlyLooks } from './effects';

/** Twice is a retry or a second look. Agent frameworks' own loop guards start at three or four. */
export const LOOP_LENGTH = 3;

/** Waiting for something else to finish is meant to repeat. */
const WAITING = /\b(?:sleep|poll|wait|watch|status|tail|logs?|ps|pgrep)\b|"keystrokes": ?""/i;

/** Programs by which an agent lets time pass, or looks whether a job is done. */
const POLLS = new Set(['sleep', 'wait', 'tail', 'ps', 'pgrep', 'jobs']);

/** Whether the call only waits or polls: it types nothing, or it sleeps and looks. */
export function isWaiting({ command, shell, args }: Action): boolean {
  if (command?.text.trim() === '' || args.chars === '') return true;
  const [first] = shell;
  return POLLS.has(first?.program ?? '') && shell.every((step) => POLLS.has(step.program) || onlyLooks(step));
}

/** Calls by one agent that asked the same and got the same, with nothing new done in between. */
export const repeatedCalls = perRun((view): Action[][] => actionsByAgent(view).flatMap(findRepeats));

function findRepeats(actions: readonly Action[]): Action[][] {
  const loops: Action[][] = [];
  const tried = new Set<string>();
  let open = new Map<string, Action[]>();
  for (const action of actions) {
    const { span } = action;
    if (action.kind === 'plan' || !span.input || (span.output ?? span.error) === null) continue;
    const key = callKey(action);
    if (!tried.has(key) && !action.looksOnly && !action.failure && open.size > 0) open = new Map();
    tried.add(key);
    const earlier = open.get(key);
    const same = earlier?.[0]?.span.output === span.output && earlier[0].span.error === span.error;
    const streak = same ? earlier : [];
    open.set(key, streak);
    streak.push(action);
    if (streak.length === LOOP_LENGTH && !WAITING.test(key.slice(0, 300))) loops.push(streak);
  }
  return loops;
}

/** Shorter messages, such as "Let me try again.", recur in healthy runs. */
const SHORTEST_MESSAGE = 60;

/** Messages that one agent sent word for word at least `LOOP_LENGTH` times. */
export const repeatedMessages = perRun((view): Span[][] => {
  const sent = new Map<string, Span[]>();
  for (const span of view.steps) {
    const text = span.kind === 'llm' ? span.output : span.role === 'delegation' ? span.input : null;
    if (!text || text.length < SHORTEST_MESSAGE || span.status === 'error') continue;
    const key = `${span.agent}\n${text}`;
    const copies = sent.get(key) ?? [];
    sent.set(key, copies);
    copies.push(span);
  }
  return [...sent.values()].filter((copies) => copies.length >= LOOP_LENGTH);
});

/** Lines that many different failures share. */
const GENERIC =
  /^\W*(?:Command (?:exited|failed|timed)|exit code|AssertionError\W*$|Traceback|\[error\])|cancel+ed|cannot proceed/i;
const SHORTEST_ERROR = 25;
const FEWEST_ATTEMPTS = 4;

/** Different calls by one agent that ran into the very same error. */
export const recurringErrors = perRun((view): Action[][] =>
  actionsByAgent(view).flatMap((actions) =>
    groups(
      actions.filter(({ failure }) => failure),
      ({ failure }) => failure?.quote.text ?? '',
    ).flatMap(([error, attempts]) => {
      const isTelling = error.length >= SHORTEST_ERROR && !GENERIC.test(error);
      return isTelling && new Set(attempts.map(callKey)).size >= FEWEST_ATTEMPTS ? [attempts] : [];
    }),
  ),
);

/** A loop that reaches this near to the last call was never left. */
const LAST_CALLS = 3;

/** Whether the run was still at these calls when it ended. */
export function lastedToTheEnd(view: RunView, loop: readonly Action[]): boolean {
  return view.calls.length - (loop.at(-1)?.index ?? 0) <= LAST_CALLS;
}

/** The file that the agent wrote anew most often. Edits are left out, as many small ones are how work gets done. */
export function mostRewritten(view: RunView): { path: string; actions: Action[] } | null {
  const wholes = changesOf(view).filter(({ kind }) => kind === 'whole');
  const top = greatest(
    groups(wholes, ({ path }) => path),
    ([, changes]) => changes.length,
  );
  return top ? { path: top[0], actions: top[1].map(({ action }) => action) } : null;
}
