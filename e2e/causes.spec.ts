import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { bundleLine } from '../lib/export/bundle';
import { ledgerBundle, ledgerDiagnosis, ledgerRun, ODD_GROUP, ODD_RULE } from '../test/odd-runs';
import type { Server } from '../test/server';
import { expect, expectAccessible, test, visit, withServer } from './fixtures';

withServer();

async function investigate(server: Server, calls: [name: string, input: object][]) {
  const client = new Client(
    { name: 'night-agent', version: '1.0.0' },
    { versionNegotiation: { mode: 'auto' } },
  );
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/api/mcp`)));
  for (const [name, input] of calls) {
    const { isError, content } = await client.callTool({ name, arguments: { ...input } });
    expect(isError, JSON.stringify(content)).toBeFalsy();
  }
  await client.close();
}

test('a group becomes a rule that explains a later upload', async ({ page, server }) => {
  await server.upload('runs.jsonl', ledgerBundle());
  await investigate(server, [
    ['submit_diagnosis', ledgerDiagnosis('north')],
    ['submit_diagnosis', ledgerDiagnosis('east', 'environment', 'stale-state')],
    ['group_runs', { ...ODD_GROUP, runIds: ['north', 'east'] }],
    [
      'propose_rule',
      { ...ODD_RULE, group: ODD_GROUP.name, why: 'A lagging replica gives an <b>old</b> balance.' },
    ],
    ['propose_rule', { ...ODD_RULE, name: 'Any balance', pattern: 'balance', why: 'It is in each failure.' }],
  ]);

  await visit(page, '/checks');
  await expect(page.getByRole('link', { name: 'Your rules (2 proposed)' })).toBeVisible();
  await visit(page, '/repairs');
  const rows = page.getByRole('list', { name: 'Repairs' }).getByRole('listitem');
  await expect(rows).toHaveText([/Read balances from the primary\.2 runs.*Grouped by night-agent/]);
  await page.getByRole('link', { name: ODD_GROUP.name }).click();
  const group = page.getByRole('region', { name: 'Group' });
  await expect(group).toContainText('night-agent proposes the rule');
  await expectAccessible(page);
  const repairPage = page.url();

  await group.getByRole('link', { name: ODD_RULE.name }).click();
  await expect(page.getByRole('region', { name: 'Proposed rule', exact: true })).toContainText(
    'an <b>old</b> balance',
  );
  await expect(page.getByRole('region', { name: 'Preview' }).getByRole('status')).toContainText(
    'Matches 3 of 4 runs. 1 verdict would change',
  );
  await expectAccessible(page);
  expect((await server.get('/api/v1/rules')).rules).toEqual([]);
  await page.getByLabel('Name', { exact: true }).fill('Replica lag');
  await page.getByRole('button', { name: 'Accept rule' }).click();
  await expect(page.getByRole('link', { name: '3 runs in its group' })).toBeVisible();

  await page.getByRole('button', { name: 'Decline “Any balance”' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Decline' }).click();
  await expect(page.getByRole('region', { name: 'Proposed rules' })).toBeHidden();
  await expect(page.getByRole('link', { name: 'Your rules', exact: true })).toBeVisible();

  await server.upload('later.jsonl', bundleLine(ledgerRun('later').failed()));
  expect((await server.get('/api/v1/runs/later')).attribution.basis).toBe('declared');
  await visit(page, repairPage);
  await expect(group).toContainText('Runs join it by the rule Replica lag');
  await page.getByRole('link', { name: '4 runs' }).click();
  await page.waitForURL(/\/runs\?/);
  await expect(page.getByRole('link', { name: 'later' })).toBeVisible();
});

test('an undone group leaves only the runs that its rule explains', async ({ page }) => {
  await visit(page, '/repairs');
  await page.getByRole('link', { name: ODD_GROUP.name }).click();
  await page.getByRole('button', { name: 'Undo the group' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  const rows = page.getByRole('list', { name: 'Repairs' }).getByRole('listitem');
  await expect(rows).toHaveText([
    /Ledger replica is behind.*3 runs/,
    /Stale State Delivery, by an investigator/,
  ]);
  await expect(page.getByText('Grouped by')).toBeHidden();
});
