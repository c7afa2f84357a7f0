// The ids of a trial: its own, those by which a regrade names it, and its place in a job that retries.
// Source: harbor-framework/harbor, src/harbor/trial/regrade.py and queue.py.
import { digest } from '@/lib/trace/digest';
import type { Slot } from '@/lib/trace/run';
import type { RunDraft } from '../importer';
import { asTime } from '../time';
import { asNumber, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';

export const isRegrade = (config: JsonObject): boolean => isObject(config.source_trial);

/** The result's own id is not known while the trial runs; its name and its job's id are. */
export function sourceIdOf(record: JsonObject, config: JsonObject, trial: string | null): string | null {
  const batch = asString(config.job_id) ?? asString(config.trials_dir) ?? asString(record.id);
  return batch && trial ? `${batch}/${trial}` : trial;
}

/**
 * A regrade names its source by the result's id or by its folder. Neither is safe alone: jobs share folder names, and
 * publishers overwrite the id. So each goes with something that the regrade copies from its source.
 */
export function otherSourceIdsOf(record: JsonObject, config: JsonObject, traces: RunDraft[]): string[] {
  const source = asObject(config.source_trial);
  const copied = digest([
    asString(record.task_name),
    asString(at(record, 'agent_info', 'name')),
    asString(at(record, 'agent_info', 'model_info', 'name')),
    ...['n_input_tokens', 'n_output_tokens'].map((key) => asNumber(at(record, 'agent_result', key))),
  ]);
  const ids = [record.id, source.trial_id].flatMap((id) => asString(id) ?? []);
  const steps = traces
    .flatMap(({ spans = [] }) => spans)
    .map(({ kind, startedAt, input, output }) => [kind, startedAt, input, output]);
  const own = `${asString(config.trials_dir) ?? ''}/${asString(config.trial_name) ?? ''}`;
  const folders = steps.length === 0 ? [] : [own, ...(source.trial_id ? [] : [asString(source.path) ?? ''])];
  const work = digest([traces.map(({ sourceId }) => sourceId ?? null), steps]);
  return [
    ...ids.map((id) => `harbor-result/${id}/${copied}`),
    ...folders.flatMap(jobAndTrial).map((folder) => `harbor-folder/${folder}/${copied}/${work}`),
  ];
}

/** A regrade has the absolute path, and the trial the one that was typed. */
function jobAndTrial(path: string): string[] {
  const names = path.split(/[/\\]/).filter(Boolean);
  return names.length < 2 ? [] : [names.slice(-2).join('/')];
}

/**
 * Harbor retries under the same name, and deletes the attempt that it replaces, so two attempts meet only where a job
 * was copied while it ran. It retries only after an exception: an attempt with none is the last.
 */
export function slotOf(record: JsonObject, config: JsonObject): Slot | null {
  const [job, trial] = [asString(config.job_id), asString(config.trial_name)];
  const startedAt = asTime(record.started_at);
  if (job === null || trial === null || startedAt === null || isRegrade(config)) return null;
  const mayBeRetried = [record, ...asObjects(record.step_results)].some((part) => part.exception_info);
  return { key: `harbor/${job}/${trial}`, at: mayBeRetried ? startedAt : Number.MAX_SAFE_INTEGER };
}
