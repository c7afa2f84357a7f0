// The judge on the command line. All but the estimate that was asked for goes to standard error.
import type { Casebook } from '@/lib/investigate/casebook';
import { BudgetReached, memoryLedger } from '@/lib/judge/budget';
import type { JudgeConfig } from '@/lib/judge/config';
import { readJudgeConfig } from '@/lib/judge/config-source';
import { docketOf } from '@/lib/judge/docket';
import { estimateDocket } from '@/lib/judge/estimate';
import { DIAGNOSING } from '@/lib/judge/goals';
import { convenePanel, forEachAtOnce, type Ruling } from '@/lib/judge/panel';
import { folderCache } from '@/lib/judge/reply-cache';
import { errorMessage } from '@/lib/words/errors';
import { plural } from '@/lib/words/figures';
import { formatSpend } from '@/lib/words/judge';
import { runTitle } from '@/lib/words/names';
import { EXIT, WrongCall } from './exit-codes';
import { print, printable } from './terminal';

interface Options {
  judgeCache: string;
  estimate?: boolean;
  json?: boolean;
}

/** What `--judge` names. */
export function judgeOption(fileOrModel: string): JudgeConfig {
  try {
    return readJudgeConfig(fileOrModel, process.env);
  } catch (error) {
    throw new WrongCall(errorMessage(error), { cause: error });
  }
}

/** Records the judges' analyses in the casebook. Where a run is rejected or not reached, the exit code is 1. */
export async function judgeRuns(
  casebook: Casebook,
  runIds: readonly string[],
  config: JudgeConfig,
  options: Options,
  goal = DIAGNOSING,
): Promise<void> {
  const docket = docketOf(casebook, goal);
  const estimate = await estimateDocket(docket, runIds, config);
  const receivers = config.judges.map(({ name, baseUrl }) => `${name} at ${new URL(baseUrl).host}`);
  const sentence = [
    `Judging ${plural(estimate.runs, 'run')} takes about ${plural(estimate.requests, 'request')}: ${formatSpend(estimate)}. The budget is ${formatSpend(config.budget)}.`,
    printable(
      `Runs are sent to ${receivers.join('; ')}. A judge may also read other runs of the same task, passing ones too.`,
    ),
  ].join('\n');
  if (options.estimate)
    return print(options.json ? JSON.stringify({ ...estimate, budget: config.budget }) : sentence);

  const ledger = memoryLedger(config.budget);
  const panel = convenePanel(config, ledger, process.env);
  const cache = folderCache(options.judgeCache);
  const count = { done: 0, rejected: 0 };
  console.error(sentence);
  try {
    await forEachAtOnce(runIds, config.concurrency, async (runId) => {
      const hearing = await docket(runId);
      if (!hearing) return;
      const ruling = await panel(hearing, cache);
      if (ruling.analysis) await casebook.record(runId, ruling.analysis);
      else count.rejected++;
      console.error(
        printable(`${++count.done}/${estimate.runs} ${runTitle(hearing.run)}: ${rulingWords(ruling)}`),
      );
    });
  } catch (error) {
    const left = plural(estimate.runs - count.done, 'run is', 'runs are');
    const isStuck = error instanceof BudgetReached && ledger.spent.tokens === 0;
    const advice = isStuck ? 'Raise the budget in the judge’s file.' : 'The same command goes on from here.';
    console.error(`${printable(errorMessage(error))}\n${left} not judged. ${advice}`);
    process.exitCode = EXIT.refused;
  }
  if (count.rejected > 0) {
    console.error(`${plural(count.rejected, 'run was', 'runs were')} rejected.`);
    process.exitCode = EXIT.refused;
  }
  console.error(`The judge used ${formatSpend(ledger.spent)}.`);
}

function rulingWords(ruling: Ruling): string {
  if (!ruling.analysis) return `rejected (${ruling.rejection})`;
  const { kind, body } = ruling.analysis;
  if (kind !== 'opinion') return kind === 'answer' ? body.answer : kind;
  const votes = body.votes.map((vote) => `${vote.judge}: ${vote.side ?? vote.why}`);
  return body.side ?? `abstains (${votes.join('; ')})`;
}
