// `eval-retry` and eval sets write a new log under the old one's task id. It takes over the samples that were sound,
// with their uuids, and runs the others again. Source: `eval_log_sample_source` in src/inspect_ai/_eval/task/run.py.
import { digest } from '@/lib/trace/digest';
import type { Slot } from '@/lib/trace/run';
import { FINAL_ATTEMPT } from '../grading';
import { jsonText } from '../json';
import { asTime } from '../time';
import { asId, asObject, asString, type JsonObject } from '../values';

export function slotOf(sample: JsonObject, events: JsonObject[], log: JsonObject): Slot | null {
  const spec = asObject(log.eval);
  if (asId(spec.task_id) === null) return null;
  const key = jsonText(['inspect', spec.task_id, spec.task, spec.model, asId(sample.id), asId(sample.epoch)]);
  // R's vitals writes no uuid, and gives every evaluation of a task the same task id. Each of those counts.
  const isSettled = !sample.uuid && log.status === 'success' && !sample.error && !sample.invalidation;
  if (isSettled) return { key, at: FINAL_ATTEMPT };
  const times = [spec.created, sample.started_at, events[0]?.timestamp].flatMap((time) => asTime(time) ?? []);
  return times.length > 0 ? { key, at: Math.max(...times) } : null;
}

/**
 * The id of a sample's attempt that ended in an error, by its place among such attempts. A retry's `error_retries` repeats
 * the error that the log before it ends on, without its uuid.
 */
export function lostAttemptId({ key }: Slot, position: number, error: JsonObject): string {
  return `inspect-attempt/${digest([key, position, asString(error.message), asString(error.traceback)])}`;
}
