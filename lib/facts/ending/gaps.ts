import type { Span } from '@/lib/trace/span';
import { perRun } from '../view';

/** A time in which no step is recorded to run. Where a source stamps steps with one moment, that is their own time. */
export interface Gap {
  ms: number;
  /** Null at the agent's start. */
  after: Span | null;
  /** Null at its end. */
  before: Span | null;
}

/** In order of time. A hang before the first step or after the last is one too. */
export const gapsOf = perRun(({ run, phases, steps }): Gap[] => {
  const { startedAt: from, endedAt: to } = phases.agent ?? run;
  const timed = steps
    .flatMap((span) => (span.startedAt === null ? [] : { span, start: span.startedAt }))
    .sort((a, b) => a.start - b.start);
  if (!timed[0]) return [];
  const gaps: Gap[] = [];
  let reached = from ?? timed[0].start;
  let after: Span | null = null;
  for (const { span, start } of timed) {
    if (start > reached) gaps.push({ ms: start - reached, after, before: span });
    const end = span.endedAt ?? start;
    if (end >= reached) [reached, after] = [end, span];
  }
  return to !== null && to > reached ? [...gaps, { ms: to - reached, after, before: null }] : gaps;
});
