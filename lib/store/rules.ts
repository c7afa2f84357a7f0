import { randomUUID } from 'node:crypto';
import type { RuleInForce } from '@/lib/diagnose/rules/match';
import type { Rule } from '@/lib/diagnose/rules/rule';
import { dropRuleAnalyses } from './analyses';
import { db, transaction, type Transaction } from './connection';
import { requestFreshDiagnoses } from './diagnoses';
import { touchProject } from './projects';
import { followRenamedRules } from './renamed-rules';

export interface StoredRule extends Pick<RuleInForce, 'causeName'> {
  id: string;
  rule: Rule;
}

export const ruleInForce = ({ rule, causeName }: StoredRule): RuleInForce => ({ ...rule, causeName });

export async function listRules(projectId: string, tx: Transaction = db()): Promise<StoredRule[]> {
  const rows = await tx.rule.findMany({ where: { projectId }, orderBy: { key: 'asc' } });
  return rows.map(({ id, body }) => {
    const { causeName, ...rule } = body as RuleInForce;
    return { id, rule, causeName };
  });
}

const causeNameOf = ({ rule, causeName }: StoredRule): string => causeName ?? rule.name;

/** It may take a name that one of `others` gave up, but not that rule's cause. */
export function newRule(rule: Rule, others: readonly StoredRule[]): StoredRule {
  const taken = new Set(others.map(causeNameOf));
  let causeName = rule.name;
  for (let count = 2; taken.has(causeName); count += 1) causeName = `${rule.name} ${count}`;
  return editedRule({ id: randomUUID(), rule, causeName }, rule);
}

/** The rule keeps its cause, and so its repair and the repair's status. */
export function editedRule(stored: StoredRule, rule: Rule): StoredRule {
  const causeName = causeNameOf(stored);
  return { id: stored.id, rule, causeName: causeName === rule.name ? undefined : causeName };
}

/** Stores what `change` makes of the rules, and has every run diagnosed again. Nothing changes if it throws. */
export function changeRules(
  projectId: string,
  change: (rules: StoredRule[]) => StoredRule[],
): Promise<StoredRule[]> {
  return transaction((tx) => writeRules(tx, projectId, change));
}

/** The same, as a part of a larger change. */
export async function writeRules(
  tx: Transaction,
  projectId: string,
  change: (rules: StoredRule[]) => StoredRule[],
): Promise<StoredRule[]> {
  await touchProject(tx, projectId);
  const known = await listRules(projectId, tx);
  const rules = change(known);
  await tx.rule.deleteMany({ where: { projectId } });
  await tx.rule.createMany({
    data: rules.map((each) => ({ projectId, id: each.id, body: ruleInForce(each) })),
  });
  const edits = rules.flatMap(({ id, rule }) =>
    known.flatMap((earlier) => (earlier.id === id ? { from: earlier.rule, to: rule } : [])),
  );
  await followRenamedRules(tx, projectId, edits);
  if (rules.length === 0) await dropRuleAnalyses(tx, projectId);
  await requestFreshDiagnoses(tx, projectId);
  return rules;
}
