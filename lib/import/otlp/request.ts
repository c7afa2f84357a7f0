// The spans of one ExportTraceServiceRequest, in protobuf's JSON mapping. Takes what producers write beyond the spec:
// base64 ids, enum names, snake-case keys, and Tempo's `batches` and `instrumentationLibrarySpans`.
import { asPreciseTime } from '../time';
import { spanIdOf, traceIdOf } from '../tracing/ids';
import { isErrorCode, isOkCode, type RawSpan } from '../tracing/raw-span';
import { asArray, asNumber, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';

/** Protobuf's own default limit of nesting. A value below it is kept in its OTLP form. */
const MAX_VALUE_DEPTH = 100;

/** SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK. */
const REMOTE_PARENT_FLAG = 0x200;

/** The largest fixed64. */
const MAX_NANOSECONDS = 2 ** 64;

/**
 * Undefined where the value is no request. Tempo's and Jaeger's query APIs wrap one in `trace` and `result`, and
 * Java's logging exporter writes each of its groups alone.
 */
export function resourceSpansOf(value: unknown): unknown[] | undefined {
  const request = asObject(at(value, 'trace') ?? at(value, 'result') ?? value);
  if (Array.isArray(request.scopeSpans)) return [request];
  const list = request.resourceSpans ?? request.resource_spans ?? request.batches;
  return Array.isArray(list) ? asArray(list) : undefined;
}

export function scopeSpansOf(group: JsonObject): JsonObject[] {
  return asObjects(group.scopeSpans ?? group.scope_spans ?? group.instrumentationLibrarySpans);
}

/** Null stands for a span that lacks an id. */
export function* requestSpans(request: unknown): Generator<RawSpan | null> {
  for (const group of asObjects(resourceSpansOf(request))) {
    const resource = keyValues(at(group, 'resource', 'attributes'));
    for (const scope of scopeSpansOf(group)) {
      const name = asString(at(scope.scope ?? scope.instrumentationLibrary, 'name'));
      for (const span of asArray(scope.spans)) yield readSpan(asObject(span), resource, name);
    }
  }
}

function readSpan(span: JsonObject, resource: JsonObject, scope: string | null): RawSpan | null {
  const traceId = traceIdOf(span.traceId ?? span.trace_id);
  const id = spanIdOf(span.spanId ?? span.span_id);
  if (traceId === null || id === null) return null;
  return {
    traceId,
    id,
    parentId: spanIdOf(span.parentSpanId ?? span.parent_span_id),
    remoteParent: ((asNumber(span.flags) ?? 0) & REMOTE_PARENT_FLAG) !== 0,
    name: asString(span.name) ?? 'span',
    startedAt: timeOf(span.startTimeUnixNano ?? span.start_time_unix_nano),
    endedAt: timeOf(span.endTimeUnixNano ?? span.end_time_unix_nano),
    failed: isErrorCode(at(span, 'status', 'code')),
    succeeded: isOkCode(at(span, 'status', 'code')),
    statusMessage: asString(at(span, 'status', 'message')),
    attributes: keyValues(span.attributes),
    events: asObjects(span.events).map((event) => ({
      name: asString(event.name) ?? 'event',
      attributes: keyValues(event.attributes),
    })),
    resource,
    scope,
  };
}

export function timeOf(value: unknown): number | null {
  const nanoseconds = asNumber(value);
  if (nanoseconds === null) return asPreciseTime(value);
  return nanoseconds > 0 && nanoseconds <= MAX_NANOSECONDS ? Math.round(nanoseconds / 1e3) / 1e3 : null;
}

/** A list of `{key, value}` as an object. One that already is an object stays so. */
export function keyValues(list: unknown, depth = 0): JsonObject {
  if (isObject(list)) return list;
  return Object.fromEntries(
    asObjects(list).map(({ key, value }) => [asString(key) ?? '', anyValue(value, depth)]),
  );
}

function anyValue(value: unknown, depth: number): unknown {
  if (!isObject(value) || depth > MAX_VALUE_DEPTH) return value;
  const plain =
    value.stringValue ??
    value.string_value ??
    value.boolValue ??
    value.bool_value ??
    value.bytesValue ??
    value.bytes_value;
  if (plain !== undefined) return plain;
  const number = value.intValue ?? value.int_value ?? value.doubleValue ?? value.double_value;
  if (number !== undefined) return typeof number === 'string' ? exactNumber(number) : number;
  const array = value.arrayValue ?? value.array_value;
  if (array) return asArray(at(array, 'values')).map((item) => anyValue(item, depth + 1));
  const map = value.kvlistValue ?? value.kvlist_value;
  return map ? keyValues(at(map, 'values'), depth + 1) : null;
}

function exactNumber(text: string): unknown {
  if (!/^-?\d{1,20}$/.test(text)) return asNumber(text) ?? text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}
