import { writeFileSync } from 'node:fs';
import { bundleLine } from '../lib/export/bundle';
import { investigating } from '../test/investigator';
import { ledgerDiagnosis, ledgerRun, ODD_RULE } from '../test/odd-runs';
import { faultline } from '../test/server';
import { expect, expectAccessible, test, visit, withServer } from './fixtures';

withServer();

/** A run that three investigators have read, as an export holds it. */
async function readThrice() {
  const run = ledgerRun('north').failed();
  const { casebook } = investigating([run]);
  for (const [investigator, submission] of Object.entries({
    heron: ledgerDiagnosis('north', 'harness', 'mistranslation'),
    otter: ledgerDiagnosis('north'),
    wren: { runId: 'north', side: 'undetermined', summary: 'The grader’s output is missing.' },
  }))
    await investigating([], { casebook, investigator }).call('submit_diagnosis', submission);
  const { analyses } = (await casebook.open('north'))!;
  return bundleLine(
    run,
    [],
    null,
    undefined,
    analyses.map((analysis) => ({ ...analysis, outcome: 'failed' })),
  );
}

test('a run’s page says whose opinion stands, shows the others, and discards one', async ({
  page,
  server,
}) => {
  const bundle = await readThrice();
  await server.upload('export.jsonl', bundle);
  const file = test.info().outputPath('export.jsonl');
  writeFileSync(file, bundle);
  const { attribution } = JSON.parse(faultline(['diagnose', file, '--json']).stdout);
  expect(attribution).toEqual((await server.get('/api/v1/runs/north')).attribution);

  await visit(page, '/runs/north');
  const verdict = page.getByRole('region', { name: 'Verdict' });
  const opinions = page.getByRole('region', { name: 'Opinions' }).getByRole('listitem');
  await expect(verdict).toContainText(/probably the environment’s.*Read by\s*otter/);
  await expect(opinions).toHaveText([
    /wren.*Abstains.*output is missing/,
    /otter.*Shown above/,
    /heron.*Replaced.*balance: 40/,
  ]);
  await expectAccessible(page);
  await opinions
    .last()
    .getByRole('button', { name: /balance: 40/ })
    .click();
  await expect(page).toHaveURL(/span=s2/);

  await opinions.nth(1).getByRole('button', { name: 'Discard' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
  await expect(verdict).toContainText(/probably the harness’s.*Read by\s*heron/);

  expect((await server.call('POST', '/api/v1/rules', ODD_RULE)).status).toBe(201);
  await expect.poll(async () => (await server.get('/api/v1/runs/north')).attribution.basis).toBe('declared');
  await visit(page, '/runs/north');
  await expect(opinions.last()).toContainText(/Outranked.*balance: 40/);
  await expect(verdict).not.toContainText('Read by');
});
