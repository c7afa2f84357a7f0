// LangChain's instrumentation does not make its spans current. Where no span stands around the agent, the client's
// instrumentation therefore starts a trace of its own for each model call, and each would be one more run.
import type { RawSpan } from './raw-span';
import { byStart, createNode } from './trace-tree';
import { findTwins } from './twin-calls';

/** The spans of a file, with each trace that is only a second record of a call moved below the first record. */
export function joinStrayCalls(entries: Iterable<RawSpan | null>): (RawSpan | null)[] {
  const all = [...entries];
  const spans = all.filter((span) => span !== null);
  const sizes = new Map<string, number>();
  for (const { traceId } of spans) sizes.set(traceId, (sizes.get(traceId) ?? 0) + 1);
  const isAlone = ({ traceId, parentId }: RawSpan): boolean => parentId === null && sizes.get(traceId) === 1;
  const lone = spans.filter(isAlone).length;
  if (lone === 0 || lone === spans.length) return all;

  const firsts = new Map<RawSpan | null, RawSpan>();
  const nodes = spans.toSorted(byStart).map((span) => createNode(span, ''));
  for (const [second, first] of findTwins(nodes, 'llm')) {
    // Runs of one task ask alike and run at once, so across traces only the provider's own count is proof enough.
    const isCounted = first.reading.usage?.output && second.reading.usage?.output;
    if (isCounted && isAlone(second.raw) && !isAlone(first.raw)) firsts.set(second.raw, first.raw);
  }
  return all.map((span) => {
    const first = firsts.get(span);
    return span && first
      ? { ...span, traceId: first.traceId, parentId: first.id, formerTraceId: span.traceId }
      : span;
  });
}
