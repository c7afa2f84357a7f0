import { userStop } from '@/lib/facts/conversation/simulated-user';
import { budgetOf, ranOut, sinkOf, writingOf } from '@/lib/facts/ending/budget';
import { endingOf, limitLine, type Ender } from '@/lib/facts/ending/ending';
import { finalMessage } from '@/lib/facts/ending/final-message';
import { exceptionLines, harnessLogs } from '@/lib/facts/errors/logs';
import type { RunView } from '@/lib/facts/view';
import { formatCompact, formatDuration, plural } from '@/lib/words/figures';
import { elastic, fixed, type Elastic } from '../elastic';
import { part, placeOf, textOf, WEIGHTS, type Part } from './part';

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

const MOST_LOGS = 3;

export function endingPart(view: RunView): Part {
  const { kind, name } = view.run.ending;
  const { by, at } = endingOf(view);
  const word = limitLine(view) ?? at;
  const exception = exceptionLines(view);
  const said = finalMessage(view);
  // The harness's log tells most where it died, or where there are no steps to read.
  const logs =
    view.lost && (view.steps.length === 0 || by === 'crash' || by === 'harness') ? harnessLogs(view) : [];
  const weight = WEIGHTS.ending * (logs.length > 0 ? 2 : 1);
  return part('How it ended', weight, [
    fixed(
      `Recorded as ${kind}${name ? ` (${name})` : ''}. ${ENDERS[by === 'model' && userStop(view) ? 'user' : by] ?? ''}`,
    ),
    fixed(
      word &&
        word.quote.text !== name &&
        !textOf(exception).includes(word.quote.text) &&
        `${placeOf(word.quote)} ${word.quote.text}`,
    ),
    ...(exception[0]
      ? [
          elastic(`exception, in ${placeOf(exception[0].passage)}:\n`, textOf(exception), {
            head: 0.2,
            most: by === 'limit' ? 300 : 1500,
            least: 200,
          }),
        ]
      : []),
    ...(ranOut(view) ? budgetLines(view) : []),
    ...(said
      ? [elastic(`last reply, in [${said.span.id}]: `, said.passage.text, { most: 1200, head: 0.6 })]
      : []),
    ...logs
      .slice(-MOST_LOGS)
      .flatMap((lines) =>
        lines[0]
          ? elastic(`the end of ${placeOf(lines[0].passage)}:\n`, textOf(lines), {
              head: 0,
              most: view.steps.length === 0 ? 4000 : 800,
            })
          : [],
      ),
  ]);
}

function budgetLines(view: RunView): Elastic[] {
  const [budget, writing, sink] = [budgetOf(view), writingOf(view), sinkOf(view)];
  const facts = [
    budget && `the agent had ${formatDuration(budget.totalMs)}`,
    writing?.ms && `replies took ${formatDuration(writing.ms)} for ${formatCompact(writing.tokens)} tokens`,
    budget?.longestCall &&
      `the longest call [${budget.longestCall.span.id}] took ${formatDuration(budget.longestCall.ms)}`,
    budget?.providerWaitMs && `failed model calls cost ${formatDuration(budget.providerWaitMs)}`,
    budget &&
      budget.silenceMs >= 1000 &&
      `nothing is recorded in the last ${formatDuration(budget.silenceMs)}`,
    sink && `${plural(sink.actions.length, 'call')} went to ${sink.kind}`,
  ].filter(Boolean);
  return [elastic('budget: ', facts.join('; '), { least: 400 })];
}
