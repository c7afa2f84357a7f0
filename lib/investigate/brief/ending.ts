import { sum } from 'd3-array';
import { userStop } from '@/lib/facts/conversation/simulated-user';
import { isTalk } from '@/lib/facts/conversation/talk';
import { budgetOf, ranOut, sinkOf, writingOf, type Sink } from '@/lib/facts/ending/budget';
import { endingOf, limitLine, type Ender } from '@/lib/facts/ending/ending';
import { finalMessage } from '@/lib/facts/ending/final-message';
import { gapsOf } from '@/lib/facts/ending/gaps';
import type { Turn, TurnKind } from '@/lib/facts/ending/last-turn';
import { exceptionLines, harnessLogs } from '@/lib/facts/errors/logs';
import type { RunView } from '@/lib/facts/view';
import { durationOf } from '@/lib/trace/span';
import { formatCompact, formatDuration, plural } from '@/lib/words/figures';
import { elastic, fixed, type Elastic } from '../elastic';
import { part, type Part } from '../part';
import { spanMark } from '../span-ids';
import { placeOf, textOf, WEIGHTS } from './layout';

const ENDERS: Record<Ender, string | null> = {
  model: 'The agent stopped by itself.',
  limit: 'A limit stopped the agent.',
  user: 'The user ended it.',
  format: 'The harness gave up on the format of the replies.',
  'loop-guard': 'The harness’s guard against loops stopped the agent.',
  crash: 'An error stopped it.',
  harness: 'The harness stopped the agent.',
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

const SINKS: Record<Sink['kind'], string> = {
  repeats: 'asked the same',
  failures: 'failed',
  probing: 'went to one program, with nothing written',
  reading: 'only looked, with nothing written',
};

const MOST_LOGS = 3;

export function endingPart(view: RunView): Part {
  const { kind, name } = view.run.ending;
  const { by, at, last } = endingOf(view);
  const word = limitLine(view) ?? at;
  const exception = exceptionLines(view);
  const said = finalMessage(view);
  // The harness's log tells most where it died, or where there are no steps to read.
  const logs =
    view.lost && (view.steps.length === 0 || by === 'crash' || by === 'harness') ? harnessLogs(view) : [];
  const weight = WEIGHTS.ending * (logs.length > 0 || exception.length > 0 ? 2 : 1);
  return part('How it ended', weight, [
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
    ...(ranOut(view) ? budgetLines(view) : []),
    ...(said
      ? [
          elastic(`last reply, in ${spanMark(said.span.id)}: `, said.passage.text, {
            most: isTalk(view) ? 300 : 700,
            head: 0.6,
          }),
        ]
      : []),
    ...logs.slice(-MOST_LOGS).flatMap((lines) =>
      lines[0]
        ? elastic(`the end of ${placeOf(lines[0].passage)}:\n`, textOf(lines), {
            head: 0,
            most: view.steps.length === 0 ? 4000 : 800,
          })
        : [],
    ),
  ]);
}

/** Null where nothing shows who stopped the agent: there are no steps, or they merely end. */
function enderText(view: RunView): string | null {
  const { by } = endingOf(view);
  if (by === 'model' && userStop(view)) return ENDERS.user;
  const merelyEnds = view.run.ending.kind === 'unknown' && (by === 'model' || by === 'harness');
  return view.steps.length === 0 || merelyEnds ? null : ENDERS[by];
}

function lastTurnText({ kind, span }: Turn): string | null {
  const stop = span.stopReason ? ` (stop reason ${span.stopReason})` : '';
  return ODD_TURNS[kind] ? `The last step, ${spanMark(span.id)}, ${ODD_TURNS[kind]}${stop}.` : null;
}

function budgetLines(view: RunView): Elastic[] {
  const [budget, writing, sink] = [budgetOf(view), writingOf(view), sinkOf(view)];
  const inCalls = sum(view.calls, (call) => (call.role === 'delegation' ? 0 : durationOf(call)));
  const beforeReplies = sum(gapsOf(view), ({ ms, before }) => (before?.kind === 'llm' ? ms : 0));
  const facts = [
    budget && `the agent ran for ${formatDuration(budget.totalMs)}`,
    writing?.ms && `replies took ${formatDuration(writing.ms)} for ${formatCompact(writing.tokens)} tokens`,
    beforeReplies >= 1000 && `${formatDuration(beforeReplies)} passed in gaps before replies`,
    inCalls >= 1000 && `calls took ${formatDuration(inCalls)}`,
    budget?.longestCall &&
      `the longest call ${spanMark(budget.longestCall.span.id)} took ${formatDuration(budget.longestCall.ms)}`,
    budget?.providerWaitMs && `failed model calls cost ${formatDuration(budget.providerWaitMs)}`,
    budget &&
      budget.silenceMs >= 1000 &&
      `nothing is recorded in the last ${formatDuration(budget.silenceMs)}`,
    sink && `${plural(sink.actions.length, 'call')} ${SINKS[sink.kind]}`,
  ].filter(Boolean);
  return [elastic('budget: ', facts.join('; '), { least: 400 })];
}
