// `--rules`, `--opinions` and `--judge`, for the commands that diagnose. What they need is loaded only when they are given.
import type { Command } from 'commander';
import type { z } from 'zod';
import { heeding, withAnalysis, type Analysis } from '@/lib/analysis/analysis';
import { scrubAnalysis } from '@/lib/analysis/scrub';
import type { DiagnoseOptions } from '@/lib/diagnose/engine';
import type { Imported } from '@/lib/import/settle';
import { readJsonFile } from '@/lib/settings/json-file';
import { redacted } from '@/lib/settings/redaction';
import { allAttempts } from '@/lib/trace/retries';
import type { Run } from '@/lib/trace/run';
import { errorMessage } from '@/lib/words/errors';
import { WrongCall } from './exit-codes';
import type { Filed } from './filed-analyses';

export interface AnalysisOptions {
  rules?: string;
  opinions?: string[];
}

export interface JudgeOptions {
  judge?: string;
  judgeCache: string;
  estimate?: boolean;
  assumeFailed?: boolean;
}

export function withAnalysisOptions(command: Command): Command {
  return command
    .option('--rules <file>', 'apply your own rules, as downloaded from the dashboard')
    .option(
      '--opinions <file>',
      'apply the diagnoses that `faultline mcp` wrote to this file (may be repeated)',
      (file: string, earlier: string[] = []) => [...earlier, file],
    );
}

export function withJudgeOptions(command: Command, task = 'investigate the failed runs'): Command {
  return command
    .option('--judge <model-or-file>', `have this model, or those in this JSON file, ${task}`)
    .option('--estimate', 'with --judge: print what it would cost, and send nothing')
    .option('--judge-cache <folder>', 'where the judge’s replies are kept', '.faultline/judge-cache');
}

export interface Gathered extends Omit<Filed, 'analyses'> {
  /** Each run's, oldest first. */
  analyses: Map<Run, Analysis[]>;
}

/** The analyses of these sets of runs: by the rules, from their bundles, and from the opinions files in the order given. */
export async function gatherAnalyses(sets: readonly Imported[], options: AnalysisOptions): Promise<Gathered> {
  const runs = sets.flatMap(allAttempts);
  const gathered: Gathered = { analyses: new Map(), questions: [], refused: 0 };
  const { opinions = [] } = options;
  const bundled = sets.flatMap(({ analyses }) => analyses ?? []);
  if (opinions.length + bundled.length > 0) {
    const { analyses, ...rest } = (await import('./filed-analyses')).readFiled(opinions, runs, bundled);
    for (const [run, analysis] of analyses) addAnalysis(gathered, run, scrubAnalysis(analysis, redacted));
    Object.assign(gathered, rest);
  }
  if (options.rules !== undefined) {
    const { ruleFileSchema } = await import('@/lib/diagnose/rules/rule');
    const { ruleAnalyser } = await import('@/lib/analysis/rule-analyser');
    const analyse = ruleAnalyser(readOption(options.rules, ruleFileSchema).rules);
    for (const run of runs) gathered.analyses.set(run, await analyse(run, gathered.analyses.get(run) ?? []));
  }
  return gathered;
}

/** As `gatherAnalyses`, and then the judge's opinions of the `wanted` runs. Null where only an estimate was asked for. */
export async function gatherWithJudge(
  imported: Imported,
  options: AnalysisOptions & JudgeOptions,
  wanted: readonly Run[] = allAttempts(imported),
): Promise<Gathered | null> {
  if (options.estimate && options.judge === undefined) throw new WrongCall('--estimate needs --judge.');
  const gathered = await gatherAnalyses([imported], options);
  if (options.judge !== undefined) {
    const { judgeOption, judgeRuns } = await import('./judge-action');
    const { casebookOf } = await import('./folder-casebook');
    const config = judgeOption(options.judge);
    const casebook = casebookOf(imported, gathered, { assumeFailed: options.assumeFailed });
    await judgeRuns(
      casebook,
      wanted.map(({ id }) => id),
      config,
      options,
    );
  }
  return options.estimate ? null : gathered;
}

/** The engine's options that apply them. */
export function applying({ analyses }: Gathered): DiagnoseOptions {
  return heeding((run) => analyses.get(run) ?? []);
}

export function addAnalysis({ analyses }: Gathered, run: Run, analysis: Analysis): void {
  analyses.set(run, withAnalysis(analyses.get(run) ?? [], analysis));
}

function readOption<Value>(file: string, schema: z.ZodType<Value>): Value {
  try {
    return readJsonFile(file, schema);
  } catch (error) {
    throw new WrongCall(errorMessage(error), { cause: error });
  }
}
