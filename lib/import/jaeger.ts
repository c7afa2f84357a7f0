// Jaeger's JSON: `{data: [trace]}`, or bare traces. Tags are read as attributes, logs as events, and a process as the
// resource. Times are microseconds. Ignores every reference but the parent, and Jaeger's own warnings.
// No formal spec; see https://github.com/jaegertracing/jaeger-ui, packages/jaeger-ui/src/types/trace.ts
// To get a file: "Download JSON" on a trace or a search in the Jaeger UI, or `GET /api/traces/ID`.
import { spanIdOf, traceIdOf } from './tracing/ids';
import { tracingImporter } from './tracing/importer';
import { isErrorCode, isOkCode, type RawEvent, type RawSpan } from './tracing/raw-span';
import { asPreciseTime } from './time';
import { asNumber, asObject, asObjects, asString, at, type JsonObject } from './values';

export const jaeger = tracingImporter({
  format: 'jaeger',
  title: 'Jaeger JSON',
  detect: (file) =>
    file
      .peek()
      .flatMap(tracesOf)
      .some(
        ({ spans }) => at(spans, 0, 'spanID') !== undefined && at(spans, 0, 'operationName') !== undefined,
      ),
  *spans(file) {
    for (const { value } of file.records()) {
      for (const trace of tracesOf(value)) {
        const resources = new Map(
          Object.entries(asObject(trace.processes)).map(([id, process]) => [id, resourceOf(process)]),
        );
        for (const span of asObjects(trace.spans)) {
          yield readSpan(
            span,
            trace,
            resources.get(asString(span.processID) ?? '') ?? resourceOf(span.process),
          );
        }
      }
    }
  },
});

function tracesOf(record: unknown): JsonObject[] {
  return asObjects(at(record, 'data') ?? [record]);
}

function tagsOf(tags: unknown): JsonObject {
  return Object.fromEntries(asObjects(tags).map(({ key, value }) => [asString(key) ?? '', value]));
}

function resourceOf(process: unknown): JsonObject {
  return { 'service.name': at(process, 'serviceName'), ...tagsOf(at(process, 'tags')) };
}

function readSpan(span: JsonObject, trace: JsonObject, resource: JsonObject): RawSpan | null {
  const traceId = traceIdOf(span.traceID ?? trace.traceID);
  const id = spanIdOf(span.spanID);
  if (traceId === null || id === null) return null;
  const {
    error,
    'otel.status_code': code,
    'otel.status_description': message,
    ...attributes
  } = tagsOf(span.tags);
  const references = asObjects(span.references).filter(
    (reference) => (traceIdOf(reference.traceID) ?? traceId) === traceId,
  );
  const parent = references.find(({ refType }) => refType === 'CHILD_OF') ?? references[0];
  const startedAt = asPreciseTime(span.startTime);
  const duration = asNumber(span.duration);
  return {
    traceId,
    id,
    parentId: spanIdOf(parent?.spanID ?? span.parentSpanID),
    name: asString(span.operationName) ?? 'span',
    startedAt,
    endedAt: startedAt === null || duration === null ? null : asPreciseTime(startedAt * 1e3 + duration),
    failed: error === true || error === 'true' || isErrorCode(code),
    succeeded: isOkCode(code),
    statusMessage: asString(message),
    attributes,
    events: asObjects(span.logs).map(readLog),
    resource,
    scope: asString(attributes['otel.scope.name'] ?? attributes['otel.library.name']),
  };
}

function readLog(log: JsonObject): RawEvent {
  const { event, ...attributes } = tagsOf(log.fields);
  return { name: asString(event) ?? 'log', attributes };
}
