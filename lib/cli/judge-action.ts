// The judge on the command line. All but the estimate that was asked for goes to standard error.
import { memoryLedger } from '@/lib/judge/budget';
import type { JudgeConfig } from '@/lib/judge/config';
import { addEstimates, estimateRun } from '@/lib/judge/estimate';
import { folderCache } from '@/lib/judge/folder-cache';
import { convenePanel, forEachAtOnce, needsJudge } from '@/lib/judge/panel';
import type { Opinion } from '@/lib/judge/vote';
import type { Run } from '@/lib/trace/run';
import { errorMessage } from '@/lib/words/errors';
import { plural } from '@/lib/words/figures';
import { formatSpend } from '@/lib/words/judge';
import { runTitle } from '@/lib/words/names';
import { EXIT } from './exit-codes';
import { print, printable } from './terminal';

interface Options {
  judgeCache: string;
  estimate?: boolean;
  assumeFailed?: boolean;
  json?: boolean;
}

/** Where the judge has to stop, the runs that it did not reach keep the checks' diagnosis, and the exit code is 1. */
export async function judgeRuns(
  all: readonly Run[],
  config: JudgeConfig,
  options: Options,
): Promise<Map<Run, Opinion>> {
  const runs = all.filter((run) => needsJudge(run, options.assumeFailed));
  const reports = new Map<Run, Opinion>();
  const estimate = addEstimates(runs.map((run) => estimateRun(run, config)));
  const sentence = `Judging ${plural(runs.length, 'run')} takes about ${plural(estimate.requests, 'request')}: ${formatSpend(estimate)}. The budget is ${formatSpend(config.budget)}.`;
  if (options.estimate) {
    await print(options.json ? JSON.stringify({ ...estimate, budget: config.budget }) : sentence);
    return reports;
  }

  const ledger = memoryLedger(config.budget);
  const panel = convenePanel(config, ledger, process.env);
  const cache = folderCache(options.judgeCache);
  console.error(sentence);
  try {
    await forEachAtOnce(runs, config.concurrency, async (run) => {
      const opinion = await panel(run, cache);
      reports.set(run, opinion);
      console.error(printable(`${reports.size}/${runs.length} ${runTitle(run)}: ${opinionWords(opinion)}`));
    });
  } catch (error) {
    const left = plural(runs.length - reports.size, 'run is', 'runs are');
    console.error(
      `${printable(errorMessage(error))}\n${left} not judged. The same command goes on from here.`,
    );
    process.exitCode = EXIT.refused;
  }
  console.error(`The judge used ${formatSpend(ledger.spent)}.`);
  return reports;
}

function opinionWords({ side, votes }: Opinion): string {
  return side ?? `abstains (${votes.map((vote) => `${vote.judge}: ${vote.side ?? vote.why}`).join('; ')})`;
}
