import { ruleSchema } from '@/lib/diagnose/rules/rule';
import { route } from '@/lib/http/route';
import { withRule } from '@/lib/http/rules';
import { findDiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { changeRules, listRules } from '@/lib/store/rules';

export const GET = route(
  { summary: 'List the rules', role: 'viewer', blindSafe: true },
  async ({ project }) => ({
    diagnosing: (await findDiagnosisBacklog(project)) !== null,
    rules: await listRules(project.id),
  }),
);

export const POST = route(
  { summary: 'Add a rule', role: 'engineer', blindSafe: true, status: 201, body: ruleSchema },
  async ({ project, body }) => {
    const rules = await changeRules(project.id, (known) => withRule(known, body));
    return Response.json(rules.at(-1), { status: 201 });
  },
);
