// GenAI events that were sent as log records, as OpenTelemetry's own instrumentations send a call's messages and its
// evaluations. The Collector's `file` exporter puts them in the file of the spans, or in one beside it.
import type { SourceFile, SourceFolder } from '../importer';
import { isGenAiEvent } from '../tracing/conventions/genai';
import { EVALUATION_EVENT } from '../tracing/evaluations';
import { spanIdOf, traceIdOf } from '../tracing/ids';
import type { RawEvent, RawSpan } from '../tracing/raw-span';
import { asObject, asObjects, asString, at, type JsonObject } from '../values';
import { keyValues, timeOf } from './request';

export interface LogRecord extends RawEvent {
  traceId: string | null;
  spanId: string | null;
  time: number | null;
  body: unknown;
  resource: JsonObject;
}

/** The records of one ExportLogsServiceRequest. */
export function* logRecords(request: unknown): Generator<LogRecord> {
  for (const group of asObjects(at(request, 'resourceLogs'))) {
    const resource = keyValues(at(group, 'resource', 'attributes'));
    for (const record of asObjects(group.scopeLogs).flatMap((scope) => asObjects(scope.logRecords))) {
      const attributes = keyValues(record.attributes);
      const { body } = keyValues([{ key: 'body', value: record.body }]);
      yield {
        name: asString(record.eventName) ?? asString(attributes['event.name']) ?? '',
        attributes: { ...attributes, ...asObject(body) },
        traceId: traceIdOf(record.traceId),
        spanId: spanIdOf(record.spanId),
        time: timeOf(record.timeUnixNano) ?? timeOf(record.observedTimeUnixNano),
        body,
        resource,
      };
    }
  }
}

const RESPONSE_ID = 'gen_ai.response.id';

export class LoggedEvents {
  private readonly byTarget = new Map<string, RawEvent[]>();

  add({ name, attributes, traceId, spanId }: LogRecord): void {
    const event = { name, attributes };
    if (name !== EVALUATION_EVENT && !isGenAiEvent(event)) return;
    // An evaluator that runs later, in a trace of its own or in none, names the response that it judged.
    const response = name === EVALUATION_EVENT ? asString(attributes[RESPONSE_ID]) : null;
    const targets = [`${traceId}/${spanId}`, ...(response ? [response] : [])];
    for (const target of targets) {
      const events = this.byTarget.get(target) ?? [];
      events.push(event);
      this.byTarget.set(target, events);
    }
  }

  /** The span with its logged events, but for messages where it has them as events of its own. */
  addedTo(span: RawSpan): RawSpan {
    const response = asString(span.attributes[RESPONSE_ID]);
    const targets = [
      `${span.traceId}/${span.id}`,
      response,
      span.parentId === null && `${span.traceId}/null`,
    ];
    const hasMessages = span.events.some(isGenAiEvent);
    const logged = [
      ...new Set(targets.flatMap((target) => (target && this.byTarget.get(target)) || [])),
    ].filter((event) => event.name === EVALUATION_EVENT || !hasMessages);
    return logged.length > 0 ? { ...span, events: span.events.concat(logged) } : span;
  }
}

/** The files of the folder itself that open with a request of this kind. */
export function filesOpeningWith(key: 'resourceLogs' | 'resourceSpans', folder: SourceFolder): SourceFile[] {
  const opening = new RegExp(`^[\\s[{]*"${key}"`);
  return folder.files().filter((file) => folder.file(file.name) === file && opening.test(file.head()));
}

const loggedByFolder = new WeakMap<SourceFolder, { files: Set<SourceFile>; events: LoggedEvents }>();

/** The events in a folder's files of logs. */
export function loggedIn(folder: SourceFolder): { files: ReadonlySet<SourceFile>; events: LoggedEvents } {
  const known = loggedByFolder.get(folder);
  if (known) return known;
  const logged = { files: new Set(filesOpeningWith('resourceLogs', folder)), events: new LoggedEvents() };
  for (const file of logged.files) {
    for (const { value } of file.peek().length > 0 ? file.records() : []) {
      for (const record of logRecords(value)) logged.events.add(record);
    }
    file.release();
  }
  loggedByFolder.set(folder, logged);
  return logged;
}
