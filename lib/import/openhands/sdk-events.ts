// The events of the OpenHands SDK (1.x), each of which names its class in `kind`.
import type { Span, SpanStatus } from '@/lib/trace/span';
import { joinTexts, readContent } from '../content';
import { statusOfExit } from '../exit-status';
import { roleOfTool } from '../final-answer';
import type { RunDraft } from '../importer';
import { asText } from '../json';
import { asTime } from '../time';
import type { Entry, ToolResult, Transcript } from '../transcript';
import { asId, asNumber, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { metricsIn } from './metrics';

const EVENT_KIND = /Event$|^Condensation|^UserRejectObservation$/;

export function isSdkEvent(value: unknown): value is JsonObject {
  return isObject(value) && EVENT_KIND.test(asString(value.kind) ?? '') && 'source' in value && 'id' in value;
}

export class SdkEventReader {
  readonly draft: RunDraft = {};
  metrics: JsonObject[] = [];
  private reply: { span: Span; responseId: unknown } | null = null;
  private readonly agentCalls = new Map<unknown, Span>();
  private previousTime: number | null = null;

  constructor(private readonly transcript: Transcript) {}

  read(events: JsonObject[]): void {
    events.forEach((event, index) => {
      if (event.kind === 'ConversationStateUpdateEvent') {
        this.update(
          event.key === 'full_state' ? asObject(event.value) : { [asString(event.key) ?? '']: event.value },
        );
        return;
      }
      const entry = { index, id: asId(event.id), startedAt: asTime(event.timestamp) };
      this.add(event, entry);
      this.previousTime = entry.startedAt ?? this.previousTime;
    });
  }

  /** Takes fields of the conversation's state, from an event or from base_state.json. Its totals are running ones. */
  update(state: JsonObject): void {
    if (state.stats) this.metrics = metricsIn(state.stats);
    this.draft.model ??=
      asString(at(state, 'agent', 'llm', 'model') ?? this.metrics[0]?.model_name) ?? undefined;
    const name = asString(state.execution_status ?? state.agent_status);
    if (name === 'finished') this.draft.ending = { kind: 'finished', name };
    else if (name === 'stuck' || (name === 'error' && !this.draft.ending))
      this.draft.ending = { kind: 'exception', name };
  }

  private add(event: JsonObject, entry: Entry): void {
    const { transcript } = this;
    if (event.kind === 'SystemPromptEvent') {
      transcript.context({
        ...entry,
        role: 'system-prompt',
        input: readContent([event.system_prompt, event.dynamic_context]).text,
      });
      this.draft.tools = asObjects(event.tools).flatMap((tool) => {
        const { name, title, description, parameters } = asObject(tool.function ?? tool);
        const label = asString(name ?? title);
        return label
          ? [
              {
                name: label,
                description: asString(description),
                parameters: parameters ? asText(parameters) : null,
              },
            ]
          : [];
      });
    } else if (event.kind === 'MessageEvent') this.addMessage(event, entry);
    else if (event.kind === 'ActionEvent') this.addAction(event, entry);
    else if (event.kind === 'ACPToolCallEvent') this.addAgentCall(event, entry);
    else if (event.tool_call_id) transcript.result(asId(event.tool_call_id), resultOf(event, entry));
    else if (event.kind === 'Condensation')
      transcript.context({ ...entry, role: 'compaction', output: asString(event.summary) });
    else if (event.kind === 'ConversationErrorEvent') {
      const name = asString(event.code);
      transcript.add('other', {
        ...entry,
        name: name ?? 'error',
        status: 'error',
        error: asString(event.detail),
      });
      this.draft.ending = { kind: /^Max/.test(name ?? '') ? 'limit' : 'exception', name };
    }
  }

  private addMessage(event: JsonObject, entry: Entry): void {
    const message = asObject(event.llm_message);
    const { text, images } = readContent(message.content);
    if (event.source === 'agent') this.addReply(event, entry, text, reasoningOf(message));
    else if (event.source === 'user') this.transcript.user({ ...entry, input: text, images });
    else this.transcript.context({ ...entry, input: text, images });
    const added = readContent(event.extended_content).text;
    if (added) this.transcript.context({ ...entry, id: `${entry.id}:added`, input: added });
  }

  private addAction(event: JsonObject, entry: Entry): void {
    if (!this.reply || !event.llm_response_id || this.reply.responseId !== event.llm_response_id) {
      this.addReply(event, entry, readContent(event.thought).text, reasoningOf(event));
    }
    const name = asString(event.tool_name) ?? 'tool';
    const role = name === 'delegate' || name === 'task' ? 'delegation' : roleOfTool(name);
    const input =
      at(event, 'tool_call', 'arguments') ?? at(event, 'tool_call', 'function', 'arguments') ?? event.action;
    this.transcript.call({ ...entry, id: asId(event.tool_call_id), name, role, input: asText(input) });
    if (role === 'final-answer') this.draft.ending = { kind: 'finished', name };
  }

  /** Another coding agent, run over ACP, reports each of its calls again as it goes on, and not the reply that made it. */
  private addAgentCall(event: JsonObject, entry: Entry): void {
    const id = asId(event.tool_call_id);
    const name = asString(event.tool_kind) ?? asString(event.title) ?? 'tool';
    const call = this.agentCalls.get(id) ?? this.transcript.call({ ...entry, id, name, parentId: null });
    this.agentCalls.set(id, call);
    call.input = asText(event.raw_input ?? event.title);
    const failed = event.is_error === true || event.status === 'failed';
    if (!failed && event.status !== 'completed') return;
    const { text, images } = readContent(asObjects(event.content).map((block) => block.content ?? block));
    call.output = asString(event.raw_output) ?? text ?? asText(event.raw_output);
    call.images = images;
    call.status = failed ? 'error' : 'ok';
    call.endedAt = entry.startedAt ?? null;
  }

  private addReply(event: JsonObject, entry: Entry, output: string | null, reasoning: string | null): void {
    const span = this.transcript.llm({
      ...entry,
      output,
      reasoning,
      startedAt: this.previousTime ?? entry.startedAt,
      endedAt: entry.startedAt,
    });
    this.reply = { span, responseId: event.llm_response_id };
  }
}

/** Each provider's reasoning has a field of its own. */
function reasoningOf(holder: JsonObject): string | null {
  return (
    asString(holder.reasoning_content) ??
    readContent(holder.thinking_blocks).reasoning ??
    readContent(at(holder, 'responses_reasoning_item', 'summary')).text
  );
}

function resultOf(event: JsonObject, entry: Entry): ToolResult {
  const observation = asObject(event.observation);
  const { text, images } = readContent(observation.content ?? observation.output);
  const code = asNumber(observation.exit_code);
  const error = joinTexts([
    asString(event.error),
    asString(event.rejection_reason),
    asString(observation.error),
  ]);
  return {
    index: entry.index,
    output: text ?? (error === null ? '' : null),
    images,
    error,
    exitCode: code === -1 ? null : code,
    status: error === null ? statusOf(observation) : 'error',
    endedAt: entry.startedAt,
  };
}

/** A command that failed is no error of its tool, and one that is still running has the exit code -1. */
function statusOf(observation: JsonObject): SpanStatus {
  if (observation.is_error === true || observation.error === true) return 'error';
  const code = asNumber(observation.exit_code);
  if ('exit_code' in observation) return statusOfExit(code === -1 ? null : code);
  return 'is_error' in observation || 'error' in observation ? 'ok' : 'unknown';
}
