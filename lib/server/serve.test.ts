import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { exampleFiles } from '@/test/made-up-jobs/bundle';
import { tarOfTexts } from '@/lib/export/tar';
import { createServerDatabase, withoutPostgres } from '@/test/postgres';
import { faultline, startServer, type Server } from '@/test/server';
import { temporaryFolder } from '@/test/temporary-folder';

const example = () => tarOfTexts(exampleFiles());

describe('the HTTP API', () => {
  let server: Server;
  let crashed;
  beforeAll(async () => {
    server = await startServer();
    await server.upload('example.tar', example());
    [crashed] = (await server.get('/api/v1/runs?task=total-invoices&side=harness')).runs;
  });
  afterAll(() => server.stop());

  it('answers an upload with 202, and then with what it held', async () => {
    const { status, body } = await server.call('POST', '/api/v1/bundles?name=example.tar', example());
    expect(status).toBe(202);
    expect(await server.get(`/api/v1/bundles/${body.id}`)).toMatchObject({
      status: 'done',
      runs: 28,
      problems: [],
    });
  });

  it.each([
    ['half-way', '/api/v1/queues', '413'],
    ['unread', '/api/v1/bundles', '400'],
  ])('answers the next request on a connection after it refused a body %s', async (_, route, status) => {
    const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
    const body = ' '.repeat(5_000_000);
    socket.write(`POST ${route} HTTP/1.1\r\nhost: 127.0.0.1\r\ntransfer-encoding: chunked\r\n\r\n`);
    socket.write(`${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`);
    socket.write('GET /api/health HTTP/1.1\r\nhost: 127.0.0.1\r\nconnection: close\r\n\r\n');
    expect((await text(socket)).match(/(?<=HTTP\/1\.1 )\d+/g)).toEqual([status, '200']);
  });

  it('pages through every run once', async () => {
    const ids = [];
    for (let next = '0'; next !== null;) {
      const page = await server.get(`/api/v1/runs?limit=10&cursor=${next}`);
      ids.push(...page.runs.map(({ id }) => id));
      next = page.next;
    }
    expect([ids.length, new Set(ids).size]).toEqual([28, 28]);
  });

  it('takes a review, and answers 409 to a stale one', async () => {
    const route = `/api/v1/runs/${crashed.id}`;
    const stale = await server.call('POST', `${route}/reviews`, {
      decision: 'confirm',
      attributionId: 'older',
    });
    const fresh = await server.call('POST', `${route}/reviews`, {
      decision: 'confirm',
      attributionId: crashed.attribution.id,
    });
    expect([stale.status, fresh.status]).toEqual([409, 201]);
    expect(await server.get(route)).toMatchObject({
      reviews: [{ decision: 'confirm' }],
      verdict: { side: 'harness', state: 'confirmed' },
    });
  });

  it.each([
    ['POST', '/api/v1/bundles', 'x', 400, 'name'],
    ['GET', '/api/v1/runs?side=luck', undefined, 400, 'side'],
    ['GET', '/api/v1/runs?project=other', undefined, 404, 'project'],
    ['GET', '/api/v1/runs/none%00', undefined, 404, 'run'],
    ['GET', '/api/v1/bundles/none', undefined, 404, 'bundle'],
    ['POST', '/api/v1/runs/none/reviews', '{', 400, 'not JSON'],
    ['PATCH', '/api/v1/runs?modle=a', { model: 'b' }, 400, 'modle'],
  ])('says what is wrong with %s %s', async (method, route, body, status, word) => {
    expect(await server.call(method, route, body)).toMatchObject({
      status,
      body: { error: expect.stringContaining(word) },
    });
  });

  it.each([{ host: 'other.example' }, { origin: 'https://other.example' }])(
    'refuses the header %j',
    async (headers) => {
      const status = await new Promise((resolve) =>
        request(`${server.url}/api/v1/runs`, { headers }, (reply) =>
          resolve(reply.resume().statusCode),
        ).end(),
      );
      expect(status).toBe(403);
    },
  );

  it('refuses an exporter with an OTLP Status', async () => {
    const reply = await server.call('POST', '/v1/traces', '{}', { origin: 'https://other.example' });
    expect(reply).toEqual({ status: 403, body: { message: expect.stringContaining('other sites') } });
  });

  it('refuses a second server on its data folder, and goes on serving', async () => {
    const second = faultline(['serve', '--port', '0', '--data', server.dataDir]);
    expect(second).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is already in use by another Faultline'),
    });
    expect((await server.call('GET', '/api/health')).status).toBe(200);
  });
});

describe('a restart', () => {
  async function expectNothingLost(env) {
    const dataDir = temporaryFolder();
    const first = await startServer({ dataDir, env });
    const [early, late] = ['toolsmith', 'plain-loop'].map((harness) =>
      tarOfTexts(
        Object.fromEntries(Object.entries(exampleFiles()).filter(([path]) => path.includes(harness))),
      ),
    );
    await first.upload('early.tar', early);
    const [{ id }] = (await first.get('/api/v1/runs?side=harness')).runs;
    await first.call('POST', `/api/v1/runs/${id}/reviews`, { decision: 'override', side: 'owner' });
    const { body: acknowledged } = await first.call('POST', '/api/v1/bundles?name=late.tar', late);
    await first.stop('SIGKILL');

    const second = await startServer({ dataDir, env });
    try {
      expect(await second.waitForBundle(acknowledged.id)).toMatchObject({ status: 'done', runs: 14 });
      expect((await second.get('/api/v1/runs')).total).toBe(28);
      expect(await second.get(`/api/v1/runs/${id}`)).toMatchObject({
        verdict: { side: 'owner', state: 'overridden' },
      });
    } finally {
      await second.stop();
    }
  }

  it('after a kill loses no run, review or acknowledged upload on embedded Postgres', () =>
    expectNothingLost({}));

  it.skipIf(withoutPostgres)('nor on a Postgres server', async () => {
    const database = await createServerDatabase();
    await expectNothingLost({ DATABASE_URL: database.url }).finally(database.stop);
  });
});
