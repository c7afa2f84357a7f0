// The one shape that every tracing format is read into, before any attribute convention is applied.
import type { ToolDefinition } from '@/lib/trace/run';
import type { SpanKind, SpanStatus, Usage } from '@/lib/trace/span';
import type { JsonObject } from '../values';
import type { ChatMessage } from './chat-message';

export interface RawEvent {
  name: string;
  attributes: JsonObject;
}

export interface RawSpan {
  traceId: string;
  /** The trace that it was recorded in, where it has been moved to the one that it belongs to. */
  formerTraceId?: string;
  id: string;
  parentId: string | null;
  /** Whether the parent is known to be in another process, which may send its spans elsewhere. */
  remoteParent?: boolean;
  name: string;
  /** Milliseconds since the epoch, with their fraction. */
  startedAt: number | null;
  endedAt: number | null;
  failed: boolean;
  /** Whether its status is OK. Most instrumentations leave the status of a span that did not throw unset. */
  succeeded?: boolean;
  statusMessage: string | null;
  /** Flat, with dotted keys, as OpenTelemetry has them. */
  attributes: JsonObject;
  events: RawEvent[];
  resource: JsonObject;
  /** The name of the instrumentation that recorded it. */
  scope?: string | null;
  /** 0-based position among the spans of the trace in its file. Spans that were sent live have none. */
  index?: number;
  /** The name of the file that holds the span. A trace may be spread over several. */
  file?: string;
  /** What the format has fields of its own for. It outranks what the attributes say. */
  stated?: Reading;
}

/** What a convention reads of a span beside its attributes. */
export type Recorded = Pick<RawSpan, 'name' | 'events'>;

/** What a convention, or a format, says that a span is. What it does not say is left out, or null. */
export interface Reading {
  kind?: SpanKind | null;
  toolName?: string | null;
  callId?: string | null;
  agentName?: string | null;
  /** The agent whose work it is, whichever agent's span stands around it. */
  worker?: string | null;
  status?: SpanStatus;
  model?: string | null;
  /** What went in and came out, in whatever shape the producer gave it. */
  input?: unknown;
  output?: unknown;
  /** The conversation that a model was sent, and its reply. */
  sent?: ChatMessage[];
  reply?: ChatMessage[];
  tools?: ToolDefinition[];
  usage?: Usage | null;
  stopReason?: string | null;
}

/** For each field, the first reading that says something. */
export function mergeReadings(readings: readonly (Reading | undefined)[]): Reading {
  const merged: Record<string, unknown> = {};
  for (const reading of readings) {
    for (const field in reading) {
      const value = reading[field as keyof Reading];
      if (value === null || value === undefined) continue;
      if (!Array.isArray(value) || value.length > 0) merged[field] ??= value;
    }
  }
  return merged;
}

/** Whether the span is the outermost of what its process did, and so the last to end. */
export function isRoot(span: RawSpan): boolean {
  return span.parentId === null || span.remoteParent === true;
}

/** Whether a status code, as a number or by any of its names, is OpenTelemetry's OK. */
export function isOkCode(code: unknown): boolean {
  return code === 1 || code === '1' || (typeof code === 'string' && code.toUpperCase().endsWith('OK'));
}

/** Whether a status code, as a number or by any of its names, is OpenTelemetry's ERROR. */
export function isErrorCode(code: unknown): boolean {
  return code === 2 || code === '2' || (typeof code === 'string' && code.toUpperCase().endsWith('ERROR'));
}
