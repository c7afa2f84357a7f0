// Claude Code's events, which it sends as log records whether or not tracing is on: each prompt, request and tool call,
// logged when it ends. Here they become the spans that tracing would have sent, with one trace for each session.
// Ignores the other events, such as those of hooks, plugins and whole request bodies.
// Spec: https://code.claude.com/docs/en/monitoring-usage#events
import type { SourceFile, SourceFolder } from '../importer';
import { asPreciseTime } from '../time';
import { structured } from '../tracing/attributes';
import { CLAUDE_CODE, refusal } from '../tracing/conventions/claude-code';
import type { RawSpan } from '../tracing/raw-span';
import { asId, asNumber, asObject, asString } from '../values';
import { filesOpeningWith, type LogRecord } from './logs';
import { requestSpans } from './request';

const EVENT = /^claude_code\.(user_prompt|api_request|api_error|tool_result|tool_decision)$/;

/** The events say when each step ended, and never that the session has. */
const SESSION = { id: 'session', stated: { kind: 'agent', status: 'unknown' } } as const;

/** Null for any other record, and for a permission that was given: the call's result tells that. */
export function eventSpan(record: LogRecord): RawSpan | null {
  const event = EVENT.exec(asString(record.body) ?? record.name)?.[1];
  const { attributes, resource } = record;
  const session = asId(attributes['session.id']);
  if (!event || session === null) return null;
  if (event === 'tool_decision' && attributes.decision !== 'reject') return null;

  const endedAt = asPreciseTime(attributes['event.timestamp']) ?? record.time;
  const span = {
    traceId: `claude-code-events/${session}`,
    id: `${event}-${asId(attributes['event.sequence']) ?? asId(attributes.tool_use_id) ?? ''}-${endedAt}`,
    parentId: SESSION.id,
    startedAt: endedAt && endedAt - (asNumber(attributes.duration_ms) ?? 0),
    endedAt,
    failed: event === 'api_error' || event === 'tool_decision',
    statusMessage: event === 'tool_decision' ? refusal(attributes.source) : asString(attributes.error_type),
    events: [],
    resource,
  };
  if (event === 'user_prompt') return { ...span, name: CLAUDE_CODE.prompt, attributes };
  if (event.startsWith('api_')) return { ...span, name: CLAUDE_CODE.request, attributes };
  const { tool_parameters: parameters, ...rest } = attributes;
  return { ...span, name: CLAUDE_CODE.tool, attributes: { ...asObject(structured(parameters)), ...rest } };
}

/** The events of the sessions whose real spans are not at hand, each session under a root. */
export function untracedSessions(
  events: readonly RawSpan[],
  spans: readonly (RawSpan | null)[],
  file: SourceFile,
  folder: SourceFolder,
): RawSpan[] {
  if (events.length === 0) return [];
  const traced = new Set([...spans.map(sessionOf), ...tracedIn(folder, file)]);
  const untraced = events.filter((event) => !traced.has(sessionOf(event)));
  const roots = [...new Map(untraced.map((event) => [event.traceId, event])).values()].map(
    ({ traceId, resource }): RawSpan => ({
      ...SESSION,
      traceId,
      parentId: null,
      name: 'session',
      startedAt: null,
      endedAt: null,
      failed: false,
      statusMessage: null,
      attributes: {},
      events: [],
      resource,
    }),
  );
  return roots.concat(untraced);
}

const sessionOf = (span: RawSpan | null): string | null => asId(span?.attributes['session.id']);

const tracedByFolder = new WeakMap<SourceFolder, Set<string | null>>();

function tracedIn(folder: SourceFolder, open: SourceFile): Set<string | null> {
  const known = tracedByFolder.get(folder);
  if (known) return known;
  const sessions = new Set<string | null>();
  for (const file of filesOpeningWith('resourceSpans', folder)) {
    for (const { value } of file.peek().length > 0 ? file.records() : []) {
      for (const span of requestSpans(value)) sessions.add(sessionOf(span));
    }
    if (file !== open) file.release();
  }
  tracedByFolder.set(folder, sessions);
  return sessions;
}
