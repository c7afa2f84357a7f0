// Has an earlier release store proposals, a group verdict and imported reviews, and keeps the backup for reviews.test.ts.
// Usage: npx tsx test/released/fill-reviews.ts CHECKOUT/bin/faultline.js test/released/COMMIT-reviews
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { bundleLine } from '@/lib/export/bundle';
import { crashedRuns } from '../crashed-runs';
import { aReview } from '../reviews';
import { aRun } from '../run-builder';
import { scratchFolder, startServer } from '../server';
import { claim } from '../team';
import { until } from '../until';

const [bin, backup] = process.argv.slice(2);
if (!bin || !backup) throw new Error('Name the release’s faultline.js, and the folder for the backup.');
const dataDir = scratchFolder();
const server = await startServer({ bin, dataDir });

async function post(project: string, route: string, body?: unknown): Promise<{ id: string }> {
  const reply = await server.call(
    'POST',
    `/api/v1/${route}${route.includes('?') ? '&' : '?'}project=${project}`,
    body,
  );
  if (reply.status >= 300) throw new Error(JSON.stringify(reply.body));
  return reply.body;
}
async function upload(project: string, lines: string): Promise<void> {
  const { id } = await post(project, 'bundles?name=runs.jsonl', lines);
  const isDone = async (): Promise<boolean> =>
    (await server.get(`/api/v1/bundles/${id}?project=${project}`)).status === 'done';
  await until('the upload is read', isDone);
}
const override = (project: string, id: string, side: string): Promise<unknown> =>
  post(project, `runs/${id}/reviews`, { decision: 'override', side, note: 'made here' });
const guessedAt = (id: string, task = id) =>
  aRun({ id, task })
    .user('Add up.')
    .shell('python sum.py', id)
    .says('Done.')
    .test('test_sum', 'E   no')
    .failed();

try {
  const guesses = [guessedAt('guess-0', 'sum'), guessedAt('guess-1', 'sum'), guessedAt('claimed')];
  await upload('default', crashedRuns(3) + guesses.map((run) => bundleLine(run)).join(''));
  await override('default', 'crash-0', 'environment');
  await override('default', 'guess-0', 'owner');
  await override('default', 'claimed', 'owner');
  const exported = await (await fetch(`${server.url}/api/v1/export?as=bundle`)).text();
  await upload('default', exported);
  const given = { note: 'from a bundle', blind: true, random: true, createdAt: new Date().toISOString() };
  await upload(
    'default',
    bundleLine(guessedAt('claimed'), [aReview('local', 'grader', given), aReview('local', 'owner', given)]) +
      bundleLine(guessedAt('settled'), [aReview('Zoë', 'harness', { ...given, kind: 'adjudication' })]),
  );

  for (const name of ['Copy', 'Grouped']) await post('default', 'projects', { name });
  await upload('copy', exported);
  await upload('grouped', crashedRuns(5) + bundleLine(guessedAt('other'), [aReview('Zoë', 'model', given)]));
  for (const id of ['crash-0', 'crash-1', 'crash-2']) await override('grouped', id, 'environment');
  const { groups } = await server.get('/api/v1/groups?project=grouped');
  await post('grouped', `groups/${groups[0].kin}/verdict`);
  await claim(server, 'Ada');
} finally {
  await server.stop();
}
execFileSync(process.execPath, [bin, 'backup', backup, '--data', dataDir], { stdio: 'inherit' });
rmSync(dataDir, { recursive: true });
