// The recording proxy. Bytes pass both ways as they come, unchanged; a copy is read once they have passed.
import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo, Server } from 'node:net';
import { finished } from 'node:stream/promises';
import type { WireEnd } from '@/lib/import/capture/record';
import { createHttpServer } from '@/lib/settings/http-server';
import type { Secrets } from './secrets';
import type { Answer, WireLog } from './wire-log';

const MODEL_CALL = /\/(?:chat\/completions|responses(?:\/compact)?|messages)\/?$/;
const KEY_HEADERS = ['authorization', 'x-api-key', 'api-key'];
const HOP_BY_HOP = [
  'host',
  'connection',
  'keep-alive',
  'transfer-encoding',
  'upgrade',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'expect',
];

export interface Upstream {
  /** Each as its SDK's base URL: OpenAI's ends in the API's version, and Anthropic's need not. */
  openai: string;
  anthropic: string;
  /** The agent is given `dummy`, and the provider `real`. */
  key?: { dummy: string; real: string };
}

export interface Proxy {
  url: string;
  /** Resolves once every call is on record. */
  stop(): Promise<void>;
}

/** `socket` is one that listens already, as in a sandbox. */
export async function startProxy(
  upstream: Upstream,
  log: WireLog,
  secrets: Secrets,
  socket?: Server,
): Promise<Proxy> {
  const agents = {
    'http:': new http.Agent({ keepAlive: true, noDelay: true }),
    'https:': new https.Agent({ keepAlive: true, noDelay: true }),
  };
  const open = new Set<Promise<void>>();

  async function forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const target = targetOf(request, upstream);
    const headers = withoutHops(request.headers);
    for (const name of KEY_HEADERS) {
      const value = headers[name];
      if (typeof value !== 'string') continue;
      secrets.add(value.replace(/^\w+ /, ''));
      if (upstream.key) headers[name] = value.replace(upstream.key.dummy, () => upstream.key?.real ?? '');
    }
    const isSecure = target.protocol === 'https:';
    const outgoing = (isSecure ? https : http).request(target, {
      method: request.method,
      headers,
      agent: agents[isSecure ? 'https:' : 'http:'],
    });
    const [startedAt, chunks] = [Date.now(), [] as Buffer[]];
    request.on('data', (chunk: Buffer) => chunks.push(chunk)).pipe(outgoing);
    // Where the provider has gone, the request is still read to its end, for the record.
    outgoing.on('unpipe', () => request.resume());
    const received = finished(request).catch(() => undefined);
    const answered = relay(outgoing, response, received);
    await received;

    const path = (request.url ?? '').split('?')[0] ?? '';
    if (request.method !== 'POST' || !MODEL_CALL.test(path) || !request.complete) return;
    // Reading a long request takes a moment, in which the provider should already be at work on it.
    if (!outgoing.writableFinished)
      await Promise.race([once(outgoing, 'finish').catch(() => undefined), answered]);
    const number = log.request(path, { headers: request.headers, chunks }, startedAt);
    const answer = await answered;
    log.response(number, answer, Date.now());
  }

  const server = createHttpServer({ noDelay: true }).on('request', (request, response) => {
    // A page in a browser is no agent, and could otherwise spend the key.
    if (request.headers.origin !== undefined || !request.url?.startsWith('/'))
      return void response.writeHead(403).end();
    const call = forward(request, response)
      .catch((error: unknown) => {
        console.error('A call could not be recorded:', error);
        if (!response.writableEnded) response.destroy();
      })
      .finally(() => open.delete(call));
    open.add(call);
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(socket ?? { port: 0, host: '127.0.0.1' }), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close().closeAllConnections();
      await Promise.all(open);
      for (const agent of Object.values(agents)) agent.destroy();
    },
  };
}

/** A break on either side is passed on as a break, so that the agent meets just what it would have met. */
function relay(
  outgoing: http.ClientRequest,
  response: ServerResponse,
  received: Promise<void>,
): Promise<Answer> {
  return new Promise((resolve) => {
    const answer: Omit<Answer, 'end'> = { status: null, headers: {}, chunks: [] };
    const finish = (end: WireEnd, failure?: string): void => resolve({ ...answer, end, failure });
    const breakOff = (failure?: string): void => {
      finish('cut', failure);
      if (response.headersSent) response.socket?.end();
      else void received.then(() => response.destroy());
    };
    outgoing.on('response', (incoming) => {
      Object.assign(answer, { status: incoming.statusCode, headers: incoming.headers });
      response.writeHead(incoming.statusCode ?? 502, withoutHops(incoming.headers)).flushHeaders();
      incoming.pipe(response);
      incoming.on('data', (chunk: Buffer) => answer.chunks.push(chunk));
      incoming.on('end', () => setImmediate(finish, 'complete'));
      incoming.on('error', () => breakOff());
    });
    outgoing.on('error', (error: NodeJS.ErrnoException) =>
      breakOff(answer.status === null ? (error.code ?? error.message) : undefined),
    );
    response.on('close', () => {
      if (response.writableEnded) return;
      finish('abandoned');
      outgoing.destroy();
    });
  });
}

function targetOf({ url = '/', headers }: IncomingMessage, upstream: Upstream): URL {
  const isAnthropic = 'anthropic-version' in headers || url.startsWith('/v1/messages');
  const target = new URL(isAnthropic ? upstream.anthropic : upstream.openai);
  const [base, [path = '', ...query]] = [target.pathname.replace(/\/+$/, ''), url.split('?')];
  const hasVersion = isAnthropic ? base.endsWith('/v1') : base !== '';
  target.pathname = base + (hasVersion ? path.replace(/^\/v1(?=\/)/, '') : path);
  target.search = [target.search.slice(1), query.join('?')].filter(Boolean).join('&');
  return target;
}

function withoutHops(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.includes(name)));
}
