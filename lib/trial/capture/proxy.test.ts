import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readExchanges } from '@/lib/import/capture/exchanges';
import { temporaryFolder } from '@/test/temporary-folder';
import { startModel } from '../model/server';
import { startProxy } from './proxy';
import { Secrets } from './secrets';
import { WireLog } from './wire-log';

const KEY = 'a-key-of-no-known-shape';
const CANARY = 'canary-in-the-environment';

async function proxyTo(url: string, key?) {
  const [file, secrets] = [path.join(temporaryFolder(), 'wire.jsonl'), new Secrets({ CANARY })];
  const proxy = await startProxy({ openai: url, anthropic: url, key }, new WireLog(file, secrets), secrets);
  async function recorded() {
    await proxy.stop();
    const text = readFileSync(file, 'utf8');
    return {
      text,
      exchanges: readExchanges(
        text
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line)),
      ),
    };
  }
  return { url: proxy.url, recorded };
}

async function upstream(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const post = (url: string, path = '/v1/chat/completions') =>
  fetch(url + path, {
    method: 'POST',
    body: '{"messages": [ ]}',
    headers: { authorization: 'Bearer dummy-key' },
  });

const messages = [{ role: 'user', content: `Use ${KEY}` }];
const CLIENTS = {
  'OpenAI chat': async (url, stream) => {
    const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey: KEY }).chat;
    const reply = await (stream
      ? completions.stream({ model: 'm', messages }).finalChatCompletion()
      : completions.create({ model: 'm', messages }));
    return JSON.parse(reply.choices[0].message.tool_calls[0].function.arguments);
  },
  'OpenAI Responses': async (url, stream) => {
    const { responses } = new OpenAI({ baseURL: `${url}/v1`, apiKey: KEY });
    const reply = await (stream
      ? responses.stream({ model: 'm', input: messages }).finalResponse()
      : responses.create({ model: 'm', input: messages }));
    return JSON.parse(reply.output[1].arguments);
  },
  Anthropic: async (url, stream) => {
    const [client, request] = [
      new Anthropic({ baseURL: url, apiKey: KEY }).messages,
      { model: 'm', max_tokens: 9, messages },
    ];
    return (await (stream ? client.stream(request).finalMessage() : client.create(request))).content[1].input;
  },
};

describe.each(Object.entries(CLIENTS))('with the %s SDK', (_, call) => {
  it.each([true, false])(
    'the reply arrives whole, and is recorded without secrets (streamed: %s)',
    async (stream) => {
      const args = { command: `echo ${CANARY}` };
      const model = await startModel(() => ({
        text: 'Looking.',
        calls: [{ id: 'c1', name: 'bash', arguments: JSON.stringify(args) }],
        pieceLength: 3,
      }));
      onTestFinished(model.stop);
      const proxy = await proxyTo(model.url);
      expect(await call(proxy.url, stream)).toEqual(args);
      expect((await proxy.recorded()).exchanges).toMatchObject([
        {
          error: null,
          messages: [{ text: expect.stringMatching(/^Use \[REDACTED-\w+\]$/) }],
          reply: {
            text: 'Looking.',
            calls: [{ id: 'c1', name: 'bash', input: '{"command":"echo [$CANARY]"}' }],
            usage: { input: expect.any(Number), output: expect.any(Number) },
          },
        },
      ]);
    },
  );
});

it('passes on each chunk before the next is written, byte for byte', async () => {
  let response;
  const proxy = await proxyTo(
    await upstream((_, own) =>
      (response = own).writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders(),
    ),
  );
  const reader = (await post(proxy.url)).body.getReader();
  for (const chunk of [': ping\r\n\r\n', 'data:  {"choices": [{"delta": {"content": "a"}}]}\n\n']) {
    response.write(chunk);
    expect(Buffer.from((await reader.read()).value).toString()).toBe(chunk);
  }
  response.destroy();
  await expect(reader.read()).rejects.toThrow();
  expect((await proxy.recorded()).exchanges).toMatchObject([
    { reply: { text: 'a' }, error: expect.stringContaining('closed before') },
  ]);
});

it.each([
  ['', '/v1/chat/completions?v=2', '/v1/chat/completions?v=2'],
  ['/api/v4/', '/v1/chat/completions', '/api/v4/chat/completions'],
  ['/v1', '/v1/messages', '/v1/messages'],
  ['/anthropic', '/v1/messages', '/anthropic/v1/messages'],
])('joins the base %j and %s, and swaps the dummy for the key', async (base, asked, reached) => {
  const seen = [];
  const url = await upstream(async (request, response) => {
    seen.push(request.url, request.headers.authorization, String(await buffer(request)));
    response
      .writeHead(429, { 'content-encoding': 'gzip', 'retry-after': '7' })
      .end(gzipSync('{"error": {"message": "Slow down"}}'));
  });
  const proxy = await proxyTo(url + base, { dummy: 'dummy-key', real: KEY });
  expect(await (await post(proxy.url, asked)).json()).toEqual({ error: { message: 'Slow down' } });
  expect(seen).toEqual([reached, `Bearer ${KEY}`, '{"messages": [ ]}']);
  expect((await proxy.recorded()).exchanges).toMatchObject([
    { error: 'HTTP 429: Slow down', attributes: { retryAfter: '7' } },
  ]);
});
