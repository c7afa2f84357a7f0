import { userStop } from '@/lib/facts/conversation/simulated-user';
import { isTalk } from '@/lib/facts/conversation/talk';
import { ranOut } from '@/lib/facts/ending/budget';
import { endingOf, limitLine, userSpokeLast, type Ender } from '@/lib/facts/ending/ending';
import { finalMessage } from '@/lib/facts/ending/final-message';
import type { Turn, TurnKind } from '@/lib/facts/ending/last-turn';
import { failedPhase, harnessExit } from '@/lib/facts/errors/exit';
import { exceptionLines, harnessLogs } from '@/lib/facts/errors/logs';
import type { RunView } from '@/lib/facts/view';
import type { Span } from '@/lib/trace/span';
import { elastic, fixed } from '../elastic';
import { part, type Part } from '../part';
import { spanMark } from '../span-ids';
import { budgetLine } from './budget';
import { placeOf, textOf, WEIGHTS } from './layout';

const ENDERS: Record<Ender, string | null> = {
  model: 'The agent stopped by itself.',
  limit: 'A limit stopped the agent.',
  user: 'It was stopped from outside: by a person, a hook or a signal.',
  format: 'The harness gave up on the format of the replies.',
  'loop-guard': 'The harness’s guard against loops stopped the agent.',
  crash: 'An error stopped it.',
  harness: 'The harness exited before the agent said that it was done.',
  unknown: null,
};

const ODD_TURNS: Partial<Record<TurnKind, string>> = {
  empty: 'is a reply with no words and no call',
  capped: 'was cut at the limit on its length',
  overflowed: 'ran out of context',
  filtered: 'was stopped by a content filter',
  broken: 'is a reply whose stream ended early',
  'text-call': 'holds a call as text, which was not run',
  'lost-call': 'stopped for a call, and holds none',
  'pending-call': 'is a call with no result',
};

const MOST_LOGS = 3;
/** Enough for the exception and the last error of each log. */
const ASSURED_WITH_LOGS = 0.17;

export function endingPart(view: RunView): Part {
  const { kind, name } = view.run.ending;
  const { by, at, last } = endingOf(view);
  const word = limitLine(view) ?? at;
  const exception = exceptionLines(view);
  const said = finalMessage(view);
  // The harness's log tells most where it died, or where there are no steps to read.
  const mayHaveDied = by === 'crash' || by === 'harness' || failedAfterClosing(view);
  const logs = view.lost && (view.steps.length === 0 || mayHaveDied) ? harnessLogs(view) : [];
  const weight = WEIGHTS.ending * (logs.length > 0 || exception.length > 0 ? 2 : 1);
  const ending = part('How it ended', weight, [
    fixed(`Recorded as ${kind}${name ? ` (${name})` : ''}. ${enderText(view) ?? ''}`),
    fixed(last && lastTurnText(last)),
    fixed(
      word &&
        word.quote.text !== name &&
        !textOf(exception).includes(word.quote.text) &&
        `${placeOf(word.quote)} ${word.quote.text}`,
    ),
    ...(exception[0]
      ? [
          elastic(
            `exception, in ${placeOf(exception[0].passage)}:\n`,
            textOf(by === 'limit' ? exception.slice(-1) : exception),
            {
              head: 0.2,
              most: 1500,
              least: 700,
            },
          ),
        ]
      : []),
    ...(ranOut(view) ? [budgetLine(view)] : []),
    ...(said
      ? [
          elastic(`last reply, in ${spanMark(said.span.id)}${whose(view, said.span)}: `, said.passage.text, {
            most: isTalk(view) ? 300 : 700,
            head: 0.6,
          }),
        ]
      : []),
    ...logs.slice(-MOST_LOGS).flatMap((lines) =>
      lines[0]
        ? elastic(`the end of ${placeOf(lines[0].passage)}:\n`, textOf(lines), {
            head: 0,
            least: 400,
            most: view.steps.length === 0 ? 4000 : 800,
          })
        : [],
    ),
  ]);
  return logs.length > 0 ? { ...ending, assured: ASSURED_WITH_LOGS } : ending;
}

/** Null where nothing shows who stopped the agent: there are no steps, or they merely end. */
function enderText(view: RunView): string | null {
  const { by } = endingOf(view);
  if (failedAfterClosing(view))
    return 'The steps end on closing words, but the harness did not exit cleanly.';
  if ((by === 'model' || by === 'user') && userStop(view)) return 'The user ended it.';
  if (by === 'user' && view.run.ending.kind !== 'cancelled' && userSpokeLast(view))
    return 'The last message is the user’s, and has no reply.';
  const merelyEnds = view.run.ending.kind === 'unknown' && (by === 'model' || by === 'harness');
  return view.steps.length === 0 || merelyEnds ? null : ENDERS[by];
}

function failedAfterClosing(view: RunView): boolean {
  return endingOf(view).by === 'model' && (failedPhase(view) === 'agent' || harnessExit(view) !== null);
}

/** Some sources list a subagent's steps as the main agent's own. */
function whose({ calls, position }: RunView, reply: Span): string {
  const open = calls.findLast(
    (call) => call.role === 'delegation' && call.status === 'pending' && position(call) < position(reply),
  );
  return open ? ` (perhaps a subagent’s, as ${spanMark(open.id)} has no result)` : '';
}

function lastTurnText({ kind, span }: Turn): string | null {
  const stop = span.stopReason ? ` (stop reason ${span.stopReason})` : '';
  return ODD_TURNS[kind] ? `The last step, ${spanMark(span.id)}, ${ODD_TURNS[kind]}${stop}.` : null;
}
