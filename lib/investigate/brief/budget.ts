// Where the budget of a run went that a limit stopped.
import { sum } from 'd3-array';
import { budgetOf, sinkOf, writingOf, type Sink } from '@/lib/facts/ending/budget';
import { gapsOf } from '@/lib/facts/ending/gaps';
import type { RunView } from '@/lib/facts/view';
import { durationOf } from '@/lib/trace/span';
import { formatCompact, formatDuration, plural } from '@/lib/words/figures';
import { elastic, type Elastic } from '../elastic';
import { spanMark } from '../span-ids';

const SINKS: Record<Sink['kind'], string> = {
  repeats: 'asked the same',
  failures: 'failed',
  probing: 'went to one program, with nothing written',
  reading: 'only looked, with nothing written',
};

/** A gap of this share of the agent's time is a stall. */
const STALL = 0.1;
const MOST_STALLS = 3;
const MOST_CLOCK_TIMES = 5;
const CLOCK_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)/;

export function budgetLine(view: RunView): Elastic {
  const [budget, writing, sink] = [budgetOf(view), writingOf(view), sinkOf(view)];
  const inCalls = sum(view.calls, (call) => (call.role === 'delegation' ? 0 : durationOf(call)));
  const beforeReplies = sum(gapsOf(view), ({ ms, before }) => (before?.kind === 'llm' ? ms : 0));
  const facts = [
    budget ? `the agent ran for ${formatDuration(budget.totalMs)}` : untimed(view),
    budget && stalls(view, budget.totalMs),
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
  return elastic('budget: ', facts.join('; '), { least: 500 });
}

function stalls(view: RunView, totalMs: number): string | null {
  const longest = gapsOf(view)
    .filter(({ ms }) => ms >= totalMs * STALL)
    .sort((a, b) => b.ms - a.ms)
    .flatMap(({ ms, before }) => (before ? `${formatDuration(ms)} before ${spanMark(before.id)}` : []))
    .slice(0, MOST_STALLS);
  return longest.length > 0 ? `the longest gaps between steps are ${longest.join(', ')}` : null;
}

/** Where the steps have no times, only a clock that a tool printed can show a stall. */
function untimed({ run, phases, steps, calls }: RunView): string | null {
  const { startedAt: from, endedAt: to } = phases.agent ?? run;
  if (from === null || to === null || to <= from) return null;
  const total = `the agent ran for ${formatDuration(to - from)}`;
  if (steps.length === 0 || steps.some(({ startedAt }) => startedAt !== null)) return total;
  const times = calls
    .flatMap(({ id, output }) => {
      const at = Date.parse(CLOCK_TIME.exec(output ?? '')?.[0] ?? '');
      return at >= from && at <= to ? `${spanMark(id)} ${formatDuration(at - from)}` : [];
    })
    .slice(-MOST_CLOCK_TIMES);
  const clocks = times.length > 0 ? `; clock times in results, from its start: ${times.join(', ')}` : '';
  return `${total}; its steps have no times, so any of them may have stalled${clocks}`;
}
