// pi and OpenClaw stamp a message of the model when its call starts, and a result when its tool ends. Where only these
// stamps are saved, the time between them is the model's and the tool's together.
import type { Span } from '@/lib/trace/span';

export interface TimedCall {
  span: Span;
  /** As the tool itself measured it. */
  durationMs: number | null;
}

/** The one tool that measures itself. What `process` reports is the age of the command that it looked at. */
const SHELL_TOOL = 'exec';
/** These work on a local file, so next to none of the time before their result is theirs. */
const FILE_TOOLS = new Set(['read', 'write', 'edit', 'apply_patch']);

/** Gives the reply its end and its calls their starts, as far as the tools' own durations tell them. */
export function shareOutTime(reply: Span, calls: readonly TimedCall[]): void {
  let end: number | null = calls.length === 0 ? null : Infinity;
  for (const { span, durationMs } of calls) {
    const { name, endedAt } = span;
    const isMeasured = name === SHELL_TOOL && endedAt !== null && durationMs !== null && durationMs >= 0;
    span.startedAt = isMeasured ? Math.max(endedAt - durationMs, reply.startedAt ?? 0) : null;
    const start = FILE_TOOLS.has(name) ? endedAt : span.startedAt;
    end = end === null || start === null ? null : Math.min(end, start);
  }
  reply.endedAt = end !== null && end >= (reply.startedAt ?? 0) ? end : null;
}
