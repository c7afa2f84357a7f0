// What the Cursor CLI prints. Its messages look like Claude Code's, but each call of a tool is a pair of events.
import type { Span } from '@/lib/trace/span';
import { knownSettings, sessionDraft } from '../coding-session/draft';
import { splitSessions, type Line } from '../coding-session/lines';
import { readContent } from '../content';
import type { RunDraft } from '../importer';
import { asText } from '../json';
import { totalsIfKnown } from '../stated-usage';
import { asTime } from '../time';
import { Transcript, type Entry } from '../transcript';
import { addUsage, sumKnown, usageOf } from '../usage';
import { asId, asObject, asString, at, isObject, type JsonObject } from '../values';
import { readToolCall } from './tool-call';

export function isCursorStream(lines: JsonObject[]): boolean {
  const own = lines.filter((line) => 'session_id' in line);
  // Claude Code lists its tools, and gives each reply a model and each result a count of turns.
  const isClaudes = own.some(
    (line) => 'tools' in line || 'num_turns' in line || at(line, 'message', 'model'),
  );
  return !isClaudes && own.some(isCursorEvent);
}

function isCursorEvent(line: JsonObject): boolean {
  if (line.type === 'tool_call') return 'call_id' in line && isObject(line.tool_call);
  if (line.type === 'result') return 'duration_api_ms' in line && 'result' in line;
  return line.subtype === 'init' && 'apiKeySource' in line && !('claude_code_version' in line);
}

export function readStreams(lines: Line[], file: string): RunDraft[] {
  const sessions = splitSessions(lines, (line) => asString(line.session_id));
  return sessions.map((session) => readStream(session, file));
}

function readStream(lines: Line[], file: string): RunDraft {
  const transcript = new Transcript({ file });
  const reader = new EventReader(transcript);
  for (const line of lines) reader.add(line);
  const events = lines.map(({ value }) => value);
  const init = asObject(events.find(({ subtype }) => subtype === 'init'));
  const results = events.filter(({ type }) => type === 'result');
  const usages = results.map(({ usage }) => {
    const { inputTokens, cacheReadTokens: cached, cacheWriteTokens, outputTokens: output } = asObject(usage);
    return usageOf({ input: sumKnown(inputTokens, cached, cacheWriteTokens), cached, output });
  });
  const last = events.at(-1);
  // With partial output, a stream that was cut off ends in a reply too.
  const kind = last?.type !== 'result' ? 'unknown' : hasFailed(last) ? 'exception' : 'finished';
  return {
    ...sessionDraft(transcript.spans),
    ...totalsIfKnown(usages.reduce(addUsage, null)),
    sourceId: asString(events.find(({ session_id }) => session_id)?.session_id),
    ending: { kind, name: kind === 'unknown' ? null : asString(last?.subtype) },
    environment: knownSettings({ cwd: init.cwd, permissionMode: init.permissionMode }),
  };
}

function hasFailed(result: JsonObject): boolean {
  return result.is_error === true || result.subtype !== 'success';
}

class EventReader {
  private model: string | null = null;
  private readonly replies = new Map<unknown, Span>();
  /** Whether the open reply's text has come in pieces, which are then printed once more as a whole. */
  private isInPieces = false;
  /** When the model's input last grew, which is when it was next called. */
  private clock: number | null = null;

  constructor(private readonly transcript: Transcript) {}

  add({ value: event, index }: Line): void {
    const time = asTime(event.timestamp_ms);
    const entry = { index, startedAt: time, endedAt: time };
    const { text, images } = readContent(at(event, 'message', 'content'));
    if (event.subtype === 'init') this.model = asString(event.model);
    else if (event.type === 'user') {
      this.transcript.user({ ...entry, input: text, images });
      this.clock = time;
    } else if (event.type === 'assistant') this.addText(event, text ?? '', entry);
    else if (event.type === 'thinking' && asString(event.text)) {
      const reply = this.replyOf(event, entry);
      reply.reasoning = `${reply.reasoning ?? ''}${asString(event.text)}`;
    } else if (event.type === 'tool_call') this.addCallEvent(event, entry);
    else if (event.type === 'result') this.addResult(event, entry);
    else if (event.type === 'error')
      this.transcript.add('other', { ...entry, name: 'error', error: asText(event.error ?? event.message) });
  }

  private replyOf({ model_call_id: callId }: JsonObject, entry: Entry): Span {
    let reply = this.replies.get(callId) ?? this.transcript.openReply;
    if (!reply) {
      reply = this.transcript.llm({ ...entry, startedAt: this.clock ?? entry.startedAt, model: this.model });
      this.isInPieces = false;
    }
    if (callId) this.replies.set(callId, reply);
    reply.endedAt = entry.endedAt ?? null;
    return reply;
  }

  private addText(event: JsonObject, text: string, entry: Entry): void {
    const isPiece = 'timestamp_ms' in event && !event.model_call_id;
    const reply = this.replyOf(event, entry);
    const sofar = reply.output?.trim();
    const isRepeat = !isPiece && this.isInPieces && sofar && text.trim().endsWith(sofar);
    if (!isRepeat) reply.output = asString(`${reply.output ?? ''}${text}`);
    this.isInPieces ||= isPiece;
  }

  private addCallEvent(event: JsonObject, entry: Entry): void {
    const id = asId(event.call_id);
    const { name, input, result } = readToolCall(asObject(event.tool_call));
    const isEnd = event.subtype === 'completed';
    if (!this.transcript.pendingCall(id, name)) {
      const parentId = this.replyOf(event, entry).id;
      const role = name === 'task' ? 'delegation' : null;
      this.transcript.call({
        index: entry.index,
        startedAt: isEnd ? null : entry.startedAt,
        id,
        parentId,
        name,
        role,
        input,
      });
    }
    if (!isEnd) return;
    this.transcript.result(id, { ...result, index: entry.index, endedAt: entry.endedAt, name }).input ??=
      input;
    this.clock = entry.endedAt ?? null;
  }

  /** It repeats every reply's text, unless it reports a failure or is all that was printed. */
  private addResult(event: JsonObject, entry: Entry): void {
    const text = asText(event.result ?? event.error);
    if (hasFailed(event))
      this.transcript.add('other', { ...entry, name: 'result', status: 'error', error: text });
    else if (!this.transcript.spans.some(({ kind }) => kind === 'llm'))
      this.transcript.llm({ ...entry, output: text, model: this.model });
  }
}
