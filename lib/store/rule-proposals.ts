// The rules that investigators have proposed, until a person accepts or declines each.
import { randomUUID } from 'node:crypto';
import { ruleCause } from '@/lib/diagnose/rules/match';
import { hasRoomFor, type RuleProposal } from '@/lib/diagnose/rules/proposal';
import type { Rule } from '@/lib/diagnose/rules/rule';
import { audit, type Acting, type Actor } from './audit';
import { db, transaction, type Transaction } from './connection';
import { lockProject } from './projects';
import { listRules, writeRules, type StoredRule } from './rules';

export interface WaitingRule extends RuleProposal {
  id: string;
  /** ISO 8601. */
  createdAt: string;
}

/** Oldest first. */
export async function listRuleProposals(projectId: string, tx: Transaction = db()): Promise<WaitingRule[]> {
  const rows = await tx.ruleProposal.findMany({ where: { projectId }, orderBy: { key: 'asc' } });
  return rows.map(({ id, rule, why, author, createdAt }) => {
    return { id, rule: rule as Rule, why, author, createdAt: createdAt.toISOString() };
  });
}

export interface RulesOfCause {
  rules: StoredRule[];
  proposals: WaitingRule[];
}

/** The rules, in force and proposed, whose runs go to the group with this signature. */
export async function findRulesOfGroup(projectId: string, signature: string): Promise<RulesOfCause> {
  const isOwn = ({ rule }: { rule: Rule }): boolean => rule.explains && ruleCause(rule) === signature;
  return {
    rules: (await listRules(projectId)).filter(isOwn),
    proposals: (await listRuleProposals(projectId)).filter(isOwn),
  };
}

/** It takes the place of any of its name, under a new id. False where too many wait. */
export function addRuleProposal(
  { projectId, actor }: { projectId: string; actor?: Actor },
  proposal: RuleProposal,
): Promise<boolean> {
  const { rule, author } = proposal;
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    const waiting = await listRuleProposals(projectId, tx);
    if (
      !hasRoomFor(
        rule,
        waiting.map((each) => each.rule),
      )
    )
      return false;
    const replaced = waiting.filter((each) => each.rule.name === rule.name).map(({ id }) => id);
    await tx.ruleProposal.deleteMany({ where: { projectId, id: { in: replaced } } });
    await tx.ruleProposal.create({ data: { ...proposal, projectId, id: randomUUID() } });
    if (actor)
      await audit(tx, { projectId, actor }, 'setting.rule', `Proposed the rule ${rule.name}, as ${author}.`);
    return true;
  });
}

/** Gives the rule that `change` adds last. Null where no such proposal waits. Nothing changes if it throws. */
export function acceptRuleProposal(
  acting: Acting,
  id: string,
  change: (rules: StoredRule[]) => StoredRule[],
): Promise<StoredRule | null> {
  return transaction(async (tx) => {
    if (!(await settle(tx, acting, id, 'Accepted'))) return null;
    return (await writeRules(tx, acting.projectId, change)).at(-1) ?? null;
  });
}

/** Null where no such proposal waits. */
export function declineRuleProposal(acting: Acting, id: string): Promise<WaitingRule | null> {
  return transaction((tx) => settle(tx, acting, id, 'Declined'));
}

async function settle(
  tx: Transaction,
  acting: Acting,
  id: string,
  verb: string,
): Promise<WaitingRule | null> {
  const { projectId } = acting;
  await lockProject(tx, projectId);
  const proposal = (await listRuleProposals(projectId, tx)).find((each) => each.id === id);
  if (!proposal) return null;
  await tx.ruleProposal.deleteMany({ where: { projectId, id } });
  await audit(
    tx,
    acting,
    'setting.rule',
    `${verb} the rule ${proposal.rule.name}, which ${proposal.author} proposed.`,
  );
  return proposal;
}
