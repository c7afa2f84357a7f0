// Builds OTLP requests for tests: `otlpRequest([agent('a'), chat('b', 'a', { sent, reply })])`.
import { importTexts } from './import-files';

export const TRACE_ID = '0af7651916cd43dd8448eb211c80319d';
export const START = Date.UTC(2026, 0, 5, 9);

export interface TestSpan {
  /** A few hex digits; padded to a span id. */
  id: string;
  parent?: string | null;
  name?: string;
  /** Seconds after START. A span that gives none starts at its position and lasts half a second. */
  from?: number;
  to?: number;
  error?: string;
  trace?: string;
  attributes?: Record<string, unknown>;
  events?: [name: string, attributes: Record<string, unknown>][];
}

export const spanId = (id: string) => id.padStart(16, '0');

function anyValue(value: unknown): object {
  if (typeof value === 'bigint' || Number.isInteger(value)) return { intValue: String(value) };
  if (typeof value === 'number') return { doubleValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  return { stringValue: typeof value === 'string' ? value : JSON.stringify(value) };
}

/** A list or an object is written as JSON text, as instrumentations do. */
export const keyValues = (values: Record<string, unknown> = {}) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, value: anyValue(value) }));

const nanoseconds = (seconds: number) => String(BigInt(START + Math.round(seconds * 1e3)) * 1_000_000n);

export function otlpSpan({ from = 0, to = from + 0.5, ...span }: TestSpan) {
  return {
    traceId: span.trace ?? TRACE_ID,
    spanId: spanId(span.id),
    parentSpanId: span.parent ? spanId(span.parent) : '',
    name: span.name ?? span.id,
    startTimeUnixNano: nanoseconds(from),
    endTimeUnixNano: nanoseconds(to),
    status: span.error ? { code: 2, message: span.error } : {},
    attributes: keyValues(span.attributes),
    events: (span.events ?? []).map(([name, attributes]) => ({ name, attributes: keyValues(attributes) })),
  };
}

export function envelope(spans: object[], resource: Record<string, unknown> = {}) {
  return { resourceSpans: [{ resource: { attributes: keyValues(resource) }, scopeSpans: [{ spans }] }] };
}

export function otlpRequest(spans: TestSpan[], resource: Record<string, unknown> = {}) {
  return envelope(
    spans.map((span, from) => otlpSpan({ from, ...span })),
    resource,
  );
}

/** An ExportLogsServiceRequest of these records. */
export function logsRequest(
  records: { attributes: Record<string, unknown>; [field: string]: unknown }[],
  resource: Record<string, unknown> = {},
) {
  const logRecords = records.map((record) => ({ ...record, attributes: keyValues(record.attributes) }));
  return { resourceLogs: [{ resource: { attributes: keyValues(resource) }, scopeLogs: [{ logRecords }] }] };
}

/** The request with base64 ids, as protobuf's own JSON mapping and `encodeOtlp` have them. */
export function withBase64Ids(request: object) {
  return JSON.parse(JSON.stringify(request), (key, value) =>
    /^(traceId|spanId|parentSpanId)$/.test(key) ? Buffer.from(value, 'hex').toString('base64') : value,
  );
}

/** The run that the pipeline makes of these spans. Throws where it makes none, or reports a problem. */
export function runOfSpans(spans: TestSpan[], resource: Record<string, unknown> = {}) {
  return runOfFile(otlpRequest(spans, resource));
}

export function runOfFile(content: string | Uint8Array | object) {
  const { runs, problems } = importTexts({ trace: content });
  if (problems.length > 0 || runs.length !== 1)
    throw new Error(`${runs.length} runs: ${JSON.stringify(problems)}`);
  return runs[0];
}

export const says = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] });
export const asks = (id: string | undefined, name: string, args: object) => ({
  role: 'assistant',
  parts: [{ type: 'tool_call', id, name, arguments: args }],
});
export const returns = (id: string | undefined, response: unknown) => ({
  role: 'tool',
  parts: [{ type: 'tool_call_response', id, response }],
});

export function agent(id: string, rest: Partial<TestSpan> = {}): TestSpan {
  return {
    id,
    to: 100,
    ...rest,
    attributes: { 'gen_ai.operation.name': 'invoke_agent', ...rest.attributes },
  };
}

type Chat = Partial<TestSpan> & { sent?: object[]; reply?: object; tokens?: [number, number] };

export function chat(
  id: string,
  parent: string | null,
  { sent, reply, tokens, ...rest }: Chat = {},
): TestSpan {
  const attributes = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.request.model': 'pilot-1',
    'gen_ai.input.messages': sent,
    'gen_ai.output.messages': reply && [reply],
    'gen_ai.usage.input_tokens': tokens?.[0],
    'gen_ai.usage.output_tokens': tokens?.[1],
  };
  return { id, parent, ...rest, attributes: { ...attributes, ...rest.attributes } };
}

type Tool = Partial<TestSpan> & { callId?: string; args?: object; result?: unknown };

export function tool(
  id: string,
  parent: string | null,
  name: string,
  { callId, args, result, ...rest }: Tool = {},
): TestSpan {
  const attributes = {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': name,
    'gen_ai.tool.call.id': callId,
    'gen_ai.tool.call.arguments': args,
    'gen_ai.tool.call.result': result,
  };
  return { id, parent, ...rest, attributes: { ...attributes, ...rest.attributes } };
}

/** A run's steps as lines of `kind: input → output`. */
export function story(run: { spans: { kind: string; input: string | null; output: string | null }[] }) {
  return run.spans.map(({ kind, input, output }) =>
    `${kind}: ${[input, output].filter((text) => text !== null).join(' → ')}`.trim(),
  );
}
