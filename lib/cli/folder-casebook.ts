// The casebook of runs that a command has read, with the analyses that it has gathered.
import { existsSync } from 'node:fs';
import { scrubAnalysis, scrubProposal } from '@/lib/analysis/scrub';
import type { Imported } from '@/lib/import/settle';
import type { Casebook } from '@/lib/investigate/casebook';
import { memoryCasebook } from '@/lib/investigate/memory-casebook';
import { redacted } from '@/lib/settings/redaction';
import { addAnalysis, gatherAnalyses, type AnalysisOptions, type Gathered } from './analyses';
import { appendAnalysis, appendQuestion } from './opinions-file';
import { proposalsBeside } from './proposed-rules';
import { printUndiagnosed } from './remarks';

interface Options {
  assumeFailed?: boolean;
  /** The opinions file that whatever is recorded is added to. */
  out?: string;
}

/** It goes on from what `out` already holds. */
export async function folderCasebook(
  imported: Imported,
  options: Options & AnalysisOptions,
): Promise<Casebook> {
  const { rules, opinions = [], out } = options;
  const files = out !== undefined && existsSync(out) ? [...opinions, out] : opinions;
  return casebookOf(imported, await gatherAnalyses([imported], { rules, opinions: files }), options);
}

/** What is recorded is redacted, and added to `gathered` too. */
export function casebookOf(
  imported: Imported,
  gathered: Gathered,
  { assumeFailed, out, rules }: Options & AnalysisOptions,
): Casebook {
  const casebook = memoryCasebook(imported, {
    assumeFailed,
    onError: printUndiagnosed,
    analyses: new Map([...gathered.analyses].map(([{ id }, analyses]) => [id, analyses])),
    questions: gathered.questions,
    redact: redacted,
    async keep(run, analysis) {
      if (out !== undefined) await appendAnalysis(out, run, analysis);
      addAnalysis(gathered, run, analysis);
    },
    proposals: out === undefined ? undefined : proposalsBeside(out, rules),
    keepQuestion: out === undefined ? undefined : (question) => appendQuestion(out, question),
  });
  const { rulebook } = casebook;
  return {
    ...casebook,
    record: (runId, analysis) => casebook.record(runId, scrubAnalysis(analysis, redacted)),
    rulebook: { ...rulebook, propose: (proposal) => rulebook.propose(scrubProposal(proposal, redacted)) },
  };
}
