import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../test/server';
import { expect, expectAccessible, test, visit, withServer } from './fixtures';
import { dropOnPage, openResults } from './uploading';

withServer();

const parent = scratchFolder();
test.afterAll(() => rmSync(parent, { recursive: true }));

const FILES = {
  'night/sort__1/result.json': JSON.stringify({
    task_name: 'sort',
    trial_name: 'sort__1',
    finished_at: '2026-01-01T00:00:00Z',
    verifier_result: { rewards: { reward: 0 } },
  }),
  'night/sort__1/agent/beats.jsonl': [1, 2, 3]
    .map((ts) => JSON.stringify({ ts, said: `Thought ${ts} about the invoices. `.repeat(9) }))
    .join('\n'),
  'night/cut.json': '{"steps": [',
};

test('a log that no reader knows is a notice of the upload, and a warning and an artifact of the run', async ({
  page,
}) => {
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(path.dirname(path.join(parent, name)), { recursive: true });
    writeFileSync(path.join(parent, name), text);
  }
  await visit(page, '/uploads');
  await dropOnPage(page, path.join(parent, 'night'));
  await expect(page.getByRole('main')).toContainText('1 run · 1 file not read in full · 1 notice');
  await openResults(page);
  await expect(page.getByRole('list', { name: 'Left out' })).toContainText('cut.json');
  await expect(page.getByRole('list', { name: 'Notices' })).toContainText(
    /beats\.jsonl.*format is not known/,
  );
  await expectAccessible(page);

  await page.getByRole('link', { name: 'See its runs' }).click();
  await page.getByRole('table', { name: 'Runs' }).getByRole('link', { name: 'sort' }).first().click();
  await expect(page.getByRole('note').filter({ hasText: 'beats.jsonl' })).toBeVisible();
  await expect(page.getByRole('main')).toContainText('The harness’s log is kept');
  await expect(page.getByRole('main')).not.toContainText(/no trace/i);
  await expectAccessible(page);
  await page.getByRole('button', { name: '1 import warning' }).click();
  await expect(page.getByRole('heading', { name: 'Import warnings' })).toBeVisible();
});
