// Several people at once, through the routes, on a database that runs their transactions side by side.
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { wrongRuns } from './crashed-runs';
import { createServerDatabase, withoutPostgres } from './postgres';
import { startServer, type Server } from './server';
import { addMember, claim } from './team';

describe.skipIf(withoutPostgres)('reviewers on a Postgres server', () => {
  let database: Awaited<ReturnType<typeof createServerDatabase>>;
  let server: Server;
  const sessions = {};
  const ids = {};

  const call = (by, method, route, body?) => server.call(method, `/api/v1/${route}`, body, sessions[by]);
  const makeQueue = async (settings) =>
    (await call('Ada', 'POST', 'queues', { name: 'q', ...settings })).body.id;
  const findQueue = async (id) =>
    (await call('Ada', 'GET', 'queues')).body.queues.find((each) => each.id === id);
  const take = async (by, queue, body = {}) => (await call(by, 'POST', `queues/${queue}/cases`, body)).body;
  const answer = (by, run, side = 'model') =>
    call(by, 'POST', `runs/${run}/reviews`, { decision: 'override', side });
  const reviewsOf = async (run) => (await call('Ada', 'GET', `runs/${run}`)).body.reviews;
  const runs = (from, count) => Array.from({ length: count }, (_, index) => `wrong-${from + index}`);

  /** Answers every case, and sends each answer twice at once. */
  async function work(by, queue) {
    for (let hand = await take(by, queue); hand.cases.length > 0; hand = await take(by, queue)) {
      const [first, second] = await Promise.all([answer(by, hand.cases[0].id), answer(by, hand.cases[0].id)]);
      expect([first.status, second.status, second.body.review]).toEqual([201, 201, first.body.review]);
    }
  }

  async function letMinutesPass(minutes: number) {
    const client = new pg.Client(database.url);
    await client.connect();
    await client
      .query('UPDATE "Lease" SET "expiresAt" = "expiresAt" - make_interval(mins => $1)', [minutes])
      .finally(() => client.end());
  }

  beforeAll(async () => {
    database = await createServerDatabase();
    server = await startServer({ env: { DATABASE_URL: database.url } });
    await server.upload('runs', wrongRuns(13));
    sessions.Ada = await claim(server, 'Ada');
    for (const name of ['Bo', 'Cy']) sessions[name] = await addMember(server, sessions.Ada, name, 'reviewer');
    for (const { id, name } of (await call('Ada', 'GET', 'members')).body.members) ids[name] = id;
  });
  afterAll(async () => {
    await server.stop();
    await database.stop();
  });

  it('share out a queue, and each run gets one review', async () => {
    const id = await makeQueue({ filter: { id: runs(0, 6) } });
    await Promise.all(['Bo', 'Cy'].map((by) => work(by, id)));
    for (const run of runs(0, 6)) expect(await reviewsOf(run)).toHaveLength(1);
    expect((await findQueue(id)).progress).toMatchObject({ total: 6, remaining: 0 });
  });

  it('each answer every run of a blind queue, while someone else reviews them openly', async () => {
    const id = await makeQueue({
      filter: { id: runs(6, 4) },
      blind: true,
      assignees: [ids.Bo, ids.Cy],
      reviewsPerRun: 2,
    });
    await Promise.all([
      work('Bo', id),
      work('Cy', id),
      ...runs(6, 4).map((run) => answer('Ada', run, 'grader')),
    ]);
    for (const run of runs(6, 4)) {
      const given = (await reviewsOf(run)).map(({ reviewer, blind }) => `${reviewer.name} ${blind}`);
      expect(given.sort()).toEqual(['Ada false', 'Bo true', 'Cy true']);
    }
    expect((await findQueue(id)).progress.remaining).toBe(0);
    const { amongReviewers } = (await call('Bo', 'GET', 'agreement')).body;
    expect(amongReviewers.confusion).toEqual([{ row: 'model', column: 'model', runs: 4 }]);
  });

  it('hold a case for ten minutes from its last renewal, and a late answer is still saved', async () => {
    const id = await makeQueue({ filter: { id: 'wrong-10' } });
    await take('Bo', id);
    await letMinutesPass(6);
    await take('Bo', id);
    await letMinutesPass(6);
    expect(await take('Cy', id)).toMatchObject({ cases: [], progress: { heldByOthers: 1 } });
    await letMinutesPass(4);
    expect((await take('Cy', id)).cases).toMatchObject([{ id: 'wrong-10' }]);
    expect((await take('Bo', id, { keep: ['wrong-10'] })).cases).toEqual([]);
    expect((await answer('Bo', 'wrong-10')).status).toBe(201);
    expect(await take('Cy', id)).toMatchObject({ cases: [], progress: { remaining: 0 } });
  });

  it('correct a blind answer, which is blind no longer once they have opened the run', async () => {
    await makeQueue({ filter: { id: 'wrong-11' }, blind: true, assignees: [ids.Bo] });
    const undo = ({ body }) => call('Bo', 'DELETE', `reviews/${body.review.id}`);
    await undo(await answer('Bo', 'wrong-11'));
    await call('Bo', 'GET', 'runs/wrong-11');
    const corrected = await answer('Bo', 'wrong-11', 'owner');
    await call('Bo', 'GET', 'runs/wrong-11');
    await undo(corrected);
    await answer('Bo', 'wrong-11', 'grader');
    expect((await reviewsOf('wrong-11')).map(({ blind }) => blind)).toEqual([true, true, false]);
    expect((await call('Bo', 'GET', 'runs')).status).toBe(200);
  });

  it('leave a queue’s settings alone when they lose their role or their place', async () => {
    const people = { assignees: [ids.Bo, ids.Cy], adjudicatorId: ids.Cy, reviewsPerRun: 2, blind: true };
    const id = await makeQueue({ filter: { id: 'wrong-12' }, ...people });
    await answer('Bo', 'wrong-12');
    const before = await findQueue(id);
    expect(before).toMatchObject({ ...people, progress: { remaining: 1 } });

    for (const [role, status] of [
      ['viewer', 200],
      ['reviewer', 403],
    ]) {
      await call('Ada', 'PATCH', `members/${ids.Cy}`, { role });
      expect([await findQueue(id), (await call('Cy', 'GET', 'runs')).status]).toEqual([before, status]);
    }
    await call('Ada', 'DELETE', `members/${ids.Cy}`);
    expect((await call('Ada', 'PUT', `queues/${id}`, before)).status).toBe(200);
    expect(await findQueue(id)).toEqual(before);
    expect((await call('Ada', 'POST', 'queues', before)).status).toBe(400);
  });
});
