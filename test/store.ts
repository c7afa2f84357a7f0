import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, onTestFinished, vi } from 'vitest';
import { prepareStore } from '@/lib/jobs/prepare';
import { workOne } from '@/lib/jobs/worker';
import { QUEUES } from '@/lib/store/queue';
import { readSettings } from '@/lib/settings/settings';
import { receiveBundle } from '@/lib/store/bundle-receive';
import { findBundle, type Upload } from '@/lib/store/bundles';
import { closeStore, db, openStore } from '@/lib/store/connection';
import { startEmbeddedPostgres } from '@/lib/store/embedded/postgres';
import { putEmptyDatabase } from './database-template';
import { createServerDatabase, withoutPostgres } from './postgres';

export async function startEmptyEmbedded(dataDir: string) {
  await putEmptyDatabase(dataDir);
  return startEmbeddedPostgres(dataDir);
}

/**
 * Runs the tests on embedded Postgres and on a server, with the store open.
 * Each test gets a project of its own, in `context.projectId`.
 */
export function onEachDatabase(define: (context: { projectId: string }) => void) {
  const databases = [
    { name: 'embedded Postgres', start: startEmptyEmbedded, skip: false },
    { name: 'a Postgres server', start: createServerDatabase, skip: withoutPostgres },
  ];
  for (const { name, start, skip } of databases) {
    describe.skipIf(skip)(`on ${name}`, () => {
      const context = { projectId: '' };
      let dataDir: string;
      let database: Awaited<ReturnType<typeof start>>;

      beforeAll(async () => {
        dataDir = mkdtempSync(path.join(tmpdir(), 'faultline-test-'));
        database = await start(dataDir);
        openStore({ databaseUrl: database.url, dataDir });
        await prepareStore();
      });
      beforeEach(async () => {
        context.projectId = randomUUID();
        await db().project.create({ data: { id: context.projectId, name: 'Test' } });
      });
      afterAll(async () => {
        await closeStore();
        await database.stop();
        rmSync(dataDir, { recursive: true });
      });

      define(context);
    });
  }
}

/** Does the jobs that are due, and those that they queue. */
export async function workAll(env = {}) {
  for (let busy = true; busy;) {
    busy = false;
    for (const name of QUEUES) busy = (await workOne(name, readSettings(env))) || busy;
  }
}

/** Uploads bytes, does the work that follows, and gives the bundle as it ends. */
export async function uploadAndWork(
  upload: Partial<Upload> & { projectId: string },
  bytes: Uint8Array | string,
  env = {},
) {
  const { id, repeated } = await receiveBundle({ name: 'upload', labels: {}, ...upload }, chunksOf(bytes));
  await workAll(env);
  return { ...(await findBundle(id))!, repeated };
}

/** Has the uploads of this test kept. */
export function keepUploads() {
  vi.stubEnv('FAULTLINE_KEEP_UPLOADS', 'true');
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function* chunksOf(bytes: Uint8Array | string) {
  yield Buffer.from(bytes);
}
