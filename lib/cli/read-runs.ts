import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { readPaths } from '@/lib/bundle/read-paths';
import { readSettings } from '@/lib/settings/settings';
import { knownNames, NAME_FIELDS, type Naming } from '@/lib/trace/names';
import type { RunLabels } from '@/lib/trace/run';
import { EXIT, WrongCall } from './exit-codes';
import { gradeAsAsked, type GradingOptions } from './grading-options';
import { requireHeapFor } from './heap';
import { printNotice, printProblem } from './remarks';

export interface LabelOptions extends RunLabels {
  overwriteNames?: boolean;
}

export type ReadingOptions = LabelOptions & GradingOptions;

export function withLabelOptions(command: Command): Command {
  for (const field of NAME_FIELDS) command.option(`--${field} <name>`, `the ${field} of runs that name none`);
  return command.option('--overwrite-names', 'set those three on every run, whatever its trace says');
}

export function namingOf(options: LabelOptions): Naming {
  const labels = knownNames((field) => options[field]?.trim());
  if (options.overwriteNames && Object.keys(labels).length === 0)
    throw new WrongCall('--overwrite-names needs --suite, --harness or --model.');
  return { labels, corrections: options.overwriteNames ? labels : {} };
}

export function requirePaths(paths: readonly string[]): void {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new WrongCall(`${missing}: no such file or folder.`);
}

/** The runs at these paths. Each refused file is named on standard error, and makes the exit code 1. */
export async function readRuns(
  paths: readonly string[],
  options: ReadingOptions & { opinions?: readonly string[] } = {},
): ReturnType<typeof readPaths> {
  requirePaths(paths);
  const read = await readPaths(paths, {
    ...namingOf(options),
    redactPatterns: readSettings().redactPatterns,
    // One that is still empty could not be told from a trace that was never written.
    except: options.opinions,
    onOpen: requireHeapFor,
  });
  read.problems.forEach(printProblem);
  read.notices?.forEach(printNotice);
  if (read.problems.length > 0) process.exitCode = EXIT.refused;
  return gradeAsAsked(read, options);
}
