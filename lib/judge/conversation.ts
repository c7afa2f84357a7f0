// What is sent to a judge and what comes back, in neither protocol's terms. All of it is JSON-safe.
import type { Stop } from '@/lib/facts/ending/stop-reason';
import type { ToolResult } from '@/lib/investigate/tool';

export interface ToolSchema {
  name: string;
  description: string;
  parameters: { type: 'object'; [keyword: string]: unknown };
}

export interface ToolCall {
  id: string;
  name: string;
  /** Null where the arguments are no JSON object. */
  input: Record<string, unknown> | null;
}

export interface Completion {
  text: string;
  calls: ToolCall[];
  /** The reply in its protocol's form. Providers want its reasoning and signatures back as they gave them. */
  echo: unknown;
  stop: Stop | null;
}

export interface CallResult extends ToolResult {
  id: string;
}

export type Message =
  | { role: 'user'; text: string }
  | { role: 'assistant'; echo: unknown }
  | { role: 'results'; results: CallResult[] };

/** `system` and `tools` hold our own words alone. */
export interface Conversation {
  system: string;
  tools: ToolSchema[];
  messages: Message[];
}

/** Adds our words to the last message, since some servers take no user's message after a tool's result. */
export function withNote(messages: readonly Message[], note: string): Message[] {
  const last = messages.at(-1);
  const noted = <Part extends { text: string }>(part: Part): Part => ({
    ...part,
    text: `${part.text}\n\n${note}`,
  });
  if (last?.role === 'user') return messages.with(-1, noted(last));
  if (last?.role !== 'results') return [...messages, { role: 'user', text: note }];
  const results = last.results.map((result, at, all) => (at === all.length - 1 ? noted(result) : result));
  return messages.with(-1, { ...last, results });
}
