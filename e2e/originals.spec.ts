import { crashedRuns } from '../test/crashed-runs';
import { startServer } from '../test/server';
import { test as base, expect, expectAccessible, visit } from './fixtures';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async server({}, provide) {
    const server = await startServer({ env: { FAULTLINE_KEEP_UPLOADS: 'true' } });
    await provide(server);
    await server.stop();
  },
});

test('an admin sees which originals are kept, and discards one and then all', async ({ page, server }) => {
  const { id } = await server.upload('monday.jsonl', crashedRuns(1));
  await server.upload('tuesday.jsonl', crashedRuns(1, 1));
  const discard = async (label: string) => {
    await page.getByRole('button', { name: label }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Discard', exact: true }).click();
  };

  await visit(page, `/uploads/${id}`);
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download the original' }).click();
  expect((await download).suggestedFilename()).toBe('monday.jsonl');
  await discard('Discard the original');
  await expect(page.getByText('Its original is kept')).toBeHidden();

  await visit(page, '/uploads');
  await expect(page.getByRole('region', { name: 'Originals are kept' })).toContainText('1 upload (');
  await expect(page.getByText('Original kept')).toHaveCount(1);
  await expectAccessible(page);
  await discard('Discard all originals');
  await expect(page.getByText(/original/i)).toHaveCount(0);
  expect((await server.get('/api/v1/runs')).total).toBe(2);
});
