import type { Span } from '@/lib/trace/span';

/**
 * Why the provider says that a reply ended.
 * - `done`: the model ended it; `call`: it ended it to call a tool
 * - `capped`: it reached the limit on output tokens; `overflowed`: the end of the context window
 * - `filtered`: a safety filter stopped it
 * - `malformed`: the provider threw away a call that it could not parse
 */
export type Stop = 'done' | 'call' | 'capped' | 'overflowed' | 'filtered' | 'malformed';

/** The words of OpenAI, Anthropic, Gemini, Bedrock, Inspect and the AI SDK, in lower case and run together. */
const WORDS: Record<Stop, string> = {
  done: 'stop endturn stopsequence',
  call: 'tooluse toolcalls functioncall',
  capped: 'length maxtokens maxoutputtokens',
  overflowed: 'modellength modelcontextwindowexceeded',
  filtered:
    'contentfilter contentfiltered safety recitation prohibitedcontent blocklist spii refusal guardrailintervened',
  malformed: 'malformedfunctioncall unexpectedtoolcall malformedtooluse',
};

const STOPS = new Map(
  Object.entries(WORDS).flatMap(([stop, words]) => words.split(' ').map((word) => [word, stop as Stop])),
);

/** Null where the source gives no reason, or one that says nothing, such as `unknown`. */
export function stopOf({ stopReason }: Pick<Span, 'stopReason'>): Stop | null {
  return STOPS.get((stopReason ?? '').toLowerCase().replaceAll('_', '').replaceAll('-', '')) ?? null;
}
