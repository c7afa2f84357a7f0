// Whole requests, responses and tool values, which many producers record as one JSON value.
import type { ToolDefinition } from '@/lib/trace/run';
import type { Usage } from '@/lib/trace/span';
import type { Content } from '../content';
import { asText } from '../json';
import { providerUsage } from '../usage';
import { asArray, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { structured } from './attributes';
import {
  chatMessage,
  isMessage,
  isPart,
  readMessages,
  readParts,
  readResult,
  type ChatMessage,
} from './chat-message';
import type { Reading } from './raw-span';
import { reconcileTokens } from './token-figures';

const MCP_RESULT_KEYS = new Set(['content', 'isError', 'is_error', 'structuredContent', '_meta', 'meta']);

/** What a model was sent: a list of messages, a prompt, or the request of any provider. */
export function readRequest(payload: unknown): Reading {
  const value = undecorated(structured(payload));
  if (!isObject(value) || isMessage(value)) return withoutListedTools(value);
  const { config } = value;
  const system =
    value.system ?? value.instructions ?? at(config, 'system_instruction') ?? value.systemInstruction;
  const conversation = value.messages ?? value.contents ?? value.input ?? value.prompt ?? value.prompts;
  if (conversation === undefined) return {};
  const { sent = [], tools = [] } = withoutListedTools(conversation);
  return {
    sent: systemMessages(system).concat(sent),
    tools: tools.concat(readTools(value.tools ?? value.functions ?? at(config, 'tools'))),
    model: asString(value.model),
  };
}

/** A decorator, such as Langfuse's `@observe`, records the arguments of the function that calls the model. */
function undecorated(value: unknown): unknown {
  const args = at(value, 'args');
  if (!Array.isArray(args)) return value;
  const messages: unknown = args.find((argument) => isMessage(at(argument, 0)));
  return { messages, ...asObject(at(value, 'kwargs')) };
}

export function systemMessages(instructions: unknown): ChatMessage[] {
  const { text } = readParts(at(instructions, 'parts') ?? instructions);
  return text ? [chatMessage('system', { text })] : [];
}

/** LangChain wraps a conversation in a batch of one; Langfuse appends the offered tools to it as `tool` messages. */
function withoutListedTools(conversation: unknown): Reading {
  const isBatch = Array.isArray(conversation) && asArray(conversation[0]).some(isObject);
  const list = Array.isArray(conversation) ? asArray(conversation).flat(isBatch ? 1 : 0) : [conversation];
  const isDefinition = (item: unknown): boolean =>
    at(item, 'role') === 'tool' &&
    at(item, 'tool_call_id') === undefined &&
    (at(item, 'content', 'function') ?? at(item, 'content', 'input_schema')) !== undefined;
  return {
    sent: readMessages(
      list.filter((item) => item !== undefined && item !== null && !isDefinition(item)),
      'user',
    ),
    tools: readTools(list.filter(isDefinition).map((item) => at(item, 'content'))),
  };
}

/** What a model answered: text, messages, or the response of any provider. Of several choices, the first. */
export function readResponse(payload: unknown): Reading {
  const value = structured(payload);
  const response = asObject(value);
  const choice = asObject(asArray(response.choices ?? response.candidates ?? response.generations).flat()[0]);
  const body = replyOf(value, choice);
  const message = at(choice, 'message', 'kwargs') ?? choice.message;
  return {
    // A reply that is JSON of the user's own, such as structured output, stays verbatim.
    reply: readMessages(
      body ?? (typeof payload === 'string' || payload == null ? payload : asText(payload)),
      'assistant',
    ),
    model:
      body === undefined
        ? null
        : asString(response.model ?? response.model_version ?? at(response, 'llm_output', 'model_name')),
    usage: body === undefined ? null : usageOfResponse(response, asObject(message)),
    stopReason: asString(
      choice.finish_reason ??
        at(choice, 'generation_info', 'finish_reason') ??
        response.finish_reason ??
        response.stopReason ??
        at(response, 'incomplete_details', 'reason'),
    ),
  };
}

function replyOf(value: unknown, choice: JsonObject): unknown {
  // The `content` of an Anthropic reply, recorded alone. Structured output may have a `text`, but has no such `type`.
  const blocks = asArray(value);
  if (blocks.length > 0 && blocks.every((block) => isPart(block) && at(block, 'type') && !at(block, 'role')))
    return { role: 'assistant', content: blocks };
  if (isMessage(value) || blocks.some(isMessage)) return value;
  const bodies = [
    at(value, 'output'),
    at(value, 'output', 'message'),
    at(value, 'content'),
    at(value, 'message'),
    at(value, 'messages'),
  ];
  return (
    choice.message ??
    choice.content ??
    choice.text ??
    bodies.find((body) => isMessage(body) || asArray(body).some(isMessage))
  );
}

/** One call's usage, from the first of the places that repeat it. */
function usageOfResponse(response: JsonObject, message: JsonObject): Usage | null {
  const usage = asObject(response.usage_metadata ?? message.usage_metadata);
  return (
    reconcileTokens({
      input: usage.input_tokens ?? usage.prompt_token_count,
      output: usage.output_tokens ?? usage.candidates_token_count,
      total: usage.total_tokens ?? usage.total_token_count,
      cacheRead: at(usage, 'input_token_details', 'cache_read') ?? usage.cached_content_token_count,
      reasoning: usage.thoughts_token_count,
      costUsd: usage.total_cost,
    }) ??
    providerUsage(
      response.usage ?? at(response, 'llm_output', 'token_usage') ?? at(response, 'llm_output', 'usage'),
    )
  );
}

/** Tool definitions in any provider's shape, as a list, as JSON text or as a list of JSON texts. */
export function readTools(value: unknown): ToolDefinition[] {
  return asObjects(asArray(structured(value)).map(structured))
    .flatMap((tool) =>
      asObjects(tool.function_declarations ?? tool.functionDeclarations ?? [tool.function ?? tool]),
    )
    .flatMap((tool) => {
      const name = asString(tool.name);
      const schema = tool.parameters ?? tool.input_schema ?? tool.inputSchema ?? tool.parameters_json_schema;
      const parameters = isObject(structured(schema)) ? asText(schema) : null;
      return name ? [{ name, description: asString(tool.description), parameters }] : [];
    });
}

/** A tool's arguments, without the wrapping that decorators (`args`, `kwargs`) and LangChain callbacks add. */
export function toolArguments(payload: unknown): string | null {
  const value = asObject(structured(payload));
  if (Array.isArray(value.args) && isObject(value.kwargs)) {
    if (value.args.length === 0) return asText(value.kwargs);
    if (Object.keys(value.kwargs).length === 0)
      return asText(value.args.length === 1 ? value.args[0] : value.args);
  }
  if (isObject(value.kwargs) && Object.keys(value).length === 1) return asText(value.kwargs);
  if ('input_str' in value) return asText(value.inputs ?? value.input_str);
  return readResult(payload).text;
}

/** A tool's result, without the message (LangChain) or the envelope (MCP, LlamaIndex) around it. */
export function toolResult(payload: unknown): Content & Pick<ChatMessage, 'callId' | 'failed'> {
  const parsed = structured(payload);
  if (isObject(parsed) && 'tool_name' in parsed && 'raw_output' in parsed) {
    const result = unwrappedResult(parsed.raw_output ?? parsed.content);
    return { ...result, failed: result.failed || parsed.is_error === true };
  }
  return unwrappedResult(payload, parsed);
}

function unwrappedResult(payload: unknown, parsed = structured(payload)): ReturnType<typeof toolResult> {
  const value =
    at(parsed, 'output') !== undefined && isObject(at(parsed, 'kwargs')) ? at(parsed, 'output') : parsed;
  const [message, second] = isMessage(value) || isMessage(at(value, 0)) ? readMessages(value, 'tool') : [];
  if (message?.role === 'tool' && !second && message.callId) return message;

  const envelope = asObject(value);
  const isMcp =
    Array.isArray(envelope.content) && Object.keys(envelope).every((key) => MCP_RESULT_KEYS.has(key));
  const content = readResult(isMcp ? envelope.content : value);
  // Parsed and written again, JSON would lose its spacing: text that was not unwrapped stays as it came.
  const isUnwrapped =
    isMcp || value !== parsed || content.images.length > 0 || content.text !== asText(value);
  const text = typeof payload === 'string' && !isUnwrapped ? payload : content.text;
  return {
    ...content,
    text,
    callId: null,
    failed: isMcp && (envelope.isError ?? envelope.is_error) === true,
  };
}
