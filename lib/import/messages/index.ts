// Plain message lists, as programs pass them to a model.
//
// Reads: OpenAI chat messages (`tool_calls`, the older `function_call`), OpenAI Responses items, Anthropic content
// blocks, and Gemini's, Bedrock's, LangChain's and ShareGPT's spellings. A list may be bare, one message a line, or
// wrapped in an object, with `tools`, `system`, the last `response` and a grade (`resolved`, `passed`, `reward`); a
// file may hold many.
// Ignores: encrypted reasoning, and every choice of a completion but the first.
// Specs: platform.openai.com/docs/api-reference (chat, responses); docs.anthropic.com/en/api/messages.
// To get a file: save the list that your program sends to the model as JSON.
import { digest } from '@/lib/trace/digest';
import { contentId } from '@/lib/trace/identity';
import type { Span } from '@/lib/trace/span';
import { readContent } from '../content';
import { exitCodeInText } from '../exit-in-text';
import { statusOfExit } from '../exit-status';
import type { FileImporter, RunDraft } from '../importer';
import { Transcript } from '../transcript';
import { providerUsage } from '../usage';
import { asArray, asObject, asString, at, isObject, type JsonObject } from '../values';
import { isBedrockResponse } from './bedrock';
import { peekConversation, readConversations, wrapperFields, type Conversation } from './conversations';
import { addMessages, isMessage } from './read';
import { readToolDefinitions } from './tools';

/** OpenAI's and Anthropic's have 24 random characters after their prefix; others use a UUID. */
const RANDOM_CALL_ID = /[A-Za-z\d]{20}|[\da-f]{4}-[\da-f]{12}/;

const LOG_TYPES = new Set<unknown>(['system', 'tool', 'model', 'function', 'observation']);

export const messageList: FileImporter = {
  format: 'messages',
  title: 'OpenAI or Anthropic message list',
  assumesScale: true,
  detect: (file) => peekConversation(file, isMessage)?.entries.some(isNoLogLine) ?? false,
  *read(file, context) {
    const report = (message: string): void => context.report({ path: file.path, message });
    const counts = new Map<string, number>();
    for (const conversation of readConversations(file, isMessage, report)) {
      yield numbered(readMessageList(conversation, file.name), counts);
    }
  },
};

/** Any program's log may have lines of the type `system`, `tool` or `model`. Only a conversation has the others. */
function isNoLogLine(entry: unknown): boolean {
  return isMessage(entry) && (at(entry, 'role') !== undefined || !LOG_TYPES.has(at(entry, 'type')));
}

/** Graded rows that hold one conversation are repeated trials. To keep only one of them would move the pass rate. */
function numbered(draft: RunDraft, counts: Map<string, number>): RunDraft {
  if (!draft.outcome || draft.id || draft.sourceId) return draft;
  const key = digest([contentId(draft), draft.task]);
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count === 1 ? draft : { ...draft, id: digest([key, count]) };
}

export function readMessageList({ entries, wrapper }: Conversation, file: string): RunDraft {
  const transcript = new Transcript({ file });
  const system = readContent(wrapper.system ?? wrapper.instructions ?? wrapper.system_prompt).text;
  if (system !== null) transcript.context({ index: null, role: 'system-prompt', input: system });

  const response = isObject(wrapper.response) ? wrapper.response : wrapper;
  addMessages(transcript, entries.concat(closingMessages(response)));

  const { spans } = transcript;
  for (const span of spans) if (span.kind === 'tool') readExitCode(span);
  const fields = wrapperFields(wrapper);
  const draft = {
    ...fields,
    id: fields.sourceId ? undefined : openingId(fields, spans),
    spans,
    tools: readToolDefinitions(wrapper.tools ?? wrapper.functions ?? at(wrapper, 'toolConfig', 'tools')),
  };
  const total = providerUsage(response.usage ?? wrapper.usage);
  if (!total || spans.some((span) => span.usage)) return draft;
  const { costUsd, ...tokens } = total;
  return { ...draft, tokens, costUsd };
}

/** A harness of one's own often writes a command's exit code into its output, and flags no error. */
function readExitCode(call: Span): void {
  call.exitCode ??= exitCodeInText(call.output);
  if (call.exitCode !== null && call.status !== 'error') call.status = statusOfExit(call.exitCode);
}

/**
 * A list that names no session is known by its steps up to its first tool call, if the provider drew that call's id at
 * random. It then keeps its id as it grows. Without such a call two runs may well open alike, so all of it counts.
 */
function openingId({ task, trial }: RunDraft, spans: Span[]): string | undefined {
  const first = spans.findIndex(({ kind }) => kind === 'tool');
  const callId = spans[first]?.id ?? '';
  if (!RANDOM_CALL_ID.test(callId)) return undefined;
  return digest([task, trial, callId, spans.slice(0, first).map(({ input, output }) => [input, output])]);
}

/** The reply that was saved beside the request. */
function closingMessages(response: JsonObject): unknown[] {
  const isWhole = asArray(response.choices).length > 0 || isBedrockResponse(response);
  if (isWhole || asString(response.role) === 'assistant') return [response];
  return asArray(response.output).filter((item) => isMessage(asObject(item)));
}
