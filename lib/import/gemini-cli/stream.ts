// The events of `gemini --output-format stream-json`, in which a reply comes in pieces and only the run has usage.
import { sessionDraft } from '../coding-session/draft';
import type { Line } from '../coding-session/lines';
import type { RunDraft } from '../importer';
import { asText } from '../json';
import { asTime } from '../time';
import { Transcript } from '../transcript';
import { asId, asNumber, asObject, asString, at, type JsonObject } from '../values';
import { endingOfError } from './result';
import { SHELL_TOOL, shellEnding } from './tool-result';

/** Each type of event after the first, with a field that it always has. */
const EVENT_TYPES = new Map<unknown, string>([
  ['message', 'content'],
  ['tool_use', 'tool_id'],
  ['tool_result', 'tool_id'],
  ['error', 'message'],
  ['result', 'status'],
]);

export function isGeminiStream(records: unknown[]): boolean {
  const [first = {}, ...events] = records.map(asObject);
  const own = events.filter((event) => (EVENT_TYPES.get(event.type) ?? '') in event);
  return (
    first.type === 'init' && 'session_id' in first && 'model' in first && own.length * 2 >= events.length
  );
}

export function readStream(lines: Line[], file: string): RunDraft {
  const transcript = new Transcript({ file });
  const init = lines[0]?.value ?? {};
  const model = asString(init.model);
  for (const line of lines) addEvent(transcript, line, model);
  const result = lines.findLast(({ value }) => value.type === 'result')?.value;
  return {
    ...sessionDraft(transcript.spans),
    ...(result && resultFields(result)),
    sourceId: asString(init.session_id),
    model,
  };
}

function addEvent(transcript: Transcript, { index, value: event }: Line, model: string | null): void {
  const time = asTime(event.timestamp);
  const entry = { index, startedAt: time, endedAt: time };
  const error = asString(at(event, 'error', 'message'));
  if (event.type === 'message' && event.role === 'user')
    transcript.user({ ...entry, input: asString(event.content) });
  else if (event.type === 'message' || event.type === 'tool_use') {
    const reply = transcript.openReply ?? transcript.llm({ ...entry, model });
    reply.endedAt = time;
    if (event.type === 'message') reply.output = (reply.output ?? '') + (asString(event.content) ?? '');
    else {
      const name = asString(event.tool_name) ?? 'tool';
      transcript.call({
        index,
        startedAt: time,
        id: asId(event.tool_id),
        name,
        input: asText(event.parameters),
      });
    }
  } else if (event.type === 'tool_result') {
    const [callId, output] = [asId(event.tool_id), asText(event.output)];
    // The stream has what the terminal showed of a command, in which a failure need not show.
    const isShell = transcript.pendingCall(callId)?.name === SHELL_TOOL;
    const status =
      event.status === 'error' ? 'error' : event.status === 'success' && !isShell ? 'ok' : 'unknown';
    transcript.result(callId, {
      index,
      endedAt: time,
      output,
      error,
      status,
      ...(isShell && shellEnding(output ?? '', status)),
    });
  } else if (event.type === 'error') {
    const field = event.severity === 'warning' ? 'output' : 'error';
    transcript.add('other', {
      ...entry,
      name: asString(event.severity) ?? 'error',
      [field]: asString(event.message),
    });
  } else if (event.type === 'result' && error !== null)
    transcript.add('other', { ...entry, name: 'result', error });
}

/** `output_tokens` leaves out the thoughts, which only the total holds. */
function outputOf(stats: JsonObject): number | null {
  const [total, input, output] = [stats.total_tokens, stats.input_tokens, stats.output_tokens].map(asNumber);
  return total && input ? Math.max(total - input, output ?? 0) : (output ?? null);
}

function resultFields(result: JsonObject): RunDraft {
  const stats = asObject(result.stats);
  return {
    ending: result.status === 'success' ? { kind: 'finished', name: null } : endingOfError(result.error),
    tokens: {
      input: asNumber(stats.input_tokens),
      cached: asNumber(stats.cached),
      output: outputOf(stats),
    },
  };
}
