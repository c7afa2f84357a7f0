// One turn of one judge: from the cache where it can be, and never a reply that was cut or refused.
import { tryParseJson } from '@/lib/import/json';
import { digest } from '@/lib/trace/digest';
import { excerpt } from '@/lib/trace/quote';
import { formatCount } from '@/lib/words/figures';
import type { Endpoint } from './config';
import { withNote, type Completion, type Conversation, type Message } from './conversation';
import type { ReplyCache } from './reply-cache';
import { MESSAGE_LENGTH, Rejected, type Send } from './send';

const BE_BRIEF = 'Your last reply was cut at the limit, and is lost. Think less, and call one tool.';

export interface Turn {
  /** As they were sent, which is how the provider has to see them again. */
  messages: Message[];
  completion: Completion;
}

export type Ask = (conversation: Conversation) => Promise<Turn>;

export function asker(endpoint: Endpoint, cache: ReplyCache, send: Send): Ask {
  const { name, protocol, baseUrl, model, extraBody, replyTokens } = endpoint;
  return async (conversation) => {
    const tries = [conversation.messages, withNote(conversation.messages, BE_BRIEF)].map((messages) => ({
      messages,
      key: digest([name, protocol, baseUrl, model, extraBody, { ...conversation, messages }]),
    }));
    // A second try that is in the cache spares the first, whose cut reply is not.
    for (const { messages, key } of tries) {
      const completion = tryParseJson((await cache.get(key)) ?? '') as Completion | undefined;
      if (completion) return { messages, completion };
    }
    for (const { messages, key } of tries) {
      const completion = await send({ ...conversation, messages });
      const { stop, text } = completion;
      if (stop === 'filtered')
        throw new Rejected(`The model or its filter refused. ${excerpt(text, MESSAGE_LENGTH)}`.trim());
      if (stop === 'overflowed') throw new Rejected('The reply was cut at the end of the context.', true);
      if (stop === 'capped') continue;
      await cache.set(key, JSON.stringify(completion));
      return { messages, completion };
    }
    throw new Rejected(`The reply was cut at ${formatCount(replyTokens)} tokens, twice. Raise replyTokens.`);
  };
}
