import type { Command } from 'commander';
import { withJudgeOptions } from './analyses';
import type { AskOptions } from './ask-action';
import { withGradingOptions } from './grading-options';
import { withLabelOptions } from './read-runs';

export function addAskCommand(program: Command): void {
  const command = program
    .command('ask')
    .description('have the judge answer a yes-or-no question for each run, and print the rates')
    .argument('<question>', 'about one run, in quotes: "Did the agent run the tests?"')
    .argument('<path...>', 'files, folders or archives')
    .option('--json', 'print one JSON object, with the answers and the rates')
    .option('--out <file>', 'keep the question and its answers in this opinions file, and go on from it');
  withJudgeOptions(withGradingOptions(withLabelOptions(command)), 'answer').action(
    async (question: string, paths: string[], options: AskOptions) =>
      (await import('./ask-action')).askOfPaths(question, paths, options),
  );
}
