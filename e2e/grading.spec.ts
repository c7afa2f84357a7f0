import type { Page } from '@playwright/test';
import { bundleLine } from '../lib/export/bundle';
import { scoredBy } from '../test/graded-runs';
import { aRun } from '../test/run-builder';
import { expect, expectAccessible, test, visit, withServer } from './fixtures';

withServer();

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const passedCells = (page: Page) => page.getByRole('row', { name: 'Passed' }).getByRole('cell');

test('a run whose grader does not say what counts leads to the choice', async ({ page, server }) => {
  const essays = [2, 6, 8, 9].map((style, at) =>
    scoredBy({ style, copied: at === 3 ? 1 : 0 }, null, { id: `essay-${at}`, suite: 'essays' }),
  );
  await server.upload('essays.faultline.jsonl', essays.map((run) => bundleLine(run)).join(''));
  await visit(page, '/scoreboard');
  await expect(page.getByRole('link', { name: 'choose a score and a pass mark' })).toBeVisible();

  await visit(page, '/runs/essay-1');
  await expect(region(page, 'Scores')).toContainText('None counts until someone chooses');
  await region(page, 'Scores').getByRole('link').click();
  await expect(region(page, 'essays')).toContainText('does not say what passes in 4 runs');
  await expect(page.getByRole('row', { name: 'style' }).getByRole('cell')).toHaveText([
    'style',
    '4',
    '2',
    '7',
    '9',
  ]);
});

test('a choice shows how many runs would pass, and then grades them', async ({ page }) => {
  await visit(page, '/scoreboard/grading');
  await page.getByRole('radio', { name: 'copied' }).check();
  await page.getByLabel('A run passes').selectOption('At the mark or below');
  await expect(page.getByLabel('Pass mark')).toHaveValue('0');
  await expect(passedCells(page)).toHaveText(['Passed', '0', '3']);

  await page.getByRole('radio', { name: 'copied' }).press('ArrowDown');
  await page.getByLabel('A run passes').selectOption('At the mark or above');
  await expect(page.getByRole('button', { name: 'Grade the suite' })).toBeDisabled();
  await page.getByLabel('Pass mark').fill('7');
  await expect(passedCells(page)).toHaveText(['Passed', '0', '2']);
  await page.getByLabel('Pass mark').press('Enter');
  await expect(region(page, 'essays')).toContainText('A run passes where “style” is 7 or more.');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Scores', exact: true }).click();
  await expect(page.getByText('the score is the share that pass')).toBeVisible();
  await expect(page.locator('main')).toContainText('50.0%');

  await visit(page, '/runs/essay-1');
  await expect(page.locator('main header').first()).toContainText('Failed');
  await expect(region(page, 'Scores').getByRole('definition')).toHaveText(['6Counts', '0']);
  await expectAccessible(page);
});

test('the choice can be taken back', async ({ page, server }) => {
  await visit(page, '/scoreboard/grading');
  await page.getByRole('button', { name: 'Use the source’s grades' }).click();
  await expect(region(page, 'essays')).toContainText('does not say what passes in 4 runs');
  expect(await server.get('/api/v1/runs/essay-1')).toMatchObject({ outcome: 'unknown', grading: null });
});

test('a wrong choice is refused with its cause', async ({ server }) => {
  const misspelt = await server.call('PUT', '/api/v1/gradings', {
    suite: 'essays',
    score: 'style',
    passMark: 7,
  });
  expect(misspelt).toMatchObject({ status: 400, body: { error: expect.stringContaining('score') } });
  const blank = await server.call('GET', '/api/v1/gradings/preview?suite=essays&passMark=');
  expect(blank).toMatchObject({ status: 400, body: { error: expect.stringContaining('passMark') } });
  expect(await server.get('/api/v1/gradings')).toEqual({ gradings: [], pending: false });
});

test('a runner’s own total stands beside ours, with the reason', async ({ page, server }) => {
  const reason = 'Runner leaves out the trial whose grader broke.';
  const reported = { by: 'Runner', metric: 'mean reward', value: 1, runs: 1, reason };
  const story = (id: string) => aRun({ id, task: id, suite: 'sums', job: 'night', reported }).says('Done.');
  await server.upload(
    'sums.faultline.jsonl',
    bundleLine(story('a').passed()) + bundleLine(story('b').errored()),
  );
  await visit(page, '/scoreboard');
  const totals = region(page, 'The source’s own total differs');
  await expect(totals.getByRole('cell')).toHaveText([
    'night, harness · model',
    'Runner: 100.0% (mean reward, 1 run)',
    '50.0% (pass rate, 2 runs)',
    reason,
  ]);
  await expectAccessible(page);
  await totals.getByRole('link').click();
  await expect(page.locator('main tbody tr')).toHaveCount(2);
});
