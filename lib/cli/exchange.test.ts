import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { exchange, ServerAway } from './exchange';

/** Sends to a server that stays silent until it has been found alive three times. */
async function send(isAlive: boolean) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const asked = once(server, 'request');
  let silences = 0;
  return exchange(new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`), {
    method: 'POST',
    body: Readable.from('bytes'),
    patienceMs: 20,
    async isAlive() {
      if (++silences === 3) (await asked)[1].end('"stored"');
      return isAlive;
    },
  });
}

it('waits for a silent server while it is alive', async () =>
  expect(await send(true)).toEqual({ status: 200, reply: 'stored' }));

it('gives up on one that is not', () => expect(send(false)).rejects.toThrow(ServerAway));
