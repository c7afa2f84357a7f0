// OpenTelemetry spans saved without OTLP: a list, one a line, one after another, or under `spans` or `data`. Ids may be
// hex or integers, and attributes flat or nested. Ignores what stands beside the list, such as any-agent's
// `final_output`, which repeats the last reply. No spec: tracing/saved-span.ts lists the spellings.
// To get a file: Python's `ConsoleSpanExporter(out=file)` or `span.to_json()`; Phoenix's `GET /v1/projects/NAME/spans`
// or `get_spans_dataframe().to_json(orient="records")`; any-agent's `trace.model_dump_json()`; Zipkin's "Download JSON";
// Go's `stdouttrace`; `SELECT * FROM otel_traces FORMAT JSONEachRow` in ClickHouse.
import type { SourceFile } from './importer';
import { withPlainKeys } from './tracing/capitalised-span';
import { traceIdOf } from './tracing/ids';
import { tracingImporter } from './tracing/importer';
import type { RawSpan } from './tracing/raw-span';
import { isSavedSpan, readSavedSpan } from './tracing/saved-span';
import { joinStrayCalls } from './tracing/stray-calls';
import { asObjects, at, type JsonObject } from './values';

export const spanDump = tracingImporter({
  format: 'span-dump',
  title: 'OpenTelemetry span dumps',
  splitsTraces: true,
  detect: (file) =>
    file.peek().some((record) => spansOf(record).some((span) => isSavedSpan(span, traceOf(record)))),
  spans: (file) => joinStrayCalls(savedSpans(file)),
});

function* savedSpans(file: SourceFile): Generator<RawSpan | null> {
  for (const { value } of file.records()) {
    for (const span of spansOf(value)) yield readSavedSpan(span, { traceId: traceOf(value), parentId: null });
  }
}

function spansOf(record: unknown): JsonObject[] {
  return asObjects([record, at(record, 'spans'), at(record, 'data')].find(Array.isArray) ?? [record]).map(
    withPlainKeys,
  );
}

function traceOf(record: unknown): string | null {
  return traceIdOf(at(record, 'trace_id') ?? at(record, 'traceId'));
}
