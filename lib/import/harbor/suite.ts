// A trial's suite and job. Harbor names a local dataset after its folder, which is often just "tasks".
import type { SourceFolder } from '../importer';
import { asObjects, asString, at, type JsonObject } from '../values';

const GENERIC_WORDS = new Set(
  (
    'task tasks dataset datasets data bench benchmark benchmarks eval evals example examples sample samples test tests ' +
    'job jobs trial trials run runs result results output outputs out tmp temp scratch scratchpad src cache harbor ' +
    'trajectory trajectories pending new old all my final draft drafts generated selected failed ready done active local adhoc v'
  ).split(' '),
);

/** What lies above a project's folder: nothing there names a benchmark. */
const HOME = /^(?:file:\/*)?\/?(?:[a-z]:\/)?(?:(?:home|users)\/[^/]*|root|mnt\/[a-z])(?:\/|$)/i;

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

const ARCHIVE = /\.(?:zip|tar|tgz|gz|zst)$/i;

export function suiteOf(config: JsonObject, result: JsonObject, jobConfig: JsonObject): string | null {
  const datasets = new Set(asObjects(jobConfig.datasets).flatMap((dataset) => datasetName(dataset) ?? []));
  if (datasets.size > 1) return [...datasets].sort().join(' + ');
  const source = asString(result.source) ?? asString(at(config, 'task', 'source'));
  if (source !== null && !isGeneric(source)) return source;
  const task = (key: string): string | null =>
    asString(at(config, 'task', key)) ?? asString(at(result, 'task_id', key));
  return (
    projectIn(segments(task('path')).slice(0, -1)) ??
    projectIn(segments(task('git_url')?.replace(/\.git$/, '')).slice(-1)) ??
    task('org') ??
    projectIn(segments(task('name')).slice(0, -1)) ??
    // A relative path starts in the folder that Harbor ran in, which also holds the jobs.
    projectIn(
      segments(asString(result.trial_uri) ?? `${asString(config.trials_dir) ?? ''}/trial`).slice(0, -2),
    )
  );
}

/** People rename a job's folder to say what it tried, so that name comes first where the folder is known to be the job's. */
export function jobOf(config: JsonObject, parent: SourceFolder | null, jobConfig: JsonObject): string | null {
  const folderName = parent && !ARCHIVE.test(parent.name) ? asString(parent.name) : null;
  const recorded = segments(asString(config.trials_dir)).at(-1);
  return (Object.keys(jobConfig).length > 0 ? folderName : null) ?? recorded ?? folderName;
}

function datasetName(dataset: JsonObject): string | null {
  return asString(dataset.name) ?? projectIn(segments(asString(dataset.path)));
}

/** The last folder with a name of its own, above the folder of tasks if there is one. */
function projectIn(folders: string[]): string | null {
  const tasks = folders.findLastIndex((name) => /tasks\d*$/i.test(name) && isGeneric(name));
  return (tasks === -1 ? folders : folders.slice(0, tasks)).findLast((name) => !isGeneric(name)) ?? null;
}

function segments(path: string | null | undefined): string[] {
  return (path ?? '')
    .replaceAll('\\', '/')
    .replace(HOME, '')
    .split('/')
    .filter((name) => name !== '' && name !== 'file:');
}

function isGeneric(name: string): boolean {
  return name
    .replace(UUID, '')
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .every((word) => word === '' || GENERIC_WORDS.has(word));
}
