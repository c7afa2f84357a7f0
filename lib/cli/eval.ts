import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Option, type Command } from 'commander';
import { group } from 'd3-array';
import { diagnoseAll, type DiagnoseOptions } from '@/lib/diagnose/engine';
import { attachReviews, attachRows, type LabelsByRun } from '@/lib/evaluate/attach-labels';
import { evaluate } from '@/lib/evaluate/evaluation';
import { readLabelTable } from '@/lib/evaluate/label-table';
import { taskOf, type LabelledRun } from '@/lib/evaluate/labelled-run';
import { decodeText } from '@/lib/import/source/decode';
import { allAttempts } from '@/lib/trace/retries';
import type { Run } from '@/lib/trace/run';
import {
  applying,
  gatherWithJudge,
  withAnalysisOptions,
  withJudgeOptions,
  type AnalysisOptions,
  type JudgeOptions,
} from './analyses';
import { evaluationLines } from './eval-text';
import { EXIT, WrongCall } from './exit-codes';
import { withGradingOptions, type GradingOptions } from './grading-options';
import { readRuns, requirePaths } from './read-runs';
import { print, printable } from './terminal';

const TABLE_NAME = 'labels.tsv';

/** Which runs may serve as evidence on each other. */
const GRIDS = {
  all: (): string => '',
  job: ({ job, id }: Run): string => job ?? id,
  none: ({ id }: Run): string => id,
};

interface Options extends AnalysisOptions, JudgeOptions, GradingOptions {
  grid: keyof typeof GRIDS;
  labels?: string;
  json?: boolean;
}

export function addEvalCommand(program: Command): void {
  const command = program
    .command('eval')
    .description('measure the diagnosis against labelled runs, or against the reviews in an exported bundle')
    .argument('<path...>', 'the runs; a labelled run of unknown outcome counts as failed')
    .option('--labels <file>', `a table of labels (default: each folder's ${TABLE_NAME}, else the reviews)`)
    .addOption(
      new Option('--grid <runs>', 'diagnose each run beside all runs, those of its job, or none')
        .choices(Object.keys(GRIDS))
        .default('all'),
    )
    .option('--json', 'print one JSON object');
  withJudgeOptions(withAnalysisOptions(withGradingOptions(command))).action(evaluatePaths);
}

async function evaluatePaths(paths: string[], options: Options): Promise<void> {
  const tables = options.labels
    ? [options.labels]
    : paths.map((each) => path.join(each, TABLE_NAME)).filter(existsSync);
  requirePaths(tables);
  const folder = tables.find((table) => statSync(table).isDirectory());
  if (folder) throw new WrongCall(`${folder}: a folder, not a table of labels.`);

  const { reviews, ...imported } = await readRuns(paths, options);
  const runs = allAttempts(imported);
  const source = tables.length > 0 ? 'table' : 'reviews';
  const labels = source === 'table' ? fromTables(runs, tables) : attachReviews(runs, reviews ?? new Map());
  if (labels.size === 0) {
    throw new Error(
      'No run has a label. Name a table with --labels, or give an exported bundle that has reviews.',
    );
  }
  const gathered = await gatherWithJudge(imported, { ...options, assumeFailed: true }, [...labels.keys()]);
  if (!gathered) return;
  const grids = [...group(runs, GRIDS[options.grid]).values()];
  const evaluation = evaluate(grids.flatMap((grid) => diagnoseLabelled(grid, labels, applying(gathered))));
  const lines = options.json
    ? [JSON.stringify({ labels: source, ...evaluation })]
    : evaluationLines(evaluation, source);
  for (const line of lines) await print(line);
}

function diagnoseLabelled(
  grid: readonly Run[],
  labels: LabelsByRun,
  options: DiagnoseOptions,
): LabelledRun[] {
  const diagnoses = diagnoseAll(grid, { ...options, assumeFailed: true });
  return grid.flatMap((run, index) => {
    const [own, attribution = null] = [labels.get(run), diagnoses[index]?.attribution];
    return own ? [{ path: run.source.path, task: taskOf(run), labels: own, attribution }] : [];
  });
}

function fromTables(runs: readonly Run[], tables: readonly string[]): LabelsByRun {
  const labels: LabelsByRun = new Map();
  for (const table of tables) {
    const read = readLabelTable(decodeText(readFileSync(table)), table);
    const attached = attachRows(runs, read.rows, table);
    for (const [run, own] of attached.labels) labels.set(run, [...(labels.get(run) ?? []), ...own]);
    for (const problem of read.problems.concat(attached.problems)) {
      console.error(`${printable(problem.path)}: ${printable(problem.message)}`);
      process.exitCode = EXIT.refused;
    }
  }
  return labels;
}
