// Chat completions, as OpenAI and the servers that copy it speak them.
import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import { z } from 'zod';
import { stopOf } from '@/lib/facts/ending/stop-reason';
import { tryParseJson } from '@/lib/import/json';
import { isObject } from '@/lib/import/values';
import { errorMessage } from '@/lib/words/errors';
import type { Completion, Conversation, Message } from '../conversation';
import { clientOptions, type Complete, type Connection, type Usage } from './protocol';

const count = z.int().min(0);

const usageSchema = z.object({
  // Some servers state zeros where they count nothing.
  prompt_tokens: count.positive(),
  completion_tokens: count,
  total_tokens: count.nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: count.nullish() }).nullish(),
});

/** Loose, since Gemini signs each call in a field of its own, and wants that back. */
const callSchema = z.looseObject({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    /** Mistral's reasoning models give a list of parts. */
    content: z.union([z.string(), z.array(z.unknown())]).nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(callSchema).nullish(),
    /** DeepSeek and Moonshot refuse a history without the first; vLLM and OpenRouter use the others. */
    reasoning_content: z.unknown().optional(),
    reasoning: z.unknown().optional(),
    reasoning_details: z.unknown().optional(),
  }),
});

const replySchema = z.object({ choices: z.array(choiceSchema).min(1) });

/** How OpenRouter and DeepSeek say, with status 200, that the model broke off. */
const BROKEN_OFF = ['error', 'insufficient_system_resource'];

export function openAi(connection: Connection): Complete {
  const { model, replyTokens, extraBody } = connection.endpoint;
  let limitField = connection.endpoint.replyLimitField;

  async function create({ system, tools, messages }: Conversation, field: string): Promise<unknown> {
    const { default: OpenAi } = await import('openai');
    const options = { ...clientOptions(connection), adminAPIKey: null, organization: null, project: null };
    return new OpenAi(options).chat.completions.create({
      ...extraBody,
      model,
      [field]: replyTokens,
      tools: tools.map((schema) => ({ type: 'function', function: schema })),
      messages: [{ role: 'system', content: system }, ...messages.flatMap(messagesOf)],
    });
  }

  return async (conversation) => {
    const field = limitField;
    const reply = await create(conversation, field).catch((error: unknown) => {
      // A gateway may serve a reasoning model under any name.
      if (field !== 'max_tokens' || !asksForNewerField(error)) throw error;
      limitField = 'max_completion_tokens';
      return create(conversation, limitField);
    });
    return { completion: completionOf(reply, conversation), usage: usageOf(reply) };
  };
}

function asksForNewerField(error: unknown): boolean {
  const { status } = error as { status?: number };
  return status === 400 && /\buse \W?max_completion_tokens/i.test(errorMessage(error));
}

function messagesOf(message: Message): ChatCompletionMessageParam[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  if (message.role === 'assistant') return [message.echo as ChatCompletionMessageParam];
  return message.results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text }));
}

function completionOf(reply: unknown, { messages }: Conversation): Completion {
  const choice = replySchema.safeParse(reply).data?.choices[0];
  if (!choice) {
    const stated = isObject(reply) && reply.error ? ` ${JSON.stringify(reply.error)}` : '';
    throw new Error(`The reply is not a chat completion.${stated}`);
  }
  const { finish_reason: stopReason = null, message } = choice;
  if (BROKEN_OFF.includes(stopReason ?? '')) throw new Error(`The reply broke off (${stopReason}).`);

  const { content, refusal, tool_calls: stated, ...reasoning } = message;
  const calls = (stated ?? []).map((call, index) => ({
    call,
    id: call.id || `call_${messages.length}_${index}`,
    name: call.function.name,
    input: inputOf(call.function.arguments),
  }));
  // Servers parse the arguments in the history too, and refuse a request that holds broken ones.
  const sound = calls.map(({ call, id, name, input }) => ({
    ...call,
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input ?? {}) },
  }));
  return {
    text: refusal || (typeof content === 'string' ? content : ''),
    calls: calls.map(({ id, name, input }) => ({ id, name, input })),
    echo: {
      role: 'assistant',
      content: content ?? null,
      ...Object.fromEntries(Object.entries(reasoning).filter(([, value]) => value !== null)),
      ...(sound.length > 0 && { tool_calls: sound }),
    },
    stop: refusal ? 'filtered' : stopOf({ stopReason }),
  };
}

function inputOf(stated: unknown): Record<string, unknown> | null {
  const text = typeof stated === 'string' ? stated.trim() || '{}' : JSON.stringify(stated ?? {});
  // The first parser keeps a long integer as a `bigint`, which could be neither sent back nor cached.
  return isObject(tryParseJson(text)) ? (JSON.parse(text) as Record<string, unknown>) : null;
}

/** OpenAI counts reasoning within `completion_tokens`. xAI and Gemini count it only within the total. */
function usageOf(reply: unknown): Usage | null {
  const usage = z.object({ usage: usageSchema }).safeParse(reply).data?.usage;
  if (!usage) return null;
  const { prompt_tokens: input, completion_tokens: completion, total_tokens: total } = usage;
  const reasoning = usage.completion_tokens_details?.reasoning_tokens ?? 0;
  const apart = reasoning > completion ? reasoning : 0;
  return { input, output: Math.max(completion + apart, (total ?? 0) - input) };
}
