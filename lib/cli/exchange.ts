// One call to a server. It uses node:http, which streams a body of any size with no time limit.
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { tryParseJson } from '@/lib/import/json';
import { errorMessage } from '@/lib/words/errors';

/** Long enough for a server to start again. */
export const PATIENCE_MS = 60_000;

/** The server cannot be reached, or cannot answer now. Trying again may help. */
export class ServerAway extends Error {}

interface Call {
  method: string;
  key?: string;
  body?: Readable;
  /** Asked after each silence. A server that is alive is waited for: it may be writing gigabytes to S3. */
  isAlive?: () => Promise<boolean>;
  patienceMs?: number;
}

export function exchange(
  url: URL,
  { method, key, body, isAlive, patienceMs = PATIENCE_MS }: Call,
): Promise<{ status: number; reply: unknown }> {
  const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const headers = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(body && { 'content-type': 'application/octet-stream' }),
  };
  return new Promise((resolve, reject) => {
    const request = send(url, { method, headers, agent: false });
    // A refusal may come while the body is still being sent.
    const end = (): void => {
      body?.destroy();
      request.destroy();
    };
    const fail = (error: Error): void => {
      reject(error);
      end();
    };
    const lose = (error: unknown): void =>
      fail(new ServerAway(`Could not reach ${url.origin}: ${errorMessage(error)}.`));
    request.on('error', lose).on('socket', (socket) => {
      const onSilence = async (): Promise<void> => {
        if (await isAlive?.()) socket.setTimeout(patienceMs);
        else lose('it stopped answering');
      };
      // Keep-alive probes end a connection that is dead though the server lives.
      socket.setKeepAlive(true, patienceMs);
      socket.setTimeout(patienceMs).on('timeout', () => void onSilence());
    });
    request.on('response', (response: IncomingMessage) => {
      text(response).then((reply) => {
        resolve({ status: response.statusCode ?? 0, reply: tryParseJson(reply) });
        end();
      }, lose);
    });
    if (body) body.on('error', fail).pipe(request);
    else request.end();
  });
}
