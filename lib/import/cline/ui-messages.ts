// `ui_messages.json`: what Cline showed its user. Each request of the model has an entry, which holds its usage.
import type { Ending } from '@/lib/trace/run';
import type { Usage } from '@/lib/trace/span';
import { tryParseJson } from '../json';
import { reportedUsage } from '../stated-usage';
import { asTime } from '../time';
import type { Entry } from '../transcript';
import { sumKnown } from '../usage';
import { asNumber, asObject, asString, type JsonObject } from '../values';

export interface Request {
  startedAt: number | null;
  usage: Usage | null;
  /** Why its reply broke off. */
  failure: string | null;
  /** What else happened up to the next request: failed attempts, and usage that no reply accounts for. */
  asides: Aside[];
}

export interface Aside {
  kind: 'llm' | 'other';
  entry: Entry;
}

export interface UiLog {
  /** By the position of their replies in the history, which for an unanswered request is past its end. */
  requests: Map<number, Request[]>;
  endedAt: number | null;
  /** Only where the task stopped at a limit. */
  ending: Ending | null;
}

const LIMITS = new Set<unknown>(['mistake_limit_reached', 'auto_approval_max_req_reached']);
/** Tokens that were spent on calls which the history does not hold. */
const OTHER_USAGE = new Map<unknown, string>([
  ['deleted_api_reqs', 'requests undone by a checkpoint'],
  ['subagent_usage', 'subagents'],
]);

export function isUiMessage({ ts, type, say, ask }: JsonObject): boolean {
  return typeof ts === 'number' && typeof (type === 'say' ? say : type === 'ask' ? ask : null) === 'string';
}

export function readUiLog(entries: JsonObject[], history: JsonObject[]): UiLog {
  // Opening an old task adds an offer to resume it, which is no part of the work.
  const shown = entries.filter(({ ask }) => !asString(ask)?.startsWith('resume_'));
  const replies = history.flatMap(({ role }, position) => (role === 'assistant' ? [position] : []));
  const requests = new Map<number, Request[]>();
  let [count, request] = [0, null as Request | null];
  for (const entry of shown) {
    if (entry.say !== 'api_req_started') {
      request?.asides.push(...asideOf(entry));
      continue;
    }
    // The entry is made just before its request's message joins the history. Early versions do not say where.
    const last = asNumber(entry.conversationHistoryIndex);
    const position = Math.min(
      (last === null ? replies[count++] : replyAfter(last, history)) ?? Infinity,
      history.length,
    );
    const info = infoOf(entry);
    request = {
      startedAt: asTime(entry.ts),
      usage: usageOfInfo(info),
      failure: asString(info.streamingFailedMessage),
      asides: [],
    };
    requests.set(position, [...(requests.get(position) ?? []), request]);
  }
  const limit = shown.at(-1)?.ask;
  return {
    requests,
    endedAt: asTime(shown.at(-1)?.ts),
    ending: LIMITS.has(limit) ? { kind: 'limit', name: asString(limit) } : null,
  };
}

function replyAfter(position: number, history: JsonObject[]): number {
  return history[position + 1]?.role === 'assistant' ? position + 1 : position + 2;
}

function asideOf(shown: JsonObject): Aside[] {
  const time = asTime(shown.ts);
  const entry = { index: null, id: `ui-${time}`, startedAt: time, endedAt: time };
  const name = OTHER_USAGE.get(shown.say);
  if (name) return [{ kind: 'other', entry: { ...entry, name, usage: usageOfInfo(infoOf(shown)) } }];
  // The last retry is shown twice: as one that failed, and as a question to the user.
  const isRetry = shown.say === 'error_retry' && infoOf(shown).failed !== true;
  if (!isRetry && shown.ask !== 'api_req_failed') return [];
  const error = asString(isRetry ? infoOf(shown).errorMessage : shown.text);
  return [{ kind: 'llm', entry: { ...entry, name: 'API error', status: 'error', error } }];
}

function infoOf({ text }: JsonObject): JsonObject {
  return asObject(tryParseJson(asString(text) ?? ''));
}

function usageOfInfo({ tokensIn, tokensOut, cacheReads, cacheWrites, cost }: JsonObject): Usage | null {
  const input = sumKnown(tokensIn, cacheReads, cacheWrites);
  return reportedUsage({ input, cached: cacheReads, output: tokensOut, costUsd: cost });
}
