import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { tarOf } from '../archives';
import { crashedRuns } from '../crashed-runs';
import { faultline, scratchFolder, startServer, type Server } from '../server';
import { until } from '../until';
import { Ledger } from './ledger';
import { startPostgres, startS3 } from './services';

const WEB = ['serve', '--no-worker'];

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

async function start(options: Parameters<typeof startServer>[0]) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

function folder() {
  const made = scratchFolder();
  onTestFinished(() => rmSync(made, { recursive: true }));
  return made;
}

const post = (server: Server, bytes: string | Uint8Array) =>
  server.call('POST', '/api/v1/bundles?name=runs', bytes);

/** An upload of which the server has the first half. */
async function halfSent(server: Server, text: string) {
  const sending = request(`${server.url}/api/v1/bundles?name=slow`, { method: 'POST' }).on(
    'error',
    () => undefined,
  );
  sending.write(text.slice(0, text.length / 2));
  await until('the upload has begun', () => readdirSync(path.join(server.dataDir, 'scratch')).length > 0);
  return { sending, finish: () => once(sending.end(text.slice(text.length / 2)), 'response') };
}

it('goes on when Postgres crashes and comes back', async () => {
  const server = await start({ env: { DATABASE_URL: postgres.database(), FAULTLINE_LEASE_SECONDS: '6' } });
  const ledger = new Ledger();
  const stopLoad = ledger.load(server);
  await until('a review', () => ledger.reviews.length > 0);
  postgres.crash();
  try {
    expect((await server.call('GET', '/api/ready')).status).toBe(503);
    expect(await post(server, crashedRuns(1))).toEqual({
      status: 503,
      body: { error: 'The database cannot be reached. Try again later.' },
    });
    const page = await fetch(`${server.url}/runs?project=default`);
    expect([page.status, await page.text()]).toEqual([
      503,
      expect.stringContaining('The database cannot be reached'),
    ]);
  } finally {
    postgres.start();
  }
  await until('a page', async () => (await fetch(`${server.url}/runs?project=default`)).ok);
  const before = ledger.reviews.length;
  await until('another review', () => ledger.reviews.length > before);
  await stopLoad();
  await ledger.check(server);
});

it('shares work through S3 alone, waits for it while it is away, and backs it up', async () => {
  const s3 = await startS3();
  onTestFinished(() => s3.stop());
  const env = { DATABASE_URL: postgres.database(), FAULTLINE_KEEP_UPLOADS: 'true', ...s3.env };
  const [web, other] = await Promise.all([start({ env, command: WEB }), start({ env, command: WEB })]);

  // Over 5 MB when packed, so it goes in parts.
  const bytes = await tarOf([
    ['runs.jsonl', crashedRuns(3)],
    ['core.png', randomBytes(6_000_000)],
  ]);
  const twins = await Promise.all([post(web, bytes), post(other, bytes)]);
  expect(twins.map(({ body }) => body.repeated).sort()).toEqual([false, true]);
  const { id } = twins[0].body;
  expect(twins[1].body.id).toBe(id);
  expect(await s3.keys()).toEqual([`blobs/${id}`]);

  const worker = await start({ env, command: ['worker'] });
  expect(await other.waitForBundle(id)).toMatchObject({ status: 'done', runs: 3 });
  process.kill(worker.pid, 'SIGSTOP');
  const waiting = (await post(web, crashedRuns(2, 3))).body.id;
  await sleep(1000);
  await s3.crash();
  process.kill(worker.pid, 'SIGCONT');
  expect(await post(web, crashedRuns(1, 9))).toMatchObject({
    status: 503,
    body: { error: expect.stringContaining('The S3 bucket uploads cannot be used') },
  });
  expect((await worker.call('GET', '/api/ready')).status).toBe(503);
  expect((await web.get('/api/v1/runs')).total).toBe(3);
  await until('more waits than a job has attempts', () => worker.log().split('A job waits').length > 5);
  await s3.start();
  expect(await web.waitForBundle(waiting)).toMatchObject({ status: 'done', runs: 2 });
  expect(await (await fetch(`${worker.url}/metrics`)).text()).toContain(
    'faultline_job_seconds_count{queue="ingest",result="done"} 2',
  );

  const original = await (await fetch(`${other.url}/api/v1/bundles/${id}/original`)).arrayBuffer();
  expect(Buffer.from(original).equals(bytes)).toBe(true);
  expect(faultline(['backup', folder(), '--data', web.dataDir], env).stdout).toContain(
    '5 runs, 0 reviews and 2 kept uploads',
  );
  await web.call('DELETE', `/api/v1/bundles/${id}`);
  expect(await s3.keys()).toEqual([`blobs/${waiting}`]);
});

it.each(['embedded', 'server'])('refuses an upload on a full disk, and loses nothing: %s', async (mode) => {
  const dataDir = scratchFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=150m', 'tmpfs', dataDir]);
  onTestFinished(() => {
    execFileSync('umount', [dataDir]);
    rmSync(dataDir, { recursive: true });
  });
  const env = { FAULTLINE_LEASE_SECONDS: '6', DATABASE_URL: mode === 'server' ? postgres.database() : '' };
  const server = await start({ dataDir, env });
  const ledger = new Ledger();
  const stopLoad = ledger.load(server);
  await until('a review', () => ledger.reviews.length > 0);
  expect(() => writeFileSync(path.join(dataDir, 'ballast'), Buffer.alloc(151 * 2 ** 20))).toThrow('ENOSPC');
  expect(await post(server, randomBytes(500_000))).toEqual({
    status: 503,
    body: { error: 'The disk is full. Try again later.' },
  });
  await sleep(2000);
  await stopLoad();
  rmSync(path.join(dataDir, 'ballast'));
  await ledger.upload(server);
  await ledger.check(server);
});

it('keeps nothing of an upload whose sender leaves, and ends one that is under way before it stops', async () => {
  const options = { dataDir: folder(), env: { DATABASE_URL: postgres.database() } };
  const server = await start(options);
  (await halfSent(server, crashedRuns(200))).sending.destroy();
  await until('the draft is gone', () => readdirSync(path.join(server.dataDir, 'scratch')).length === 0);
  expect(await server.get('/api/v1/bundles')).toEqual({ bundles: [] });

  const { finish } = await halfSent(server, crashedRuns(200));
  const stopped = server.stop();
  await until('it takes no new request', () =>
    fetch(`${server.url}/api/health`).then(
      () => false,
      () => true,
    ),
  );
  expect((await finish())[0].statusCode).toBe(202);
  await stopped;
  expect(await server.exited).toEqual([0, null]);

  const next = await start(options);
  const [{ id }] = (await next.get('/api/v1/bundles')).bundles;
  expect(await next.waitForBundle(id)).toMatchObject({ status: 'done', runs: 200 });
});

it('sets aside a job that ends its worker every time, and says why', async () => {
  const server = await start({
    env: {
      DATABASE_URL: postgres.database(),
      FAULTLINE_WORKER_MEMORY_MB: '256',
      FAULTLINE_LEASE_SECONDS: '12',
    },
  });
  const messages = `[${'{"role":"user","content":"a"},'.repeat(1_500_000)}{"role":"assistant","content":"b"}]`;
  const bundle = await server.upload('huge.json', messages);
  expect(bundle).toMatchObject({
    status: 'failed',
    problems: [
      { path: 'huge.json', message: expect.stringContaining('The worker stopped on every attempt') },
    ],
  });
  expect(server.log()).toContain('The worker stopped, and starts again.');
  expect(await server.upload('runs', crashedRuns(2))).toMatchObject({ status: 'done', runs: 2 });
});
