// The messages of one Inspect sample. Every model event repeats the conversation so far, and each message counts once.
import type { Span } from '@/lib/trace/span';
import { statusOfExit } from '../exit-status';
import { roleOfTool } from '../final-answer';
import { asText } from '../json';
import type { Entry, Transcript } from '../transcript';
import { asId, asObjects, asString, at, type JsonObject } from '../values';
import type { SampleTexts } from './texts';

/** Inspect's own tools that run a command. They return what it printed, and raise no error where it failed. */
const COMMAND_TOOLS = new Set<unknown>(['bash', 'python']);

export class Conversation {
  private readonly seenIds = new Set<unknown>();
  /** How often each prompt has stood in one list of messages. Older logs give messages no id. */
  private readonly seenTexts = new Map<string | null, number>();
  private hasReplied = false;

  constructor(private readonly texts: SampleTexts) {}

  /** Adds what is new in a list of messages. `indexOf` gives a message's place in the source from its place in the list. */
  catchUp(transcript: Transcript, messages: JsonObject[], indexOf: (position: number) => Entry): void {
    const isFirst = !this.hasReplied;
    const lastReply = messages.findLastIndex(({ role }) => role === 'assistant');
    const counts = new Map<string | null, number>();
    messages.forEach((message, position) => {
      if (message.role === 'assistant') {
        if (isFirst) this.addReply(transcript, message, indexOf(position));
      } else if (message.role === 'tool') {
        const callId = asId(message.tool_call_id);
        const isNew = isFirst || position > lastReply;
        if (isNew && transcript.pendingCall(callId))
          this.addResult(transcript, callId, message.content, message, indexOf(position));
      } else {
        const { text, images } = this.texts.content(message.content);
        const count = (counts.get(text) ?? 0) + 1;
        counts.set(text, count);
        const isFresh =
          position > lastReply &&
          lastReply !== -1 &&
          message.id !== undefined &&
          !this.seenIds.has(message.id);
        this.seenIds.add(message.id);
        if (count <= (this.seenTexts.get(text) ?? 0) && !isFresh) return;
        this.seenTexts.set(text, Math.max(count, this.seenTexts.get(text) ?? 0));
        this.addPrompt(transcript, message, {
          ...indexOf(position),
          id: asId(message.id),
          input: text,
          images,
        });
      }
    });
  }

  addReply(transcript: Transcript, message: JsonObject, entry: Entry): Span {
    const { text, reasoning, images } = this.texts.content(message.content);
    const reply = transcript.llm({
      id: asId(message.id),
      model: asString(message.model),
      output: text,
      reasoning,
      images,
      ...entry,
    });
    for (const call of asObjects(message.tool_calls))
      this.addCall(transcript, call, { index: entry.index, startedAt: entry.endedAt });
    this.hasReplied = true;
    return reply;
  }

  /** `call` is a reply's tool call or a tool event, which have the same fields. */
  addCall(transcript: Transcript, call: JsonObject, entry: Entry): Span {
    const name = asString(call.function) ?? 'tool';
    const input = asText(this.texts.resolve(call.arguments));
    return transcript.call({ ...entry, id: asId(call.id), name, role: roleOfTool(name), input });
  }

  /** Without `entry.status` a result with no error is `unknown`: most bridged agents' messages mark no failure. */
  addResult(
    transcript: Transcript,
    callId: string | null,
    content: unknown,
    record: JsonObject,
    entry: Entry,
  ): Span {
    const { text, images } = this.texts.content(content);
    const error = asString(this.texts.resolve(at(record, 'error', 'message') ?? record.tool_error));
    const errorType = asString(at(record, 'error', 'type'));
    const isCommand = COMMAND_TOOLS.has(transcript.pendingCall(callId)?.name);
    const exitCode = isCommand ? (entry.exitCode ?? null) : null;
    const status = isCommand ? statusOfExit(exitCode) : (entry.status ?? 'unknown');
    return transcript.result(callId, {
      index: entry.index,
      output: text ?? (error === null ? '' : null),
      images,
      error,
      exitCode,
      status: record.failed === true || error !== null ? 'error' : status,
      endedAt: entry.endedAt,
      attributes: { ...(errorType && { errorType }), ...(record.truncated ? { truncated: 'true' } : {}) },
    });
  }

  /** A user message that follows a reply is the solver's, unless it came with the sample or from a person. */
  private addPrompt(transcript: Transcript, message: JsonObject, entry: Entry): void {
    if (message.role === 'system') transcript.context({ ...entry, role: 'system-prompt' });
    else if (this.hasReplied && message.source !== 'input' && message.source !== 'operator')
      transcript.context(entry);
    else transcript.user(entry);
  }
}
