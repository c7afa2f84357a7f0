import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { investigating } from '@/test/investigator';
import { ledgerBundle, ledgerDiagnosis, ODD_GROUP, ODD_RULE } from '@/test/odd-runs';
import { folderCasebook } from './folder-casebook';
import { readRuns } from './read-runs';

const PROPOSAL = { ...ODD_RULE, why: 'The balance is stale.' };

function folder() {
  const root = mkdtempSync(path.join(tmpdir(), 'faultline-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [runs, out, file] = ['runs.jsonl', 'opinions.jsonl', 'opinions.rules.json'].map((name) =>
    path.join(root, name),
  );
  writeFileSync(runs, ledgerBundle());
  async function open(rules?: string) {
    const casebook = await folderCasebook(await readRuns([runs]), { out, rules });
    const grouped = async () =>
      (await casebook.runs())
        .filter(({ cause }) => cause?.title === ODD_GROUP.name)
        .map(({ id }) => id)
        .sort();
    return { call: investigating([], { casebook }).call, grouped };
  }
  return { file, open };
}

it('keeps proposals in a file that only --rules applies', async () => {
  const { file, open } = folder();
  const key = ['ghp', '_', 'a1B2c3D4e5'.repeat(3), 'f6G7h8'].join('');
  const first = await open();
  await first.call('submit_diagnosis', ledgerDiagnosis('east'));
  await first.call('group_runs', { ...ODD_GROUP, runIds: ['east'] });
  const { text } = await first.call('propose_rule', {
    ...PROPOSAL,
    group: ODD_GROUP.name,
    repair: `Drop ${key}.`,
  });
  expect(text).toContain(file);

  const second = await open();
  await second.call('propose_rule', { ...PROPOSAL, name: 'A note', explains: false });
  expect(await second.grouped()).toEqual(['east']);
  expect(readFileSync(file, 'utf8')).toMatch(/Ledger replica lags[^]*A note/);
  expect(readFileSync(file, 'utf8')).not.toContain(key);

  const applying = await open(file);
  expect(await applying.grouped()).toEqual(['east', 'north', 'south']);
  expect((await applying.call('propose_rule', { ...PROPOSAL, name: 'More' })).text).toMatch(
    /would apply unread/,
  );
});

it('leaves a file that it cannot read as it is', async () => {
  const { file, open } = folder();
  writeFileSync(file, 'notes');
  expect(await (await open()).call('propose_rule', PROPOSAL)).toMatchObject({
    isError: true,
    text: expect.stringContaining('not JSON'),
  });
  expect(readFileSync(file, 'utf8')).toBe('notes');
});
