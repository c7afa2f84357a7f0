// What a key says of the values below it, by the words that producers of traces have in common.
import { LRUCache } from 'lru-cache';
import type { JsonObject } from '../values';

export interface Meaning {
  /** `tool` is anything to do with a tool, `arguments` what it was given, and `result` its answer. */
  about: 'result' | 'arguments' | 'tool' | null;
  /** Its numbers are tokens that were spent. */
  isUsage: boolean;
  /** Whose turn of a conversation it marks. */
  turn: 'user' | 'agent' | null;
  /** Its strings are ids, names, times or states. */
  isLabel: boolean;
  /** All below it is a grader's, or describes the program: no part of what the agent did. */
  isAside: boolean;
}

/** Keys whose value says what kind of record this is. OTLP names each attribute with `key`. */
const KIND_KEYS = ['role', 'type', 'kind', 'event', 'speaker', 'source', 'from', 'key'];
const KIND = /^[a-z][\w.:/-]{0,60}$/i;

/** With one of these, a number in and a number out are tokens, whatever their record is called. */
const BESIDE_COUNTS = ['cache', 'cached', 'cacheRead', 'reasoning', 'total'];

// These are matched against a key in lower case, with `_` between its words. A kind is in brackets.
const RESULT =
  /^\[(?:tool|function)\]$|(?:tool|function)\w{0,6}(?:result|response|output|return)|observation/;
const ARGUMENTS = /^(?:input|args|arguments|parameters|params)$/;
const TOOL = /tool|function|command|result|output|stdout/;
const LABEL = /(?:^|_)(?:(?:uu)?ids?|name|type|role|kind|key|status|state|time(?:stamp)?|at|version|choice)$/;
const USER_TURN = /^\[(?:user|human)(?:_\w+)?\]$/;
const AGENT_TURN =
  /^\[(?:assistant|ai|gpt|agent|model|tool|function|llm)(?:_\w+)?\]$|^(?:tool_calls?|observation|thought|completion|choices|span_id)$/;
const USAGE =
  /usage(?:_metadata|_details)?\]?$|^tokens$|(?:input|output|prompt|completion|candidates|total|cached?)_\w{0,16}token|token_count|tokens_(?:in|out|sent|received|used)/;
const NOT_SPENT =
  /max|limit|budget|window|remaining|context|threshold|cost|price|usd|rate|per_|_ids|logprob|cpu|mem|disk|time|_ms|second|bytes/;
const ASIDE = /^(?:scores|evaluations?|serialized|\w*schema|logprobs)$|stack_?trace|^\[score\]$/;

/** A job's files repeat a few hundred keys. */
const known = new LRUCache<string, Meaning & { isNotSpent: boolean }>({
  max: 5000,
  memoMethod(key) {
    const words = key.replace(/(?<=[a-z])(?=[A-Z])|[ .:/-]/g, '_').toLowerCase();
    return {
      about: RESULT.test(words)
        ? 'result'
        : ARGUMENTS.test(words)
          ? 'arguments'
          : TOOL.test(words)
            ? 'tool'
            : null,
      isUsage: USAGE.test(words),
      isNotSpent: NOT_SPENT.test(words),
      turn: AGENT_TURN.test(words) ? 'agent' : USER_TURN.test(words) ? 'user' : null,
      isLabel: LABEL.test(words),
      isAside: ASIDE.test(words),
    };
  },
});

/** Any text can be a key. */
const LONGEST_KEY = 80;

export function meaningOf(key: string, above: Meaning | null): Meaning {
  const own = known.memo(key.slice(0, LONGEST_KEY));
  const inherited = above?.about ?? null;
  const about = aboutBelow(inherited, own.about);
  return {
    about,
    isUsage: (above?.isUsage === true || (own.isUsage && inherited !== 'arguments')) && !own.isNotSpent,
    turn: own.turn,
    isLabel: own.isLabel,
    isAside: own.isAside || above?.isAside === true,
  };
}

function aboutBelow(above: Meaning['about'], own: Meaning['about']): Meaning['about'] {
  if (above === 'result' || above === 'arguments') return above;
  // Only a tool has arguments: a model's call has an input too, and so has its usage.
  return own === 'arguments' && above === null ? null : (own ?? above);
}

/** The record's type or role, in brackets so that it is no key. */
export function kindOf(record: JsonObject): string | null {
  for (const key of KIND_KEYS) {
    const value = record[key];
    if (typeof value === 'string' && KIND.test(value)) return `[${value}]`;
  }
  const countsTokens =
    typeof record.input === 'number' &&
    typeof record.output === 'number' &&
    BESIDE_COUNTS.some((key) => key in record);
  return countsTokens ? '[usage]' : null;
}
