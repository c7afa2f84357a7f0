import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { RulesPage } from '@/components/checks/rules-page';
import { ruleCause } from '@/lib/diagnose/rules/match';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { countCause } from '@/lib/store/check-counts';
import { findDiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { listRuleProposals } from '@/lib/store/rule-proposals';
import { listRules, ruleInForce } from '@/lib/store/rules';

export const metadata: Metadata = { title: 'Your rules' };

const querySchema = z.object({ proposal: z.string().optional() });

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { project } = await pageCaller();
  const { proposal } = await pageQuery(querySchema, searchParams);
  const backlog = await findDiagnosisBacklog(project);
  const rules = (await listRules(project.id)).map(async (stored) => {
    const cause = ruleCause(ruleInForce(stored));
    return { ...stored, cause, explained: await countCause(project.id, cause) };
  });
  return (
    <RulesPage
      rules={await Promise.all(rules)}
      proposals={await listRuleProposals(project.id)}
      opened={proposal}
      backlog={backlog}
    />
  );
}
