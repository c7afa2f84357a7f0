import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { corpusPath, corpusTable, withoutCorpus } from '../test/corpus';
import { faultline, scratchFolder } from '../test/server';
import { expect, test, visit, withServer } from './fixtures';
import { openResults } from './uploading';

test.skip(withoutCorpus, 'needs ../shared/corpus');
test.setTimeout(900_000);
withServer();

/** The corpus's folders of jobs, without its tables. */
const sources = () =>
  readdirSync(corpusPath('harbor'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

async function expectFacts(page, prefix) {
  const shown = page.getByRole('region', { name: 'By folder' }).locator('tbody tr');
  const facts = corpusTable('harbor/facts.tsv');
  await expect(shown).toHaveCount(facts.length);
  const cells = await shown.evaluateAll((rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
  expect(cells.map(([folder, harness, , ...figures]) => [folder, harness, ...figures]).sort()).toEqual(
    facts
      .map((job) => [
        prefix + job.job,
        job.harness,
        job.trials,
        job.passed,
        job.failed,
        job.no_reward,
        job.mean_reward,
      ])
      .sort(),
  );
}

test('every job gives its counts and mean reward, uploaded as a folder', async ({ page }) => {
  await visit(page, '/');
  await page.locator('input[name=folder]').setInputFiles(corpusPath('harbor'), { timeout: 300_000 });
  await openResults(page);
  await expectFacts(page, 'harbor/');
});

test('and as an archive, which adds no run', async ({ page }) => {
  const folder = scratchFolder();
  const archive = path.join(folder, 'jobs.tar.gz');
  execFileSync('tar', ['-czf', archive, '-C', corpusPath('harbor'), ...sources()]);
  await visit(page, '/');
  await page.locator('input[name=files]').setInputFiles(archive);
  await openResults(page).finally(() => rmSync(folder, { recursive: true }));
  await expectFacts(page, '');
  await expect(page.getByText('498 runs were already here')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Left out' })).toBeHidden();
});

test('the dashboard and the command line agree on every run', async ({ server }) => {
  const lines = faultline(['diagnose', corpusPath('harbor'), '--json'])
    .stdout.trim()
    .split('\n');
  expect(lines).toHaveLength((await server.get('/api/v1/runs')).total);
  for (const run of lines.map((line) => JSON.parse(line))) {
    const { reviews, verdict, diagnosing, blind, calibration, proposal, proposes, adjudicating, ...stored } =
      await server.get(`/api/v1/runs/${run.id}`);
    expect(stored).toEqual({ ...run, opinions: [], answers: [] });
  }
});
