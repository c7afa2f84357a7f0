import { once } from 'node:events';
import { connect, type AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { createHttpServer } from './http-server';

const PATIENCE_MS = 240;
const head = (length: number) =>
  `POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: ${length}\r\n\r\n`;

/** A connection to a server that says how long a body was. It rests before it reads, and before it answers. */
async function connected(restMs = 0) {
  const server = createHttpServer({}, PATIENCE_MS).on('request', async (request, response) => {
    await sleep(restMs);
    const body = await text(request).catch(() => '');
    await sleep(restMs);
    response.end(`read ${body.length}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const socket = connect((server.address() as AddressInfo).port, '127.0.0.1');
  return { socket, reply: text(socket) };
}

it.each([
  ['before its first byte', ''],
  ['in its headers', 'POST / HTTP/1.1\r\nHost: a\r\n'],
  ['in its body', `${head(10)}half`],
])('ends a request that stalls %s', async (_, sent) => {
  const { socket, reply } = await connected();
  socket.write(sent);
  expect(await reply).toContain('408');
});

it('takes a body that is slow, for as long as it comes', async () => {
  const { socket, reply } = await connected();
  socket.write(head(30));
  for (let sent = 0; sent < 30; sent++) await sleep(PATIENCE_MS / 10).then(() => socket.write('x'));
  expect(await reply).toContain('read 30');
});

it('does not hold its own slowness against the sender', async () => {
  const { socket, reply } = await connected(PATIENCE_MS * 2);
  socket.write(head(4_000_000) + 'x'.repeat(4_000_000));
  expect(await reply).toContain('read 4000000');
});
