// Terminal-Bench 1: a trial's folder (results.json, panes, sessions, the agent's logs), or the run's results.json for
// trials whose folder is not there. Ignored: terminal recordings.
// Source: laude-institute/terminal-bench, terminal_bench/harness/models.py. `tb run` writes runs/RUN: bring that folder.
import { passOverSideFiles } from '../harbor/side-files';
import type { FileImporter, FolderImporter, ImportContext, SourceFolder } from '../importer';
import { RunFolder } from '../run-folder';
import { asId, asObject, asObjects, at, isObject, type JsonObject } from '../values';
import { readTrial, type RunFiles } from './trial';

const runFilesByFolder = new WeakMap<SourceFolder, RunFiles>();

export const terminalBench: FolderImporter = {
  format: 'terminal-bench',
  title: 'Terminal-Bench 1 results',
  detect: (folder) => isTrial(folder.file('results.json')?.peek()[0]),
  *read(folder, context) {
    const run = new RunFolder(folder, context);
    yield readTrial(run.object('results.json') ?? {}, runFilesOf(runFolderOf(folder), context), run);
  },
};

export const terminalBenchResults: FileImporter = {
  format: terminalBench.format,
  title: terminalBench.title,
  detect: (file) => trialsIn(file.peek()[0]).length > 0,
  *read(file, context) {
    const { folder } = context;
    for (const { value } of file.records()) {
      for (const trial of trialsIn(value)) {
        const own = folder.folder(`${asId(trial.task_id)}/${asId(trial.trial_name)}`);
        if (!own || !terminalBench.detect(own))
          yield readTrial(trial, { ...runFilesOf(folder, context), totals: asObject(value) }, null);
      }
    }
  },
};

function isTrial(value: unknown): value is JsonObject {
  return isObject(value) && ['trial_name', 'task_id', 'failure_mode'].every((key) => key in value);
}

function trialsIn(value: unknown): JsonObject[] {
  if (isTrial(value)) return [value];
  const trials = asObjects(at(value, 'results'));
  return trials.some(isTrial) ? trials : [];
}

/** `tb run` writes RUN/TASK/TRIAL, and some who publish a run leave out the task's folder. */
function runFolderOf(trial: SourceFolder): SourceFolder | null {
  const parent = trial.parent();
  const hasRunFile = ['run_metadata.json', 'tb.lock', 'results.json'].some((name) => parent?.file(name));
  return hasRunFile ? parent : (parent?.parent() ?? null);
}

function runFilesOf(folder: SourceFolder | null, context: ImportContext): RunFiles {
  if (!folder) return { metadata: {}, lock: {}, totals: {} };
  const known = runFilesByFolder.get(folder);
  if (known) return known;
  const read = (name: string): JsonObject => asObject(folder.file(name)?.peek()[0]);
  const files = { metadata: read('run_metadata.json'), lock: read('tb.lock'), totals: read('results.json') };
  if ('run_id' in files.metadata || 'run_config' in files.lock || trialsIn(files.totals).length > 0)
    passOverSideFiles(folder, context);
  runFilesByFolder.set(folder, files);
  return files;
}
