// A session records an event for every call of a model or a tool, its subagents' and its helpers' too.
import type { Usage } from '@/lib/trace/span';
import { knownSettings } from '../coding-session/draft';
import type { Line } from '../coding-session/lines';
import { reportedUsage } from '../stated-usage';
import { asTime } from '../time';
import type { Entry } from '../transcript';
import { sumKnown } from '../usage';
import { asNumber, asObject, asString, at, type JsonObject } from '../values';

export interface TelemetryEvent {
  /** `api_response`, `api_error` or `tool_call`. */
  name: string;
  fields: JsonObject;
  /** Null for the session's own. */
  subagentId: string | null;
  entry: Entry;
}

/** A subagent's prompt id is `session#subagent#turn`. The session's own is `session########turn`. */
const SUBAGENT_PROMPT = /^[^#]+#([^#]+)#/;

export function telemetryOf({ value, index }: Line): TelemetryEvent | null {
  const fields = asObject(at(value, 'systemPayload', 'uiEvent'));
  const name = asString(fields['event.name'])?.split('.').at(-1);
  if (!name) return null;
  const [endedAt, duration] = [asTime(value.timestamp), asNumber(fields.duration_ms)];
  const startedAt = endedAt === null || duration === null ? null : endedAt - duration;
  return {
    name,
    fields,
    subagentId: SUBAGENT_PROMPT.exec(asString(fields.prompt_id) ?? '')?.[1] ?? asString(fields.subagent_name),
    entry: { index, id: asString(value.uuid), startedAt, endedAt },
  };
}

/** The call of a model that an `api_response` or an `api_error` tells of. */
export function modelCallOf({ name, fields, entry }: TelemetryEvent): Entry {
  if (name === 'api_error') {
    const attributes = knownSettings({ errorType: fields.error_type, httpStatus: fields.status_code });
    const error = asString(fields.error_message ?? fields.error);
    return { ...entry, name: 'API error', status: 'error', error, attributes };
  }
  const usage = usageOfMetadata({
    promptTokenCount: fields.input_token_count,
    candidatesTokenCount: fields.output_token_count,
    cachedContentTokenCount: fields.cached_content_token_count,
    thoughtsTokenCount: fields.thoughts_token_count,
    totalTokenCount: fields.total_token_count,
  });
  return { ...entry, model: asString(fields.model), output: asString(fields.response_text), usage };
}

/** Thoughts are inside the output from an OpenAI endpoint, and beside it from Google's: the total tells which. */
export function usageOfMetadata(metadata: unknown): Usage | null {
  const counts = asObject(metadata);
  const withThoughts = sumKnown(counts.candidatesTokenCount, counts.thoughtsTokenCount);
  const isApart = asNumber(counts.totalTokenCount) === sumKnown(counts.promptTokenCount, withThoughts);
  return reportedUsage({
    input: counts.promptTokenCount,
    cached: counts.cachedContentTokenCount,
    output: isApart ? withThoughts : counts.candidatesTokenCount,
  });
}
