// Passes messages between a client on stdio and an instance. It reads none of the tools, so any release serves any.
import {
  isJSONRPCRequest,
  ProtocolErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
} from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { tryParseJson } from '@/lib/import/json';
import { asString, at } from '@/lib/import/values';
import { errorMessage } from '@/lib/words/errors';

interface Remote {
  /** Of `/api/mcp`, with its query. */
  url: URL;
  key?: string;
  onFailure(message: string): void;
}

/** Ends when the client hangs up. A request that fails is answered with why, and the next is tried afresh. */
export async function bridge({ url, key, onFailure }: Remote): Promise<void> {
  const client = new StdioServerTransport();
  const server = new StreamableHTTPClientTransport(url, {
    requestInit: { headers: key ? { authorization: `Bearer ${key}` } : {} },
  });
  const answer = (message: JSONRPCMessage): void => void client.send(message).catch(() => undefined);
  const waiting = new Set<unknown>();

  async function pass(message: JSONRPCMessage): Promise<void> {
    if (!isJSONRPCRequest(message)) return server.send(message).catch(() => undefined);
    const { id } = message;
    const fail = (why: string): void => {
      if (!waiting.delete(id)) return;
      onFailure(why);
      answer({ jsonrpc: '2.0', id, error: { code: ProtocolErrorCode.InternalError, message: why } });
    };
    waiting.add(id);
    await server
      .send(message, { onRequestStreamEnd: () => fail(`${url.origin} hung up before it answered.`) })
      .catch((error: unknown) => fail(failureOf(error, url)));
  }

  client.onmessage = (message) => void pass(message);
  server.onmessage = (message) => {
    if ('id' in message) waiting.delete(message.id);
    answer(message);
  };
  const closed = new Promise<void>((resolve) => (client.onclose = resolve));
  await server.start();
  await client.start();
  await closed;
  waiting.clear();
  await server.close();
}

function failureOf(error: unknown, { origin }: URL): string {
  if (error instanceof TypeError) return `Could not reach ${origin}: ${errorMessage(error.cause ?? error)}.`;
  if (!(error instanceof SdkHttpError))
    return `${origin} did not answer as a Faultline server does. Check --server.`;
  const reply = at(tryParseJson(asString(at(error.data, 'text')) ?? ''), 'error');
  const cause = asString(reply) ?? asString(at(reply, 'message'));
  if (error.status === 401) return `${origin} needs its key in FAULTLINE_API_KEY. ${cause ?? ''}`;
  return (
    cause ??
    `${origin} answered ${error.status}, and not as a Faultline server with MCP does. Check --server.`
  );
}
