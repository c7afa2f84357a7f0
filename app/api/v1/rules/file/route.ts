import { ruleFileSchema } from '@/lib/diagnose/rules/rule';
import { download } from '@/lib/http/download';
import { route } from '@/lib/http/route';
import { withFile } from '@/lib/http/rules';
import { changeRules, listRules } from '@/lib/store/rules';

export const GET = route(
  { summary: 'Download the rules as a file', role: 'viewer', blindSafe: true },
  async ({ project }) => {
    // Parsing puts each rule's fields back in their order, which Postgres does not keep.
    const file = ruleFileSchema.parse({ rules: (await listRules(project.id)).map(({ rule }) => rule) });
    return download('faultline-rules.json', 'application/json', `${JSON.stringify(file, null, 2)}\n`);
  },
);

export const PUT = route(
  { summary: 'Replace all rules', role: 'engineer', blindSafe: true, body: ruleFileSchema },
  async ({ project, body }) => ({
    rules: await changeRules(project.id, (rules) => withFile(rules, body.rules)),
  }),
);
