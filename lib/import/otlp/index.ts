// OpenTelemetry traces in OTLP, as JSON (one request, an array of them, or one a line) or as protobuf (one request, or
// several, each after its length in 4 bytes). A trace may be spread over the requests, and over the files of a folder.
// Ignores span links, trace state, metrics, and logs other than GenAI's and Claude Code's events in JSON.
// Spec: https://opentelemetry.io/docs/specs/otlp/
// To get a file: the Collector's `file` exporter, or Tempo's `GET /api/traces/ID`.
import type { FileImporter, SourceFile, SourceFolder } from '../importer';
import { tracingImporter } from '../tracing/importer';
import type { RawSpan } from '../tracing/raw-span';
import { joinStrayCalls } from '../tracing/stray-calls';
import { asObjects, at, type JsonObject } from '../values';
import { eventSpan, untracedSessions } from './claude-code-events';
import { filesOpeningWith, LoggedEvents, loggedIn, logRecords } from './logs';
import { decodeOtlp } from './protobuf';
import { requestSpans, resourceSpansOf, scopeSpansOf } from './request';

/** Field 1, length-delimited: `resource_spans`. */
const FIRST_TAG = 0x0a;
const LENGTH_BYTES = 4;

/** A larger file of JSON lines is not read whole only to learn that it is no protobuf. */
const LARGE_BYTES = 32 * 2 ** 20;

export const otlpJson = tracingImporter({
  format: 'otlp',
  title: 'OTLP/JSON',
  splitsTraces: true,
  detect(file) {
    if (file.peek().some(holdsSpans)) return true;
    // Metrics and logs are sent from the start, and a span only once it ends.
    if (!file.peek().some(holdsOtherSignals)) return false;
    for (const { value } of file.records()) if (holdsSpans(value)) return true;
    return false;
  },
  spans: (file, folder) => joinStrayCalls(jsonSpans(file, folder)),
});

function jsonSpans(file: SourceFile, folder: SourceFolder): (RawSpan | null)[] {
  const beside = loggedIn(folder);
  const own = new LoggedEvents();
  const spans: (RawSpan | null)[] = [];
  const events: RawSpan[] = [];
  for (const { value } of file.records()) {
    for (const span of requestSpans(value)) spans.push(span);
    for (const record of logRecords(value)) {
      if (!beside.files.has(file)) own.add(record);
      const event = eventSpan(record);
      if (event) events.push(event);
    }
  }
  return spans
    .map((span) => span && beside.events.addedTo(own.addedTo(span)))
    .concat(untracedSessions(events, spans, file, folder));
}

/** A file of logs or metrics with no spans. It is a run only where it holds Claude Code's events. */
export const otlpWithoutSpans: FileImporter = {
  format: otlpJson.format,
  title: otlpJson.title,
  detect: (file) => file.peek().some(holdsOtherSignals),
  read(file, context) {
    if (jsonSpans(file, context.folder).length > 0) return otlpJson.read(file, context);
    const hasLogs = file.peek().some((record) => at(record, 'resourceLogs'));
    const holds = `It holds OpenTelemetry ${hasLogs ? 'logs' : 'metrics'} and no spans`;
    if (filesOpeningWith('resourceSpans', context.folder).length === 0) {
      const forClaudeCode = /claude[_-]code/.test(file.head())
        ? ' For Claude Code, set CLAUDE_CODE_ENHANCED_TELEMETRY_BETA=1 and OTEL_TRACES_EXPORTER=otlp.'
        : '';
      throw new Error(`${holds}, so it tells of no run. Export the traces as well.${forClaudeCode}`);
    }
    const use = hasLogs
      ? 'Only GenAI messages and evaluations were read, for the spans beside it'
      : 'It was not read';
    context.notify({ path: file.path, message: `${holds}. ${use}.` });
    return [];
  },
};

function holdsOtherSignals(record: unknown): boolean {
  return Array.isArray(at(record, 'resourceMetrics') ?? at(record, 'resourceLogs'));
}

function holdsSpans(record: unknown): boolean {
  return asObjects(resourceSpansOf(record)).some((group) => scopeSpansOf(group).length > 0);
}

export const otlpProtobuf = tracingImporter({
  format: 'otlp',
  title: 'OTLP protobuf',
  splitsTraces: true,
  detect(file) {
    const opening = file.bytes(LENGTH_BYTES + 1);
    if (opening[0] !== FIRST_TAG && opening[LENGTH_BYTES] !== FIRST_TAG) return false;
    if (file.size > LARGE_BYTES && file.peek().length > 0) return false;
    const [first] = binaryRequests(file);
    const [span] = requestSpans(first);
    return /^[\da-f]{32}$/.test(span?.traceId ?? '');
  },
  spans: (file) => joinStrayCalls(binarySpans(file)),
});

function* binarySpans(file: SourceFile): Generator<RawSpan | null> {
  for (const request of binaryRequests(file)) yield* requestSpans(request);
}

function* binaryRequests(file: SourceFile): Generator<JsonObject> {
  const bytes = file.bytes();
  if (bytes[0] === FIRST_TAG) yield decodeOtlp('Request', bytes);
  else if (bytes[LENGTH_BYTES] === FIRST_TAG) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    for (let start = LENGTH_BYTES; start <= bytes.length;) {
      const end = start + view.getUint32(start - LENGTH_BYTES);
      if (end > bytes.length) throw new Error('Its last request is cut off.');
      yield decodeOtlp('Request', bytes.subarray(start, end));
      start = end + LENGTH_BYTES;
    }
  }
}
