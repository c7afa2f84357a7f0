// Runs for the tests of rules and the judge: only someone who knows the set-up can tell what went wrong in them.
import { bundleLine } from '../lib/export/bundle';
import { aRun } from './run-builder';

export const ODD_LINE = 'ledgerd: snapshot is 3 epochs behind';

export const ODD_RULE = {
  name: 'Ledger replica lags',
  pattern: String.raw`ledgerd: snapshot is \d+ epochs behind`,
  place: 'tool-result',
  side: 'environment',
  mode: 'service-failure',
  explains: true,
};

/** Finish it with `.failed()` or `.passed()`. */
export function ledgerRun(id: string, line = ODD_LINE) {
  return aRun({ id, task: id, source: { path: id, format: 'test' } })
    .user(`Report the balance of account ${id}.`)
    .says('I will look it up.')
    .shell(`ledger balance "${id}"`, `connecting\n${line}\nbalance: 40`)
    .says('The balance is 40.');
}

/** Two failures with the odd line, one without it, and a pass with it. */
export function ledgerBundle() {
  const runs = [
    ledgerRun('north').failed(),
    ledgerRun('south').failed(),
    ledgerRun('east', 'connected').failed(),
    ledgerRun('west').passed(),
  ];
  return runs.map((run) => bundleLine(run)).join('\n');
}

export const ODD_GROUP = { name: 'Ledger replica is behind', repair: 'Read balances from the primary.' };

/** What an investigator submits for a failed `ledgerRun`. */
export function ledgerDiagnosis(runId: string, side = 'environment', mode = 'service-failure') {
  const chain = [{ role: 'root', spanId: 's2', quote: 'balance: 40', why: 'The balance is out of date.' }];
  return { runId, side, mode, summary: 'The ledger gave an old balance.', chain };
}
