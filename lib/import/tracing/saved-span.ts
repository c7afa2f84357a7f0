// One span as an SDK or a span store writes it out, with no OTLP envelope. No spec names its keys, so each field lists
// its spellings: Python's `to_json`, JavaScript's ReadableSpan, Phoenix, ClickHouse's `otel_traces` (TRAIL) and Zipkin.
import { keyValues } from '../otlp/request';
import { asPreciseTime } from '../time';
import { asNumber, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { flattenAttributes, structured } from './attributes';
import { spanIdOf, traceIdOf } from './ids';
import { isErrorCode, isOkCode, type RawSpan } from './raw-span';

const ISO_DURATION = /^P(?:(\d{1,9})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:([\d.]{1,30})S)?)?$/;
const COLUMN_PREFIX = 'attributes.';
const PHOENIX_KIND = /^(?:LLM|TOOL|AGENT|CHAIN|RETRIEVER|RERANKER|EMBEDDING|EVALUATOR|GUARDRAIL|PROMPT)$/;

/** Where a span stands, for one that does not say so itself. */
export interface Place {
  traceId: string | null;
  parentId: string | null;
}

function idsOf(span: JsonObject): { traceId: string | null; id: string | null } {
  const context = asObject(span.context ?? span._spanContext ?? span.spanContext ?? span.span_context);
  return {
    traceId: traceIdOf(
      context.trace_id ?? context.traceId ?? span['context.trace_id'] ?? span.trace_id ?? span.traceId,
    ),
    id: spanIdOf(
      context.span_id ?? context.spanId ?? span['context.span_id'] ?? span.span_id ?? span.spanId ?? span.id,
    ),
  };
}

const startOf = (span: JsonObject): unknown =>
  span.start_time ?? span.startTime ?? span.start_time_unix_nano ?? span.startTimeUnixNano ?? span.timestamp;

export function isSavedSpan(value: unknown, traceId: string | null = null): boolean {
  if (!isObject(value)) return false;
  const ids = idsOf(value);
  const hasAttributes =
    (value.attributes ?? value.span_attributes) !== undefined ||
    isObject(value.localEndpoint) ||
    'context.span_id' in value;
  return hasAttributes && ids.id !== null && (ids.traceId ?? traceId) !== null;
}

export function readSavedSpan(span: JsonObject, place: Place): RawSpan | null {
  const ids = idsOf(span);
  const traceId = ids.traceId ?? place.traceId;
  if (traceId === null || ids.id === null) return null;
  const status = asObject(span.status);
  const parent = asObject(span.parent ?? span.parentSpanContext);
  const startedAt = asPreciseTime(startOf(span));
  const code = span.status_code ?? span.statusCode ?? status.status_code ?? status.code ?? span.status;
  return {
    traceId,
    id: ids.id,
    parentId:
      spanIdOf(
        span.parent_span_id ??
          span.parent_id ??
          span.parentSpanId ??
          span.parentId ??
          parent.span_id ??
          parent.spanId,
      ) ?? place.parentId,
    name: asString(span.name ?? span.span_name) ?? 'span',
    startedAt,
    endedAt:
      asPreciseTime(span.end_time ?? span.endTime ?? span.end_time_unix_nano ?? span.endTimeUnixNano) ??
      endOf(startedAt, span.duration),
    failed: isErrorCode(code) || at(span, 'tags', 'error') !== undefined,
    succeeded: isOkCode(code),
    statusMessage: asString(
      span.status_message ??
        span.statusMessage ??
        status.description ??
        status.message ??
        at(span, 'tags', 'error'),
    ),
    attributes: attributesOf(span),
    events: asObjects(span.events)
      .map((event) => ({
        name: asString(event.name ?? event.Name) ?? 'event',
        attributes: keyValues(event.attributes ?? event.Attributes),
      }))
      .concat(
        asObjects(span.logs).map(({ body }) => ({
          name: 'log',
          attributes: isObject(body) ? body : { body },
        })),
      ),
    resource: resourceOf(span),
    scope: asString(span.scope_name ?? at(span.instrumentationScope ?? span.instrumentationLibrary, 'name')),
  };
}

/** A duration is ISO 8601 text (`PT1M2.5S`), or microseconds. */
function endOf(startedAt: number | null, duration: unknown): number | null {
  const match = ISO_DURATION.exec(asString(duration) ?? '');
  const part = (group: number): number => Number(match?.[group] ?? 0);
  const microseconds = match
    ? (((part(1) * 24 + part(2)) * 60 + part(3)) * 60 + part(4)) * 1e6
    : asNumber(duration);
  return startedAt === null || microseconds === null ? null : asPreciseTime(startedAt * 1e3 + microseconds);
}

function attributesOf(span: JsonObject): JsonObject {
  const columns = Object.entries(span)
    .filter(([key, value]) => key.startsWith(COLUMN_PREFIX) && value !== null)
    .map(([key, value]) => [key.slice(COLUMN_PREFIX.length), value] as const);
  const kind = asString(span.span_kind ?? span.spanKind)?.toUpperCase() ?? '';
  return flattenAttributes({
    ...(PHOENIX_KIND.test(kind) && { 'openinference.span.kind': kind }),
    ...Object.fromEntries(columns),
    ...keyValues(structured(span.attributes ?? span.span_attributes ?? span.tags)),
  });
}

function resourceOf(span: JsonObject): JsonObject {
  const { resource } = span;
  const service = span.service_name ?? at(span, 'localEndpoint', 'serviceName');
  return {
    ...(service !== undefined && { 'service.name': service }),
    ...keyValues(
      at(resource, 'attributes') ?? at(resource, '_attributes') ?? span.resource_attributes ?? resource,
    ),
  };
}
