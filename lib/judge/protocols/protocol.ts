// What the two protocols share. Their SDKs are loaded only when a request is made.
import type { Endpoint } from '../config';
import type { Completion, Conversation } from '../conversation';

export interface Connection {
  endpoint: Endpoint;
  key: string | null;
  timeoutMs: number;
}

export interface Usage {
  /** All of it, cached or not. */
  input: number;
  /** With the reasoning. */
  output: number;
  /** The part of the input that was written to the provider's prompt cache, which costs extra. */
  cacheWrites?: number;
}

/** Makes one request. `usage` is null where the endpoint does not say. */
export type Complete = (
  conversation: Conversation,
) => Promise<{ completion: Completion; usage: Usage | null }>;

/** Handed to the SDKs in place of a key. Given none, they would look for one in the environment and on disk. */
const PLACEHOLDER_KEY = 'set-by-faultline';

/** The SDKs also take headers from their own environment variables, which were not meant for this endpoint. */
const SENT_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  timeout: number;
  maxRetries: number;
  logLevel: 'off';
  fetch: typeof fetch;
}

export function clientOptions({ endpoint, key, timeoutMs }: Connection): ClientOptions {
  return {
    baseURL: endpoint.baseUrl,
    apiKey: PLACEHOLDER_KEY,
    timeout: timeoutMs,
    // Each try has to be booked against the budget, so the retrying is ours.
    maxRetries: 0,
    logLevel: 'off',
    fetch(url, init) {
      const headers = new Headers(
        [...new Headers(init?.headers)].filter(([name]) => SENT_HEADERS.includes(name)),
      );
      if (key && endpoint.protocol === 'openai') headers.set('authorization', `Bearer ${key}`);
      else if (key) headers.set('x-api-key', key);
      // A redirect would take the key and the trace to an address that nobody configured. The SDKs' own timeout
      // does not cover a body that stalls.
      return fetch(url, { ...init, headers, redirect: 'manual', signal: AbortSignal.timeout(timeoutMs) });
    },
  };
}
