// Has an earlier release fill a data folder with what it misread, and keeps the folder's backup for the upgrade test.
// Usage: npx tsx test/released/fill.ts CHECKOUT/bin/faultline.js test/released/COMMIT, with that checkout built.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { tarOfFiles, tracePart } from '../attempt-files';
import { LIVE_TRACE, RELEASED_UPLOADS, WINDOWS_TABLE } from './uploads';
import { scratchFolder, startServer } from '../server';
import { until } from '../until';

const [bin, backup] = process.argv.slice(2);
if (!bin || !backup) throw new Error('Name the release’s faultline.js, and the folder for the backup.');
const dataDir = scratchFolder();
const server = await startServer({ bin, dataDir });
const listRuns = async (): Promise<{ id: string; outcome: string }[]> =>
  (await server.get('/api/v1/runs')).runs;
try {
  for (const [name, files] of Object.entries(RELEASED_UPLOADS))
    await server.upload(`${name}.tar`, await tarOfFiles(files));
  await server.upload('windows.csv', WINDOWS_TABLE);
  await server.call('POST', '/v1/traces', tracePart(LIVE_TRACE), { 'content-type': 'application/json' });
  await until('the live run has ended', async () => {
    const { runs } = await server.get('/api/v1/runs?format=otlp');
    return runs.length === 3 && runs.every(({ open }: { open: boolean }) => !open);
  });
  const exported = await (await fetch(`${server.url}/api/v1/export?as=csv&task=regraded`)).text();
  await server.upload('export.csv', exported);
  await server.call('PATCH', '/api/v1/runs?task=edited', { suite: 'named by a person' });
  for (const { id } of await listRuns()) {
    const review = { decision: 'override', side: 'grader', note: id };
    const { status, body } = await server.call('POST', `/api/v1/runs/${id}/reviews`, review);
    if (status !== 201) throw new Error(JSON.stringify(body));
  }
} finally {
  await server.stop();
}
execFileSync(process.execPath, [bin, 'backup', backup, '--data', dataDir], { stdio: 'inherit' });
rmSync(dataDir, { recursive: true });
