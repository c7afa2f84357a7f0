// The rulebook of a project on a server. A rule is tried by the same preview that a person sees.
import { scrubProposal } from '@/lib/analysis/scrub';
import { TRIAL_MS, type Rulebook } from '@/lib/investigate/rulebook';
import { redacted } from '@/lib/settings/redaction';
import { addRuleProposal } from '@/lib/store/rule-proposals';
import { listRules, newRule } from '@/lib/store/rules';
import { isLost } from '@/lib/trace/run';
import { previewChange } from './preview';
import type { Recorder } from './record-analysis';

export function projectRulebook(recorder: Recorder): Rulebook {
  const { projectId } = recorder;
  return {
    ruleNames: async () => (await listRules(projectId)).map(({ rule }) => rule.name),
    async tryOut(draft, first) {
      const { searched, total, matches, changes } = await previewChange(
        projectId,
        ({ rules }) => ({ rules: [...rules, newRule(draft, rules)] }),
        { draft, first, limits: { runs: Infinity, ms: TRIAL_MS } },
      );
      const changed = new Map(
        changes.map(({ id, before, after }) => [id, { before: before.blame, after: after.blame }]),
      );
      return {
        searched,
        total,
        matches: matches.map(({ id, outcome, quote }) => {
          return { runId: id, lost: isLost(outcome), line: quote.text, change: changed.get(id) ?? null };
        }),
      };
    },
    async propose(proposal) {
      const isKept = await addRuleProposal(recorder, scrubProposal(proposal, redacted));
      return isKept ? 'It waits for a person on the dashboard, under Checks → Your rules.' : null;
    },
  };
}
