// How much fits in a judge's context. Its tokenizer is not at hand, so sizes are estimates that err high.
import { sum } from 'd3-array';
import { FRAME, MOST_REPLY, type Reply } from '@/lib/investigate/reply';
import { Refusal, type Tool } from '@/lib/investigate/tool';
import { excerpt } from '@/lib/trace/quote';
import type { Endpoint } from './config';
import type { Conversation } from './conversation';

/** The chat template's own tokens, and our notes between turns. */
const FRAME_TOKENS = 300;

/** Our instructions and the tools' schemas are plain English. */
const OWN_BYTES_PER_TOKEN = 4;

/** The brief and one result leave room for the calls between them. */
const RESULT_SHARE = 0.4;

/** What `Session.longestReply` takes at least. */
const SHORTEST_REPLY = 3000;

/** By `tokensIn`, of ordinary traces. */
const CHARACTERS_PER_TOKEN = 2;

/** The fence around a reply's data, and our note on a cut. */
const FENCE_TOKENS = 120;

const MARGIN = 0.9;

const CUT = '[cut: no more fits your context]';

/** Words take a token for three letters at worst. Digits, signs and other scripts may take nearly one a byte. */
export function tokensIn(text: string): number {
  const dense = text.replace(/[A-Za-z ]+/g, '');
  return Math.ceil((text.length - dense.length) / 3 + Buffer.byteLength(dense) * 0.75);
}

export function ownTokens({ system, tools }: Omit<Conversation, 'messages'>): number {
  return FRAME_TOKENS + Math.ceil(Buffer.byteLength(system + JSON.stringify(tools)) / OWN_BYTES_PER_TOKEN);
}

/** The tokens that the messages may take. */
export function roomFor(frame: Omit<Conversation, 'messages'>, endpoint: Endpoint): number {
  return endpoint.contextTokens - endpoint.replyTokens - ownTokens(frame);
}

export function longestReplyIn(room: number): number {
  const characters = Math.floor(room * RESULT_SHARE * CHARACTERS_PER_TOKEN);
  return Math.max(SHORTEST_REPLY, Math.min(MOST_REPLY, characters));
}

/**
 * Tools count characters, so a reply in a dense script may still be too long. The tool is then asked for less, so
 * that its note on the next page stays true, and only at the last are its longest sections cut.
 */
export function within(tool: Tool, room: number): Tool {
  const allowed = room * RESULT_SHARE - FENCE_TOKENS;
  return {
    ...tool,
    async run(input, context) {
      try {
        const reply = await tool.run(input, context);
        const fitting = Math.floor((context.room * allowed * MARGIN) / tokensOfReply(reply));
        const less = Math.max(SHORTEST_REPLY - FRAME, fitting);
        const isTooLong = tokensOfReply(reply) > allowed && less < context.room;
        return cutTo(isTooLong ? await tool.run(input, { ...context, room: less }) : reply, allowed);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal(error.message, cutTo({ data: error.data, note: error.message }, allowed).data);
      }
    },
  };
}

function tokensOfReply({ data = [], note = '' }: Reply): number {
  return tokensIn(note) + sum(data, ({ heading, text }) => tokensIn(`#mark ${heading}\n${text}\n`));
}

function cutTo(reply: Reply, allowed: number): Reply {
  for (let length = MOST_REPLY; ; length = Math.floor(length * MARGIN)) {
    const data = reply.data?.map(({ heading, text }) => ({
      heading,
      text: text.length > length + CUT.length ? `${excerpt(text, length)}\n${CUT}` : text,
    }));
    if (length === 0 || tokensOfReply({ ...reply, data }) <= allowed) return { ...reply, data };
  }
}
