// The commands that score runs. Their work is loaded on demand, so that the other commands start quickly.
import { InvalidArgumentError, type Command } from 'commander';
import { withAnalysisOptions } from './analyses';
import type { GateCall } from './gate-action';
import { withGradingOptions } from './grading-options';
import { withLabelOptions } from './read-runs';
import type { ReportOptions } from './report-action';
import type { ScoresOptions } from './scores-action';

/** In points. About what 25 tasks of single trials can show. */
const DEFAULT_DETECTED_FALL = 30;

export function addScoresCommand(program: Command): void {
  const command = program
    .command('scores')
    .description('score each harness and model, with 95% intervals')
    .argument('<path...>', 'files, folders or archives of runs, or a CSV of outcomes')
    .option('--json', 'print one JSON object, with shares in 0–1')
    .option('--baseline <harness>', 'the harness that gaps and effects are measured from');
  withAnalysisOptions(withGradingOptions(withLabelOptions(command))).action(
    async (paths: string[], options: ScoresOptions) =>
      (await import('./scores-action')).printScores(paths, options),
  );
}

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('write the scoreboard and the repairs as one HTML file that needs no server')
    .argument('<path...>', 'files, folders or archives of runs, or a CSV of outcomes')
    .option('-o, --out <file>', 'the file to write, or - for standard output', 'faultline-report.html')
    .option('--title <text>', 'the report’s heading', 'Faultline report')
    .option('--baseline <harness>', 'the harness that gaps and effects are measured from');
  withAnalysisOptions(withGradingOptions(withLabelOptions(command))).action(
    async (paths: string[], options: ReportOptions) =>
      (await import('./report-action')).writeReport(paths, options),
  );
}

export function addGateCommand(program: Command): void {
  const command = program
    .command('gate')
    .description('fail a CI job when the candidate is worse than the baseline beyond chance')
    .argument('<baseline>', 'a file, folder or archive of runs, or a CSV of outcomes')
    .argument('<candidate>', 'the same, for the system under test')
    .option('--json', 'print one JSON object')
    .option('--markdown <file>', 'also write a summary in Markdown')
    .option('--junit <file>', 'also write the checks as JUnit XML')
    .option(
      '--detect <points>',
      'the fall that the runs must be able to show, for a pass',
      parsePoints,
      DEFAULT_DETECTED_FALL,
    )
    .option('--any-new-cause', 'fail on every new harness-side cause, even one that could be chance')
    .addHelpText('after', '\nExit codes: 0 passed, 1 failed, 2 wrong call, 3 too little data.');
  withAnalysisOptions(withGradingOptions(command)).action(
    async (baseline: string, candidate: string, options: GateCall) =>
      (await import('./gate-action')).gate(baseline, candidate, options),
  );
}

function parsePoints(text: string): number {
  const points = Number(text);
  if (!(points > 0 && points <= 100)) throw new InvalidArgumentError('Give a number above 0 and up to 100.');
  return points;
}
