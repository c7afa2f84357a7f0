// Which part of a trial each of its files belongs to. Harbor's own layout is agent/, verifier/ and artifacts/ beside
// result.json; people who publish trials flatten it, rename its folders and leave files out.
import type { SourceFile, SourceFolder } from '../importer';
import type { RunFolder } from '../run-folder';
import { asObject, isObject } from '../values';

const RESULT_NAMES = ['result.json', 'results.json'];
const AGENT_FOLDER = /^(?:logs\/)?agent(?:[-_]?logs?)?\//;
const VERIFIER_FOLDERS = ['verifier', 'verifiers', 'logs/verifier'];
const VERIFIER_FILE =
  /^(?:logs\/)?verif(?:iers?|ication)[/._-]|^(?:rewards?|scores?|ctrf|junit|test[-_](?:stdout|stderr|output|results?))\b[^/]*$/;
const RUNNER_FILE = /^(?:agent\/)?(?:results?|config|lock)\.json$|^(?:trial\.log|exception\.txt)$|^steps\//;

/** A copy of the task, the agent's work, the simulated user's logs, and what `harbor analyze` adds. */
const NOT_THE_AGENTS =
  /^(?:task|tests|environment|solution|workspace|user-agent)\/|^(?:analysis|instruction|task)\./;

export const REWARD_FILE = /(?:^|[/_-])(?:reward|score)\.(?:txt|json|md)$/;

export interface StageFiles {
  agent: string[];
  verifier: string[];
  artifacts: string[];
  /** Of no known part, and so perhaps the agent's. */
  loose: string[];
  /** Known to be neither the agent's nor the verifier's. */
  others: string[];
}

/** `prefix` is empty, or `steps/NAME/`. */
export function stageFiles(run: RunFolder, prefix: string): StageFiles {
  const files: StageFiles = { agent: [], verifier: [], artifacts: [], loose: [], others: [] };
  const records = recordFolder(run.folder);
  for (const path of run.paths(prefix)) {
    const name = path.slice(prefix.length);
    if (RUNNER_FILE.test(name) && (records !== '' || !name.startsWith('agent/'))) continue;
    if (AGENT_FOLDER.test(name)) files.agent.push(path);
    else if (VERIFIER_FILE.test(name)) files.verifier.push(path);
    else if (name.startsWith('artifacts/')) files.artifacts.push(path);
    else files[NOT_THE_AGENTS.test(name) ? 'others' : 'loose'].push(path);
  }
  return files;
}

export function isTrialFolder(folder: SourceFolder): boolean {
  return hasRecords(folder) || recordFolder(folder) !== '' || isBareTrial(folder);
}

/** Whether the folder is a trial, or has one at any depth. */
export function holdsTrial(folder: SourceFolder): boolean {
  const start = folder.path === '' ? 0 : folder.path.length + 1;
  const asked = new Set<SourceFolder>();
  for (const { path, name } of folder.files()) {
    let holder = folder.folder(path.slice(start, -name.length));
    for (; holder && holder !== folder.parent() && !asked.has(holder); holder = holder.parent()) {
      if (isTrialFolder(holder)) return true;
      asked.add(holder);
    }
  }
  return false;
}

/** Where result.json and config.json lie: in the trial's folder, or moved in with the agent's logs. */
export function recordFolder(folder: SourceFolder): '' | 'agent/' {
  const agent = verifierFolder(folder) && folder.folder('agent');
  return agent && !hasRecords(folder) && hasRecords(agent) ? 'agent/' : '';
}

export function resultFile(folder: SourceFolder): SourceFile | null {
  return RESULT_NAMES.map((name) => folder.file(name)).find(Boolean) ?? null;
}

function hasRecords(folder: SourceFolder): boolean {
  return (
    isTrialConfig(folder.file('config.json')) || RESULT_NAMES.some((name) => isTrialResult(folder.file(name)))
  );
}

/** With no record of the runner's, a trial is known by a reward beside what the tests printed or the agent logged. */
function isBareTrial(folder: SourceFolder): boolean {
  const hasTrace = (folder.folder('agent') ?? folder.file('trajectory.json')) !== null;
  const written =
    verifierFolder(folder)?.files() ??
    ['reward.txt', 'reward.json'].flatMap((name) => folder.file(name) ?? []);
  return (
    written.some(({ name }) => REWARD_FILE.test(name)) &&
    (hasTrace || written.some(({ name }) => name.startsWith('test-stdout.')))
  );
}

function verifierFolder(folder: SourceFolder): SourceFolder | null {
  return VERIFIER_FOLDERS.map((name) => folder.folder(name)).find(Boolean) ?? null;
}

function isTrialConfig(file: SourceFile | null): boolean {
  const config = asObject(file?.peek()[0]);
  return isObject(config.task) && typeof config.trial_name === 'string';
}

/** By its text, so that a result that was cut off is still known for one. A list of results is many trials. */
function isTrialResult(file: SourceFile | null): boolean {
  if (!file) return false;
  const [result, second] = file.peek();
  if (isObject(result)) return second === undefined && 'task_name' in result && 'trial_name' in result;
  const head = file.head();
  return head.includes('"task_name"') && head.includes('"trial_uri"') && !head.includes('"n_total_trials"');
}
