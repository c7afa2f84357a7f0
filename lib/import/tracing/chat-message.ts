// The messages inside a traced model call. Producers record them as their library had them: OpenTelemetry GenAI parts,
// OpenAI chat and Responses, Anthropic, Gemini, Bedrock Converse, the Vercel AI SDK, LangChain or LlamaIndex.
import type { InlineImage } from '@/lib/trace/span';
import { readContent, type Content } from '../content';
import { asText } from '../json';
import { asArray, asId, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { structured } from './attributes';
import {
  callBody,
  isCallOrResult,
  listedCalls,
  requestedCall,
  resultBody,
  resultIn,
  type RequestedCall,
} from './call-parts';

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string | null;
  reasoning: string | null;
  images: InlineImage[];
  calls: RequestedCall[];
  stopReason: string | null;
  /** Of a tool's result: the call that it answers, the tool, and whether it was marked as an error. */
  callId: string | null;
  toolName: string | null;
  failed: boolean;
}

const ROLES: [ChatMessage['role'], RegExp][] = [
  ['system', /^(?:system|developer)/i],
  ['assistant', /^(?:assistant|ai|model|chatbot|tool-call)/i],
  ['tool', /^(?:tool|function)/i],
];
const LANGCHAIN_TYPE = /^(?:human|ai|system|tool|AIMessageChunk)$/;
const PART_TYPE =
  /^(?:(?:input_|output_)?(?:text|image)|image_url|blob|thinking|reasoning|tool_use|tool_result)$/;
/** Bedrock's parts have no type, only one key. */
const PART_KEY = /^(?:text|toolUse|toolResult)$/;

/** Of the messages that many calls share (history.ts). Each reading would copy their arguments and results. */
const sharedReadings = new WeakMap<JsonObject, ChatMessage[]>();

export function chatMessage(role: unknown, fields: Partial<ChatMessage>): ChatMessage {
  return {
    role: ROLES.find(([, pattern]) => pattern.test(asString(role) ?? ''))?.[0] ?? 'user',
    text: null,
    reasoning: null,
    images: [],
    calls: [],
    stopReason: null,
    callId: null,
    toolName: null,
    failed: false,
    ...fields,
  };
}

export function isMessage(value: unknown): boolean {
  const message = unwrap(value);
  const type = asString(message.type) ?? '';
  if (typeof message.role === 'string' || isCallOrResult(message)) return true;
  return LANGCHAIN_TYPE.test(type) && 'content' in message;
}

/** A list of messages, or one. A bare string is a message of `defaultRole`. Each tool result is a message of its own. */
export function readMessages(value: unknown, defaultRole: ChatMessage['role']): ChatMessage[] {
  if (value === null || value === undefined) return [];
  return (Array.isArray(value) ? asArray(value) : [value]).flatMap((item) => {
    if (defaultRole !== 'user' || !isObject(item) || !Object.isFrozen(item))
      return readMessage(item, defaultRole);
    const messages = sharedReadings.get(item) ?? readMessage(item, defaultRole);
    sharedReadings.set(item, messages);
    return messages;
  });
}

/** The text, reasoning and images of a string, a part or a list of parts. */
export function readParts(content: unknown): Content {
  return readContent(partsOf(content).map(plainPart));
}

/** Content that is a list of parts comes as JSON text; a message that merely is JSON stays text. */
export function partsOrText(content: unknown): unknown {
  const parts = asArray(structured(content));
  return parts.length > 0 && parts.every(isPart) ? parts : content;
}

function readMessage(value: unknown, defaultRole: ChatMessage['role']): ChatMessage[] {
  const message = unwrap(value);
  const type = asString(message.type) ?? '';
  const isItem = isCallOrResult(message) || type === 'reasoning';
  const stated = message.role ?? (LANGCHAIN_TYPE.test(type) ? type : isItem ? 'assistant' : undefined);
  const body = isItem ? message : (message.parts ?? message.content ?? (stated ? undefined : value));
  const parts = partsOf(body);

  const results = parts.flatMap(resultOf);
  const partCalls = parts.flatMap(callOf);
  const listed = listedCalls(message);
  // LangChain lists a reply's calls a second time, without those that the provider ran and answered.
  const answered = new Set(results.map(({ callId }) => callId));
  for (const { id } of listed) answered.delete(id);
  const hosted = partCalls.filter(({ id }) => id !== null && answered.has(id));
  const { text, reasoning, images } = readParts(parts.filter((part) => !resultBody(part) && !callBody(part)));
  const own = chatMessage(stated ?? defaultRole, {
    text,
    reasoning,
    images,
    calls: listed.length > 0 ? listed.concat(hosted) : partCalls,
    stopReason: asString(message.finish_reason ?? message.stop_reason ?? providerStop(message)),
    callId: asId(message.tool_call_id ?? message.toolCallId),
    toolName: asString(message.name),
    failed: message.status === 'error',
  });
  own.text ??= asString(message.refusal);
  own.reasoning ??= asString(
    message.reasoning_content ?? at(message, 'additional_kwargs', 'reasoning_content'),
  );
  const isEmpty = !own.text && own.images.length === 0 && own.calls.length === 0;
  if (results.length > 0 && isEmpty) return results;
  return own.calls.length > 0 ? [own, ...results] : results.concat(own);
}

