import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RulesPage } from '@/components/checks/rules-page';
import { ruleCause } from '@/lib/diagnose/rules/match';
import { pageCaller } from '@/lib/http/page-caller';
import { countCause } from '@/lib/store/check-counts';
import { findDiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { listRules, ruleInForce } from '@/lib/store/rules';

export const metadata: Metadata = { title: 'Your rules' };

export default async function Page(): Promise<ReactNode> {
  const { project } = await pageCaller();
  const backlog = await findDiagnosisBacklog(project);
  const rules = (await listRules(project.id)).map(async (stored) => {
    const cause = ruleCause(ruleInForce(stored));
    return { ...stored, cause, explained: await countCause(project.id, cause) };
  });
  return <RulesPage rules={await Promise.all(rules)} backlog={backlog} />;
}
