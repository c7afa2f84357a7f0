// Anthropic's messages.
import type { ContentBlockParam, MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import { stopOf } from '@/lib/facts/ending/stop-reason';
import { isObject } from '@/lib/import/values';
import type { Completion, Message } from '../conversation';
import { clientOptions, type Complete, type Connection, type Usage } from './protocol';

const count = z.int().min(0);

const usageSchema = z.object({
  input_tokens: count,
  /** Thinking is within it. */
  output_tokens: count,
  cache_read_input_tokens: count.nullish(),
  cache_creation_input_tokens: count.nullish(),
});

const replySchema = z.object({
  content: z.array(z.looseObject({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ explanation: z.string().nullish() }).nullish(),
});

export function anthropic(connection: Connection): Complete {
  const { model, replyTokens, extraBody } = connection.endpoint;
  return async ({ system, tools, messages }) => {
    const { default: Anthropic } = await import('@anthropic-ai/sdk');
    const reply = await new Anthropic(clientOptions(connection)).messages.create({
      ...extraBody,
      model,
      max_tokens: replyTokens,
      system,
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: parameters,
      })),
      messages: messages.map(messageOf),
    });
    return { completion: completionOf(reply), usage: usageOf(reply) };
  };
}

function messageOf(message: Message): MessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'assistant')
    return { role: 'assistant', content: message.echo as ContentBlockParam[] };
  return {
    role: 'user',
    content: message.results.map(({ id, text, isError }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: text,
      is_error: isError,
    })),
  };
}

function completionOf(reply: unknown): Completion {
  const message = replySchema.safeParse(reply).data;
  if (!message) throw new Error('The reply is not a message.');
  // The API gives empty text blocks, and refuses them in a request.
  const blocks = message.content.filter(({ type, text }) => type !== 'text' || text?.trim());
  const uses = blocks.filter(({ type }) => type === 'tool_use');
  return {
    text: message.stop_details?.explanation ?? blocks.map(({ text }) => text ?? '').join(''),
    calls: uses.map(({ id, name, input }) => ({
      id: String(id),
      name: String(name),
      input: isObject(input) ? input : null,
    })),
    echo: blocks.map((block) =>
      uses.includes(block) && !isObject(block.input) ? { ...block, input: {} } : block,
    ),
    stop: stopOf({ stopReason: message.stop_reason ?? null }),
  };
}

function usageOf(reply: unknown): Usage | null {
  const usage = z.object({ usage: usageSchema }).safeParse(reply).data?.usage;
  if (!usage) return null;
  const cacheWrites = usage.cache_creation_input_tokens ?? 0;
  const input = usage.input_tokens + cacheWrites + (usage.cache_read_input_tokens ?? 0);
  // Some servers state zeros where they count nothing.
  return input > 0 ? { input, output: usage.output_tokens, cacheWrites } : null;
}