function providerStop({ response_metadata: metadata }: JsonObject): unknown {
  return at(metadata, 'finish_reason') ?? at(metadata, 'stop_reason');
}

/** LangChain saves a message as a constructor call, as `{type, data}` or as a `[role, text]` pair. */
function unwrap(value: unknown): JsonObject {
  if (
    Array.isArray(value) &&
    value.length === 2 &&
    /^(?:user|human|ai|assistant|system)$/.test(asString(value[0]) ?? '')
  ) {
    return { role: value[0], content: value[1] };
  }
  const message = asObject(value);
  if (Array.isArray(message.blocks) && message.role) return fromBlocks(message);
  if (message.lc !== undefined && isObject(message.kwargs)) {
    const className = asString(asArray(message.id).at(-1)) ?? '';
    return className.includes('Message') ? { role: className, ...message.kwargs } : message;
  }
  const isStored = isObject(message.data) && LANGCHAIN_TYPE.test(asString(message.type) ?? '');
  return isStored ? { role: message.type, ...asObject(message.data) } : message;
}

/** LlamaIndex has `blocks` for parts, and the id of the call that a result answers among its further fields. */
function fromBlocks(message: JsonObject): JsonObject {
  const content = asObjects(message.blocks).map(({ block_type: type, ...block }) =>
    type === 'tool_call'
      ? { type, id: block.tool_call_id, name: block.tool_name, arguments: block.tool_kwargs }
      : { type, ...block },
  );
  return { tool_call_id: at(message, 'additional_kwargs', 'tool_call_id'), ...message, content };
}

function partsOf(content: unknown): unknown[] {
  return Array.isArray(content) ? asArray(content) : [content];
}

/** A GenAI, Gemini or Bedrock part, in the spelling that `readContent` knows. */
function plainPart(part: unknown): unknown {
  if (!isObject(part)) return part;
  if (part.type === 'blob') return { ...part, data: part.content };
  if (part.type === 'uri' && typeof part.uri === 'string' && part.uri.startsWith('data:'))
    return { url: part.uri };
  if (part.type === 'file' && typeof part.mediaType === 'string')
    return { ...part, mimeType: part.mediaType };
  if (part.type === undefined && typeof part.text === 'string' && isGeminiPart(part))
    return { type: 'text', ...part };
  const thought = at(part, 'reasoningContent', 'reasoningText', 'text');
  if (typeof thought === 'string') return { type: 'reasoning', text: thought };
  const isWords = part.type === 'text' || part.type === 'reasoning' || part.type === 'thinking';
  return isWords && typeof part.content === 'string' ? { type: part.type, text: part.content } : part;
}

function isGeminiPart(part: JsonObject): boolean {
  return Object.entries(part).every(
    ([key, value]) => key === 'text' || key.startsWith('thought') || value === null,
  );
}

function callOf(part: unknown): RequestedCall[] {
  const body = callBody(part);
  return body ? [requestedCall(body)] : [];
}

function resultOf(part: unknown): ChatMessage[] {
  const result = resultIn(part);
  if (!result) return [];
  const { value, ...fields } = result;
  const { text, images } = readResult(value);
  return [chatMessage('tool', { text, images, ...fields })];
}

/** A tool's result: content parts are read as such, and any other list or object is data, kept as its JSON text. */
export function readResult(value: unknown): Content {
  if (Array.isArray(value) && value.length > 0 && value.every(isPart)) return readParts(value);
  return { text: value === undefined || value === null ? null : asText(value), reasoning: null, images: [] };
}

export function isPart(part: unknown): boolean {
  return (
    isObject(part) && (PART_TYPE.test(asString(part.type) ?? '') || PART_KEY.test(Object.keys(part).join()))
  );
}
