import { writeFileSync } from 'node:fs';
import { bundleLine } from '../lib/export/bundle';
import { answersLedger, LEDGER_QUESTION } from '../test/answering-judge';
import { ledgerBundle, ledgerRun, ODD_LINE } from '../test/odd-runs';
import { JUDGE_ENV, startJudge } from '../test/scripted-judge';
import { startServer } from '../test/server';
import { expect, expectAccessible, test, visit, withServer } from './fixtures';

test.describe('with no judge', () => {
  withServer();

  test('a question waits for a coding agent, and can be deleted', async ({ page, server }) => {
    await server.upload('runs.jsonl', ledgerBundle());
    await visit(page, '/runs?outcome=failed');
    await page.getByRole('button', { name: 'Ask a question' }).click();
    await page.getByRole('textbox', { name: 'Question' }).fill('Was it <b>slow</b>?');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Was it <b>slow</b>?');
    const progress = page.getByRole('region', { name: 'Progress' });
    await expect(progress).toContainText('3 runs still to answer');
    await expect(progress).toContainText(new URL(page.url()).pathname.split('/').at(-1)!);
    await expect(progress.getByRole('link', { name: 'set up a judge' })).toBeVisible();
    await expectAccessible(page);

    const refused = await server.call('POST', '/api/v1/questions', { text: 'Why?', filter: { modle: 'a' } });
    expect(refused.status).toBe(400);
    expect((await server.call('POST', '/api/v1/questions', { text: 'Why?', judge: true })).status).toBe(409);
    await page.getByRole('button', { name: 'Delete the question' }).click();
    await page.getByRole('button', { name: 'Delete', exact: true }).click();
    await expect(page.getByText('No questions yet')).toBeVisible();
  });
});

const judged = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async server({}, provide) {
    const judge = await startJudge(answersLedger);
    const file = test.info().outputPath('judge.json');
    writeFileSync(file, JSON.stringify({ judges: [judge.endpoint()], budget: { tokens: 500_000 } }));
    const server = await startServer({ env: { ...JUDGE_ENV, FAULTLINE_JUDGE_FILE: file } });
    await provide(server);
    await server.stop();
    judge.stop();
  },
});

judged('the judge’s answers are a rate, a column, a filter and a quote', async ({ page, server }) => {
  await server.upload('runs.jsonl', ledgerBundle());
  await visit(page, '/questions');
  await page.getByRole('button', { name: 'Ask a question' }).click();
  await page.getByRole('textbox', { name: 'Question' }).fill(LEDGER_QUESTION);
  await page.getByLabel('Save it for later uploads').check();
  await page.getByLabel('Have the judge answer them by itself').check();
  await expect(page.getByRole('dialog')).toContainText(/Sent to.*127\.0\.0\.1/);
  await page.getByRole('button', { name: 'Send and start' }).click();
  const rates = page.getByRole('region', { name: 'Rate of yes' });
  await expect(rates.getByRole('link')).toHaveText(['75%', '3', '1'], { timeout: 30_000 });
  await expectAccessible(page);

  await server.upload('late.jsonl', bundleLine(ledgerRun('late', 'connected').failed()));
  await page.reload();
  await expect(rates.getByRole('link')).toHaveText(['60%', '3', '2'], { timeout: 30_000 });
  await page.getByRole('link', { name: ODD_LINE }).first().click();
  await expect(page.getByRole('region', { name: 'Answers' })).toContainText(LEDGER_QUESTION);
  await expect(page.locator('mark').filter({ hasText: ODD_LINE })).toBeVisible();

  await page.getByRole('link', { name: LEDGER_QUESTION }).click();
  await rates.getByRole('link', { name: '2', exact: true }).click();
  await expect(page.getByRole('link', { name: 'No', exact: true })).toHaveCount(2);
  await expect(page.getByTitle('Remove this filter').last()).toContainText(`No: “${LEDGER_QUESTION}”`);
  await page.getByRole('button', { name: 'Answer', exact: true }).click();
  await page.getByRole('checkbox', { name: 'Yes' }).check();
  await expect(page.getByText('5 runs match')).toBeVisible();
  await expectAccessible(page);
});
