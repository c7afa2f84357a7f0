import { expect, it } from 'vitest';
import { ruleSchema } from '@/lib/diagnose/rules/rule';
import { ledgerRun, ODD_RULE } from '@/test/odd-runs';
import { findingsIn } from './analysis';
import { ruleAnalyser } from './rule-analyser';

const run = ledgerRun('north').failed();
const rule = (name: string, pattern: string) => ruleSchema.parse({ ...ODD_RULE, name, pattern });
const rules = [rule('Lag', 'epochs behind'), rule('Quota', 'never said'), rule('Balance', 'balance')];

it('makes one analysis of a run however many rules there are, and keeps it while they stay', async () => {
  const known = await ruleAnalyser(rules)(run, []);
  expect(known).toHaveLength(1);
  expect((await ruleAnalyser(rules)(run, known))[0]).toBe(known[0]);
});

it('follows the rules’ order, and forgets a rule that is gone', async () => {
  const known = await ruleAnalyser(rules)(run, []);
  const checks = async (given: typeof rules) =>
    findingsIn(await ruleAnalyser(given)(run, known)).map(({ check }) => check);
  expect(await checks(rules.toReversed())).toEqual(['rule:Balance', 'rule:Lag']);
  expect([await checks(rules.slice(1)), await checks([])]).toEqual([['rule:Balance'], []]);
});
