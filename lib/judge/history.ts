// Keeps a conversation within the context. Providers bind a reply's reasoning to all that came before it, and refuse
// a history that was edited. So one that is full starts over, as a single message that holds the newest results.
import { sum } from 'd3-array';
import { replyText } from '@/lib/investigate/reply';
import { excerpt } from '@/lib/trace/quote';
import type { Message, ToolCall } from './conversation';
import { tokensIn } from './room';

export interface Exchange {
  /** What the judge wrote beside its call. */
  said: string;
  call: ToolCall;
  result: string;
}

const STARTED_OVER =
  'Your context was full, so older results were dropped. These are your calls so far, in order.';
const DROPPED = 'Its result was dropped.';

/** Enough for a refused submission to be corrected; and for a call to be recognised. */
const CALL_LENGTH = { kept: 2000, dropped: 150 };

/** Starting over leaves room to go on, unless the newest result alone takes it. */
const REFILL_SHARE = 0.7;

export function tokensOf(messages: readonly Message[]): number {
  return sum(messages, (message) => {
    if (message.role === 'user') return tokensIn(message.text);
    if (message.role === 'assistant') return tokensIn(JSON.stringify(message.echo));
    return sum(message.results, ({ id, text }) => tokensIn(id + text));
  });
}

export function startedOver(opening: string, exchanges: readonly Exchange[], room: number): Message[] {
  const parts: string[] = [];
  let used = tokensIn(opening + STARTED_OVER);
  for (const [age, { said, call, result }] of exchanges.toReversed().entries()) {
    const words = `${call.name} ${JSON.stringify(call.input)}\n${said}`.trim();
    const told = (length: number, outcome: string): string =>
      `${replyText({ data: [{ heading: 'your call', text: excerpt(words, length) }] })}\n${outcome}`;
    const limit = age === 0 ? room : room * REFILL_SHARE;
    const whole = [told(CALL_LENGTH.kept, result), told(CALL_LENGTH.dropped, result)];
    const bare = told(CALL_LENGTH.dropped, DROPPED);
    const part =
      whole.find((text) => used + tokensIn(text) <= limit) ?? (used + tokensIn(bare) <= room ? bare : null);
    if (part === null) break;
    parts.unshift(part);
    used += tokensIn(part);
  }
  const text = parts.length === 0 ? opening : [opening, STARTED_OVER, ...parts].join('\n\n');
  return [{ role: 'user', text }];
}
