// The tools on the runs of some paths. An agent never sees standard error, so what it needs to know comes with a reply.
import { viewRun } from '@/lib/facts/view';
import { countFiles } from '@/lib/import/problems';
import type { Imported } from '@/lib/import/settle';
import { MOST_REPLY, replyText } from '@/lib/investigate/reply';
import { callTool } from '@/lib/investigate/tool';
import { TOOLS } from '@/lib/investigate/tools/all';
import { clipLine } from '@/lib/investigate/listing';
import { failed, isReadOnly, type Outcome } from '@/lib/mcp/server';
import { awaitsChoice } from '@/lib/trace/grading';
import { errorMessage } from '@/lib/words/errors';
import { plural } from '@/lib/words/figures';
import { fileFailure } from './file-failure';
import { folderCasebook } from './folder-casebook';
import type { FolderOptions } from './mcp';
import { readRuns } from './read-runs';
import { printable } from './terminal';

export interface Order {
  tool: string;
  input: unknown;
  investigator: string;
}

const MOST_PROBLEMS = 8;
const LONGEST_PATH = 160;
const LONGEST_MESSAGE = 240;

export async function openSession(
  paths: string[],
  options: FolderOptions,
): Promise<(order: Order) => Promise<Outcome>> {
  const { out, opinions = [] } = options;
  const imported = await readRuns(paths, { ...options, opinions: [...opinions, out] });
  const casebook = await folderCasebook(imported, options);
  // Each is told once: with the first reply, and with the first reply that stored something.
  let ofReading = readingAside(imported, options);
  let ofWriting = `Diagnoses, groups and answers are kept in ${out}. Tell the user that \`faultline diagnose\` applies that file with --opinions.`;

  return async ({ tool: name, input, investigator }) => {
    const tool = TOOLS.find((each) => each.name === name);
    try {
      if (!tool) throw new Error('There is no such tool.');
      const writes = !isReadOnly(tool);
      const longestReply = MOST_REPLY - ofReading.length - (writes ? ofWriting.length : 0) - 2;
      const result = await callTool(tool, input, { casebook, investigator, longestReply });
      const wrote = writes && !result.isError;
      const aside = [ofReading, wrote ? ofWriting : ''].filter(Boolean).join('\n');
      if (imported.runs.length > 0) ofReading = '';
      if (wrote) ofWriting = '';
      return { ...result, aside };
    } catch (error) {
      const text = printable(fileFailure(error, { '--out': out }) ?? errorMessage(error));
      console.error(`faultline: ${name}: ${text}`);
      return failed(text, 'The call failed. Tell the user.');
    }
  };
}

function readingAside({ runs, problems }: Imported, { assumeFailed }: FolderOptions): string {
  const lines = problems
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => `${clipLine(path, LONGEST_PATH)}: ${clipLine(message, LONGEST_MESSAGE)}`);
  const ungraded = runs.filter(awaitsChoice).length;
  const unknown = runs.filter(
    (run) => run.outcome === 'unknown' && !viewRun(run, { assumeFailed }).lost,
  ).length;
  const notes = [
    problems.length > 0 &&
      `Tell the user that ${plural(countFiles(problems), 'file')} could not be read in full, so runs may be missing. \`faultline diagnose\` names every problem.`,
    ungraded > 0 &&
      `The grader does not say what passes in ${plural(ungraded, 'run')}. The user can choose with --score and --pass-mark.`,
    unknown > ungraded &&
      `The outcome of ${plural(unknown, 'run')} is unknown. Such a run takes a diagnosis only if the user adds --assume-failed, here and to \`faultline diagnose\`.`,
  ];
  return replyText({
    data: lines.length > 0 ? [{ heading: 'Not read', text: lines.join('\n') }] : [],
    note: notes.filter(Boolean).join('\n'),
  });
}
