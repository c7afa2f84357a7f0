import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { describeInstance, fillInstance, type Filled } from '@/scripts/fill-instance';
import { crashedRuns } from '../crashed-runs';
import { faultline, launch, scratchFolder, startServer } from '../server';
import { until } from '../until';
import { Ledger } from './ledger';
import { startPostgres } from './services';

const KEEPING = { FAULTLINE_KEEP_UPLOADS: 'true' };

const root = scratchFolder();
const at = (name: string) => path.join(root, name);
let postgres: Awaited<ReturnType<typeof startPostgres>>;
let filled: Filled;

beforeAll(async () => {
  postgres = await startPostgres();
  const server = await startServer({ dataDir: at('embedded'), env: KEEPING });
  filled = await fillInstance(server.url).finally(() => server.stop());
  expect(faultline(['backup', at('backup'), '--data', at('embedded')])).toMatchObject({
    status: 0,
    stderr: '',
  });
});
afterAll(() => {
  postgres.stop();
  rmSync(root, { recursive: true });
});

it('moves an embedded instance to a server, whole, where work goes on', async () => {
  const env = { ...KEEPING, DATABASE_URL: postgres.database() };
  const restore = () => faultline(['restore', at('backup'), '--data', at('server')], env);
  expect(restore()).toMatchObject({ status: 0, stderr: '' });
  expect(restore()).toMatchObject({ status: 1, stderr: expect.stringContaining('already holds data') });

  expect(faultline(['backup', at('hollow'), '--data', at('elsewhere')], env).stderr).toContain(
    'were not found',
  );

  const server = await startServer({ dataDir: at('server'), env });
  onTestFinished(() => server.stop());
  expect(await describeInstance(server.url, filled.key)).toEqual(filled.replies);
  const key = { authorization: `Bearer ${filled.key}` };
  const { id } = (await server.call('POST', '/api/v1/bundles?name=more', crashedRuns(1, 50), key)).body;
  await until(
    'the upload is done',
    async () => (await server.call('GET', `/api/v1/bundles/${id}`, undefined, key)).body.status === 'done',
  );
  expect(
    (await server.call('POST', '/api/v1/runs/crash-50/reviews', { decision: 'confirm' }, key)).status,
  ).toBe(201);
});

it('backs up a server in the middle of its work, for an embedded instance that then ends it', async () => {
  const env = { DATABASE_URL: postgres.database(), FAULTLINE_LEASE_SECONDS: '6' };
  const server = await startServer({ env });
  onTestFinished(() => server.stop());
  const [before, during] = [new Ledger(), new Ledger(1000)];
  const stopBefore = before.load(server);
  await until('a review', () => before.reviews.length > 0);
  await stopBefore();
  const stopDuring = during.load(server);
  expect(await launch(['backup', at('busy'), '--data', server.dataDir], env).exited).toEqual([0, null]);
  await stopDuring();

  expect(faultline(['restore', at('busy'), '--data', at('from-busy')]).status).toBe(0);
  const restored = await startServer({ dataDir: at('from-busy') });
  onTestFinished(() => restored.stop());
  await before.check(restored);
  for (const { id } of (await restored.get('/api/v1/bundles')).bundles) {
    expect(await restored.waitForBundle(id)).toMatchObject({ status: 'done', runs: 25 });
  }
});

it('refuses a backup that is damaged, unfinished or newer, and a folder in use', () => {
  function refusalOf(spoil: (folder: string) => void) {
    cpSync(at('backup'), at('spoilt'), { recursive: true });
    spoil(at('spoilt'));
    const { status, stderr } = faultline(['restore', at('spoilt'), '--data', at('never')]);
    expect(status).toBe(1);
    return stderr;
  }
  const manifest = JSON.parse(readFileSync(at('backup/backup.json'), 'utf8'));
  expect(refusalOf((folder) => appendFileSync(`${folder}/tables/Run.jsonl.gz`, 'x'))).toContain(
    'Run.jsonl.gz is missing or damaged',
  );
  expect(refusalOf((folder) => rmSync(`${folder}/backup.json`))).toContain('no finished backup');
  expect(
    refusalOf((folder) =>
      writeFileSync(`${folder}/backup.json`, JSON.stringify({ ...manifest, migrations: ['29990101_later'] })),
    ),
  ).toContain('newer Faultline');
  expect(faultline(['backup', at('backup'), '--data', at('embedded')]).stderr).toContain('is not empty');
});
