// A Harbor task's own folder (task.toml, instruction.md, tests/). It is no run: its trials in the same bundle show it.
import type { FolderImporter, ImportContext, SourceFolder } from '../importer';
import type { RunFolder } from '../run-folder';
import { holdsTrial } from './layout';

const MAX_TEST_FILES = 20;
const MAX_TEST_BYTES = 200_000;
const TEST_SOURCE = /\.(?:py|sh|bash|ps1|bat|[cm]?[jt]sx?|go|rs|rb|java|c|cpp|R|toml)$/;

/** The settings of task.toml that limit a trial. */
const LIMIT_LINE =
  /^(timeout_sec|cpus|memory|memory_mb|storage|storage_mb|gpus|allow_internet|docker_image) *= *"?([^"#\s]{1,200})/;

const OWN_FOLDERS = ['environment', 'solution', 'steps', 'tests'];
const RUN_FILE = /^trial\.log$|trajector.*\.jsonl?$|\.traj(?:\.json)?$/;

const tasksByBundle = new WeakMap<SourceFolder, Map<string, string[]>>();

export const harborTask: FolderImporter = {
  format: 'harbor-task',
  title: 'Harbor task folder',
  // Harbor puts its jobs in the folder that it is run from, which may be the task's, and people publish a task with its
  // trials. Then only the task's other folders are passed over.
  detect(folder) {
    const parent = folder.parent();
    if (parent && isTaskFolder(parent) && OWN_FOLDERS.includes(folder.name)) return true;
    return (isTaskFolder(folder) || (parent !== null && isTaskFolder(parent))) && !holdsRuns(folder);
  },
  read: () => [],
};

export interface TaskFiles {
  name: string | null;
  text: string | null;
  limits: Record<string, string>;
}

/**
 * Attaches the task's text and tests. `taskPath` is where the trial found the task, and tells namesakes apart. A trial that
 * does not name its task belongs to the one that it lies in.
 */
export function attachTask(run: RunFolder, name: string | null, taskPath: string): TaskFiles | null {
  const around = foldersUp(run.folder).find(isTaskFolder);
  const isAround = around && (name === null || nameOf(around) === name);
  const task = isAround ? around : name === null ? null : findTask(run.folder, name, taskPath);
  if (around) passOverSettings(around, run.context);
  if (!task) return null;
  const read = (path: string): string | null => {
    const file = task.file(path);
    if (file) run.context.consume(file);
    return file && file.size <= MAX_TEST_BYTES ? file.text() : null;
  };
  const text = read('instruction.md');
  const settings = read('task.toml');
  run.keep('task/instruction.md', 'task-text', null, text);
  run.keep('task/task.toml', 'config', null, settings);
  const tests = task.folder('tests');
  for (const file of tests
    ?.files()
    .filter((candidate) => TEST_SOURCE.test(candidate.name))
    .slice(0, MAX_TEST_FILES) ?? []) {
    const path = `tests${file.path.slice(tests?.path.length)}`;
    run.keep(`task/${path}`, 'task-test', null, read(path));
  }
  return { name: nameOf(task), text, limits: limitsIn(settings ?? '') };
}

function nameOf(task: SourceFolder): string | null {
  const stated = /^\[task\]\s*\n(?:[^[\n].*\n|\n){0,20}?name *= *"([^"\n]{1,300})"/m.exec(
    task.file('task.toml')?.head() ?? '',
  );
  return stated?.[1] ?? (task.name || null);
}

/** A task may ship a trajectory of its own, as the context that the agent starts from. */
function passOverSettings(task: SourceFolder, context: ImportContext): void {
  for (const name of ['task.toml', 'instruction.md', 'trajectory.json']) {
    const file = task.file(name);
    if (file) context.consume(file);
  }
}

/** A task's own trajectory, and the fixtures of its tests and its sandbox, are no runs. */
function holdsRuns(folder: SourceFolder): boolean {
  if (!isTaskFolder(folder))
    return folder.files().some(({ name }) => RUN_FILE.test(name)) || holdsTrial(folder);
  const start = folder.path === '' ? 0 : folder.path.length + 1;
  const names = new Set(folder.files().map(({ path }) => path.slice(start).split('/', 1)[0] ?? ''));
  return [...names]
    .filter((name) => !OWN_FOLDERS.includes(name))
    .flatMap((name) => folder.folder(name) ?? [])
    .some(holdsRuns);
}

function foldersUp(folder: SourceFolder | null): SourceFolder[] {
  return folder ? [folder, ...foldersUp(folder.parent())] : [];
}

function isTaskFolder(folder: SourceFolder): boolean {
  return (
    folder.file('task.toml') !== null &&
    (folder.file('instruction.md') ?? folder.folder('steps') ?? folder.folder('tests')) !== null
  );
}

function findTask(trial: SourceFolder, name: string, taskPath: string): SourceFolder | null {
  const top = foldersUp(trial).at(-1) ?? trial;
  const wanted = taskPath.split(/[/\\]/).filter(Boolean).reverse();
  const tasks = tasksIn(top);
  const paths =
    tasks.get(wanted[0] ?? '') ?? tasks.get(name.slice(name.lastIndexOf('/') + 1)) ?? tasks.get(name) ?? [];
  const likeness = (path: string): number =>
    shared(path.split('/').reverse(), wanted) + shared(path.split('/'), trial.path.split('/')) / 1000;
  const [best] = paths.toSorted((a, b) => likeness(b) - likeness(a));
  return best === undefined ? null : top.folder(best);
}

/** How many items two lists have in common from their start. */
function shared(a: string[], b: string[]): number {
  const first = a.findIndex((item, position) => item !== b[position]);
  return first === -1 ? a.length : first;
}

function tasksIn(top: SourceFolder): Map<string, string[]> {
  const known = tasksByBundle.get(top);
  if (known) return known;
  const tasks = new Map<string, string[]>();
  for (const { path } of top.files().filter((file) => file.name === 'task.toml')) {
    const folders = path.split('/').slice(0, -1);
    const task = top.folder(folders.join('/'));
    for (const name of new Set([folders.at(-1), task && nameOf(task)]))
      if (name) tasks.set(name, [...(tasks.get(name) ?? []), folders.join('/')]);
  }
  tasksByBundle.set(top, tasks);
  return tasks;
}

function limitsIn(settings: string): Record<string, string> {
  const limits: Record<string, string> = {};
  let table = '';
  for (const line of settings.split('\n')) {
    table = /^\[([\w.]+)\]/.exec(line)?.[1] ?? table;
    const [, key, value = ''] = LIMIT_LINE.exec(line) ?? [];
    if (key && table === 'environment') limits[key] = value;
    else if (key && (table === 'agent' || table === 'verifier')) limits[`task_${table}_${key}`] = value;
  }
  return limits;
}
