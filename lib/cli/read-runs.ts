import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { readPaths } from '@/lib/bundle/read-paths';
import { readSettings } from '@/lib/settings/settings';
import type { RunLabels } from '@/lib/trace/run';
import { EXIT, WrongCall } from './exit-codes';
import { gradeAsAsked, type GradingOptions } from './grading-options';
import { requireHeapFor } from './heap';
import { printNotice, printProblem } from './remarks';

export type ReadingOptions = RunLabels & GradingOptions;

export function withLabelOptions(command: Command): Command {
  return command
    .option('--suite <name>', 'set the suite of every run')
    .option('--harness <name>', 'set the harness of every run')
    .option('--model <name>', 'set the model of every run');
}

export function labelsOf({ suite, harness, model }: RunLabels): RunLabels {
  return { ...(suite && { suite }), ...(harness && { harness }), ...(model && { model }) };
}

export function requirePaths(paths: readonly string[]): void {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new WrongCall(`${missing}: no such file or folder.`);
}

/** The runs at these paths. Each refused file is named on standard error, and makes the exit code 1. */
export async function readRuns(
  paths: readonly string[],
  options: ReadingOptions = {},
): ReturnType<typeof readPaths> {
  requirePaths(paths);
  const read = await readPaths(paths, {
    labels: labelsOf(options),
    redactPatterns: readSettings().redactPatterns,
    onOpen: requireHeapFor,
  });
  read.problems.forEach(printProblem);
  read.notices?.forEach(printNotice);
  if (read.problems.length > 0) process.exitCode = EXIT.refused;
  return gradeAsAsked(read, options);
}
