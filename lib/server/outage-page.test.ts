import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { expect, it, onTestFinished } from 'vitest';
import { closeStore, openStore, pool } from '@/lib/store/connection';
import { createServerDatabase, withoutPostgres } from '@/test/postgres';
import { answerOutage } from './outage-page';

it.skipIf(withoutPostgres)('does not take a busy pool for a database that is away', async () => {
  const database = await createServerDatabase();
  openStore({ databaseUrl: database.url, dataDir: tmpdir() });
  const held = await Promise.all(Array.from({ length: pool().options.max }, () => pool().connect()));
  onTestFinished(async () => {
    for (const client of held) client.release();
    await closeStore();
    await database.stop();
  });
  const request = Object.assign(new IncomingMessage(new Socket()), { url: '/runs' });
  expect(await answerOutage(request, new ServerResponse(request), 0)).toBe(false);
});
