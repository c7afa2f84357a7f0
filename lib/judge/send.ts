// Gets a reply within the budget, tries again where that can help, and tells a run's fault from the set-up's.
import { setTimeout as sleep } from 'node:timers/promises';
import { classify, PROVIDER_KINDS, type ProviderErrorKind } from '@/lib/facts/errors/classify';
import { excerpt } from '@/lib/trace/quote';
import { errorMessage } from '@/lib/words/errors';
import { costOf, worstCostOf, type Spend, type Spending } from './budget';
import type { Completion, Conversation } from './conversation';
import { anthropic } from './protocols/anthropic';
import { openAi } from './protocols/openai';
import type { Connection } from './protocols/protocol';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
export const MESSAGE_LENGTH = 300;

/** A shorter one is a stand-in for a local server, such as `none`, and may well be a word of a reply. */
const SHORTEST_KEY = 8;

/** Below 500, the statuses that both SDKs try again. */
const PASSING_STATUSES = [408, 409, 429];

/** Providers give these both for what a run holds and for a wrong model, field or key. */
const AMBIGUOUS_STATUSES = [400, 422];

/** These mostly mean a revoked key or an outage. But a firewall or a local server may give one for a single run's text. */
const DOUBTFUL_STATUSES = [403, 500];

const withoutRun = (conversation: Conversation): Conversation => ({
  ...conversation,
  messages: [{ role: 'user', text: 'This only tests the connection. Reply with one word.' }],
});

/** The judge could not read this run, and may well read the next. */
export class Rejected extends Error {
  constructor(
    message: string,
    readonly tooLong = false,
  ) {
    super(message);
  }
}

interface Failure {
  /** Undefined where no answer came. */
  status: number | undefined;
  kind: ProviderErrorKind | undefined;
  message: string;
  waitMs: number | null;
}

/** Throws `Rejected`, `BudgetReached`, or an error that every other run would meet too. */
export type Send = (conversation: Conversation) => Promise<Completion>;

export function sender(connection: Connection, spend: Spend, retries: number): Send {
  const { endpoint, key } = connection;
  const complete = (endpoint.protocol === 'openai' ? openAi : anthropic)(connection);
  const withoutKey = (text: string): string =>
    key && key.length >= SHORTEST_KEY ? text.replaceAll(key, '[key]') : text;
  let hasReplied = false;

  async function tryOnce(conversation: Conversation): Promise<Spending<Completion | Failure>> {
    try {
      const { completion, usage } = await complete(conversation);
      hasReplied = true;
      const result = JSON.parse(JSON.stringify(completion), (_, value: unknown) =>
        typeof value === 'string' ? withoutKey(value).toWellFormed() : value,
      ) as Completion;
      return { result, cost: usage && costOf(endpoint, usage) };
    } catch (error) {
      const failure = failureOf(error, withoutKey(errorMessage(error)));
      // A request that was turned away is not billed. One that broke off may be.
      const turnedAway = (failure.status ?? Infinity) < 500 || neverConnected(error);
      return { result: failure, cost: turnedAway ? { tokens: 0, usd: 0 } : null };
    }
  }

  const request = (conversation: Conversation): Promise<Completion | Failure> =>
    spend(worstCostOf(endpoint, conversation), () => tryOnce(conversation));

  async function persist(conversation: Conversation): Promise<Completion | Failure> {
    for (let attempt = 0; ; attempt++) {
      const result = await request(conversation);
      if ('echo' in result || !mayPass(result) || attempt >= retries) return result;
      await sleep(Math.min(LONGEST_WAIT_MS, result.waitMs ?? FIRST_WAIT_MS * 2 ** attempt));
    }
  }

  /** Where the error's words do not say, the same request without the run does. */
  async function isRunsFault(failure: Failure, conversation: Conversation): Promise<boolean> {
    const { status = 0, kind } = failure;
    if (isOfContent(failure)) return true;
    if (!AMBIGUOUS_STATUSES.includes(status) || kind === 'quota' || kind === 'credentials') return false;
    if (!hasReplied) await persist(withoutRun(conversation));
    return hasReplied;
  }

  return async (conversation) => {
    const result = await persist(conversation);
    if ('echo' in result) return result;
    const tooLong = result.kind === 'overflow';
    const advice = tooLong ? ' A lower contextTokens makes requests shorter.' : '';
    if (await isRunsFault(result, conversation))
      throw new Rejected(`The provider rejected the request: ${result.message}${advice}`, tooLong);
    if (
      DOUBTFUL_STATUSES.includes(result.status ?? 0) &&
      'echo' in (await request(withoutRun(conversation)))
    ) {
      // An outage may just have ended.
      const again = await request(conversation);
      if ('echo' in again) return again;
      if (again.status === result.status)
        throw new Rejected(
          `The provider answers this run with status ${result.status}, and takes other requests.`,
        );
    }
    throw new Error(`The judge ${endpoint.name} failed: ${result.message}`);
  };
}

function failureOf(error: unknown, words: string): Failure {
  const { status, headers, code } = error as { status?: number; headers?: Headers; code?: unknown };
  const stated = classify(typeof code === 'string' ? `${code} ${words}` : words, PROVIDER_KINDS)?.kind;
  const kind = status === 413 ? 'overflow' : stated;
  // Providers repeat part of a key that they refuse.
  const refusesKey = status === 401 || (status === 403 && kind !== 'filter' && kind !== 'quota');
  const seconds = Number.parseFloat(headers?.get('retry-after') ?? '');
  return {
    status,
    kind,
    message: refusesKey ? `it refused the key (status ${status}).` : excerpt(words, MESSAGE_LENGTH),
    waitMs: seconds >= 0 ? seconds * 1000 : null,
  };
}

/** A rate limit on tokens is worded like a request that is too long, and passes. */
function isOfContent({ status, kind }: Failure): boolean {
  return (kind === 'overflow' || kind === 'filter') && status !== 429 && status !== 401;
}

function mayPass(failure: Failure): boolean {
  const { status } = failure;
  return (
    !isOfContent(failure) && (status === undefined || status >= 500 || PASSING_STATUSES.includes(status))
  );
}

/** The SDK's error wraps that of `fetch`, which wraps the socket's. */
function neverConnected(error: unknown): boolean {
  const code = (error as { cause?: { cause?: { code?: string } } }).cause?.cause?.code;
  return code === 'ECONNREFUSED' || code === 'ENOTFOUND';
}
