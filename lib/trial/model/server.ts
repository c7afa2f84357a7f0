// A model on loopback whose replies come from code.
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { requestMessages, type WireMessage } from '@/lib/import/capture/messages';
import { tryParseJson } from '@/lib/import/json';
import { readToolDefinitions } from '@/lib/import/messages/tools';
import { asObject, asString } from '@/lib/import/values';
import { createHttpServer } from '@/lib/settings/http-server';
import type { ToolDefinition } from '@/lib/trace/run';
import { PROTOCOLS, type Meta, type Protocol } from './protocols';
import type { Message, Refusal, Reply } from './reply';

const CHARACTERS_PER_TOKEN = 4;
/** Long enough for the half of a reply to arrive before its connection closes. */
const BEFORE_CUT_MS = 30;

export interface ModelRequest {
  /** From 0: the same as its place on the wire. */
  number: number;
  messages: WireMessage[];
  tools: ToolDefinition[];
  streamed: boolean;
  tokens: number;
}

export interface ModelServer {
  url: string;
  stop(): void;
}

export async function startModel(
  answer: (request: ModelRequest) => Reply | Promise<Reply>,
): Promise<ModelServer> {
  let count = 0;
  const server = createHttpServer({ noDelay: true }).on('request', (request, response) => {
    const protocol = PROTOCOLS.find(({ path }) => path.test(request.url?.split('?')[0] ?? ''));
    if (!protocol || request.method !== 'POST')
      return refuse(response, {
        status: 404,
        code: 'not_found',
        message: 'The scripted model has no such route.',
      });
    void readText(request)
      .then(async (text) => {
        const body = asObject(tryParseJson(text));
        const [number, streamed, tokens] = [
          count++,
          body.stream === true,
          Math.ceil(text.length / CHARACTERS_PER_TOKEN),
        ];
        const reply = await answer({
          number,
          streamed,
          tokens,
          messages: requestMessages(body),
          tools: readToolDefinitions(body.tools),
        });
        if ('hangUp' in reply) return void response.destroy();
        if ('status' in reply) return refuse(response, reply);
        const outputTokens = Math.ceil(
          JSON.stringify([reply.text, reply.calls]).length / CHARACTERS_PER_TOKEN,
        );
        await send(
          response,
          protocol,
          reply,
          {
            id: `reply_${number}`,
            model: asString(body.model) ?? 'scripted',
            inputTokens: tokens,
            outputTokens,
          },
          streamed,
        );
      })
      .catch(() => response.destroy());
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}

function refuse(response: ServerResponse, { status, code, message, retryAfter }: Refusal): void {
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(retryAfter ? { 'retry-after': String(retryAfter) } : {}),
  });
  response.end(JSON.stringify({ type: 'error', error: { type: code, code, message, param: null } }));
}

async function send(
  response: ServerResponse,
  protocol: Protocol,
  message: Message,
  meta: Meta,
  streamed: boolean,
): Promise<void> {
  if (message.delaySeconds) await sleep(message.delaySeconds * 1000);
  const pieces = streamed
    ? protocol.events(message, meta).map((event) => {
        if (typeof event === 'string') return `data: ${event}\n\n`;
        return `${typeof event.type === 'string' ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
      })
    : [JSON.stringify(protocol.whole(message, meta))];
  response.writeHead(200, { 'content-type': streamed ? 'text/event-stream' : 'application/json' });
  if (!message.cut) {
    for (const piece of pieces) response.write(piece);
    return void response.end();
  }
  // The event after the one that opens the call holds the first half of its arguments.
  const opened = pieces.findIndex((piece) => piece.includes(message.calls?.[0]?.id ?? ''));
  const whole = pieces.join('');
  response.write(
    streamed
      ? pieces.slice(0, opened + 2).join('')
      : whole.slice(0, whole.indexOf(message.calls?.[0]?.id ?? '') + 20),
  );
  await sleep(BEFORE_CUT_MS);
  response.destroy();
}
