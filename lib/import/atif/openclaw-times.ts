// OpenClaw's ATIF keeps each message's own stamp, and the shell's duration in the `extra` of the result's step.
import { group } from 'd3-array';
import type { Span } from '@/lib/trace/span';
import { shareOutTime } from '../coding-session/call-times';
import { asNumber, at, type JsonObject } from '../values';

/** `spans` are those that were made from `steps`. Any other harness's are left as they are. */
export function correctOpenClawTimes(spans: readonly Span[], steps: readonly JsonObject[]): void {
  const extraOf = (index: unknown, key: string): unknown => at(steps, asNumber(index) ?? -1, 'extra', key);
  const callsByReply = group(
    spans.filter(({ kind }) => kind === 'tool'),
    ({ parentId }) => parentId,
  );
  for (const reply of spans) {
    if (reply.kind !== 'llm' || extraOf(reply.source.index, 'openclaw_role') !== 'assistant') continue;
    const calls = (callsByReply.get(reply.id) ?? []).map((span) => ({
      span,
      durationMs: asNumber(extraOf(span.attributes.resultIndex, 'exec_duration_ms')),
    }));
    shareOutTime(reply, calls);
  }
}
