// Several layers of instrumentation often record one call. Here each call, and its usage, is given to one span.
import { largestUsage } from '../usage';
import { graderNodes } from './graders';
import { mergeReadings } from './raw-span';
import { ancestorsOfAny, nearestAncestors, type TraceNode } from './trace-tree';
import { findTwins, haveSameArguments, toolNameOf } from './twin-calls';

const isModelCall = (node: TraceNode): boolean => node.span.kind === 'llm';

export function countOnce(nodes: readonly TraceNode[]): void {
  foldNestedCalls(nodes);
  for (const kind of ['llm', 'tool'] as const) {
    for (const [second, first] of findTwins(nodes, kind)) absorb(first, second);
  }
  const graders = graderNodes(nodes);
  assignUsage(nodes.filter((node) => !graders.has(node)));
  assignUsage([...graders]);
  for (const { span } of graders) span.kind = 'grader';
}

/** A model span around a model span is a wrapper; a tool span inside one of the same tool and call is its other end. */
function foldNestedCalls(nodes: readonly TraceNode[]): void {
  const owners = nearestAncestors(nodes, ({ span }) => ['llm', 'tool', 'agent'].includes(span.kind));
  const wrapped = new Map<TraceNode, TraceNode[]>();
  // From the inside out, so that a call recorded three times is still a call when its third record is met.
  for (const [node, owner] of [...owners].reverse()) {
    if (isModelCall(node) && isModelCall(owner)) {
      const calls = wrapped.get(owner) ?? [];
      calls.push(node);
      wrapped.set(owner, calls);
    } else if (isSameToolCall(owner, node)) absorb(owner, node);
  }
  for (const wrapper of nodes) {
    const calls = wrapped.get(wrapper);
    if (calls) handDown(wrapper, calls.reverse());
  }
}

function isSameToolCall(outer: TraceNode, inner: TraceNode): boolean {
  if (outer.span.kind !== 'tool' || inner.span.kind !== 'tool') return false;
  if (outer.reading.callId && inner.reading.callId) return outer.reading.callId === inner.reading.callId;
  return (
    toolNameOf(outer) === toolNameOf(inner) &&
    (inner.parent === outer || haveSameArguments(outer, inner) !== false)
  );
}

/** The calls (more than one where there were retries) take what only their wrapper recorded. */
function handDown(wrapper: TraceNode, calls: readonly TraceNode[]): void {
  const { sent, reply, tools, model, usage, stopReason, input } = wrapper.reading;
  const unclaimed = calls.some(({ reading }) => reading.usage) ? null : usage;
  for (const call of calls) {
    const answer = call === calls.at(-1) ? { reply, stopReason, usage: unclaimed } : {};
    call.reading = mergeReadings([call.reading, { sent, tools, model, input }, answer]);
  }
  const own = calls.length === 1 ? calls[0]?.reading.usage : null;
  if (own) own.costUsd ??= usage?.costUsd ?? null;
  wrapper.span.kind = 'other';
  wrapper.reading = {};
}

/** The span that stands for a call takes what only its other record holds. */
function absorb(call: TraceNode, repeat: TraceNode): void {
  const [own, other] = [call.reading.usage, repeat.reading.usage];
  call.reading = mergeReadings([
    call.reading,
    { ...repeat.reading, input: call.reading.sent ? undefined : repeat.reading.input },
  ]);
  call.reading.usage = largestUsage(own ?? null, other ?? null);
  repeat.span.kind = 'other';
  repeat.repeatsCall = true;
  repeat.reading = {};
}

/** An agent's or a chain's figures repeat those of its model calls. They count only where it has none. */
function assignUsage(nodes: readonly TraceNode[]): void {
  const claims = ({ span, reading }: TraceNode): boolean => !!reading.usage && span.kind !== 'memory';
  const repeaters = ancestorsOfAny(nodes, claims);
  let nextCallAt = Infinity;
  for (const node of nodes.toReversed()) {
    if (!claims(node)) continue;
    const { span, raw } = node;
    // By time as well as by descent, because a span between the two may be missing.
    const repeats = repeaters.has(node) || nextCallAt < (raw.endedAt ?? -Infinity);
    if (isModelCall(node)) nextCallAt = raw.startedAt ?? nextCallAt;
    if (isModelCall(node) || !repeats) span.usage = node.reading.usage ?? null;
  }
}
