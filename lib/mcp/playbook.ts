// What a coding agent is told beyond the method for one run. The MCP prompt and the skill file both say this.
import { INSTRUCTIONS } from '@/lib/investigate/instructions';
import { runPrompt } from '@/lib/investigate/run-prompt';

export const MANY_RUNS = `To work through many runs:

1. Call list_runs, and take first the failed runs that are unexplained or undetermined.
2. Submit each diagnosis before you open the next run, so that an interruption loses nothing. If you can start subagents, give each a few runs.
3. Runs of one task often share a cause. Check each all the same: a diagnosis needs quotes from its own run.
4. Once you know a cause, look for it in the other runs with search. Put the failures that one repair would mend together with group_runs.
5. Where a cause leaves a line that other runs do not have, offer it with propose_rule. If a person accepts the rule, later runs are explained with no reading.
6. End with a short report: each cause, who has to fix it, how many runs it cost, and the repair.

To answer a question across runs, put it with ask_question, or find it with list_questions. Then call answer_question for each of its runs. Answer unclear where the record does not show.`;

export function investigatePrompt(runId?: string): string {
  return runId
    ? `${INSTRUCTIONS}\n\n${runPrompt(runId)}`
    : `${INSTRUCTIONS}\n\n${MANY_RUNS}\n\nUse the Faultline tools to investigate the failed runs that nothing explains yet.`;
}
