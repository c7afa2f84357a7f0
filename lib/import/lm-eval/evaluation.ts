// What lm-eval says of the evaluation that a file of samples belongs to, in the file's name and in its results file.
import type { ReportedTotal } from '@/lib/trace/run';
import type { ImportContext, RunDraft, SourceFile } from '../importer';
import { sideFile } from '../rows';
import { asTime } from '../time';
import { asId, asNumber, asObject, asString, at, isObject, type JsonObject } from '../values';
import { scoreName, type Figure } from './documents';

export interface Evaluation {
  task: string | null;
  /** The evaluation's id: the time at which it was saved. */
  date: string | null;
  /** Empty where the results file did not come along. */
  results: JsonObject;
}

const SAMPLES_NAME = /samples_(.+)_(\d{4}-\d\d-\d\dT\d\d[-:_]\d\d[-:_]\d\d(?:\.\d+)?)/;

export function isResults(value: unknown): value is JsonObject {
  return ['results', 'configs', 'n-shot'].every((key) => isObject(at(value, key)));
}

export function findEvaluation(file: SourceFile, context: ImportContext): Evaluation {
  const [, task = null, date = null] = SAMPLES_NAME.exec(file.name) ?? [];
  const side = context.folder
    .files()
    .filter((other) => other === context.folder.file(other.name))
    .find(({ name }) => (date === null ? name === 'results.json' : name.endsWith(`_${date}.json`)));
  const isOwn = side && (date !== null || isResults(side.peek()[0]));
  const results = isOwn ? asObject(sideFile(side, context)) : {};
  // Up to 0.4.2 the name is the model's arguments, then the task.
  const named = Object.keys(asObject(results.configs))
    .filter((name) => file.name.endsWith(`_${name}.jsonl`))
    .sort((a, b) => b.length - a.length);
  return { task: task ?? named[0] ?? null, date, results };
}

export function namesOf({ task, date, results }: Evaluation): RunDraft {
  const settings = at(results, 'config', 'model_args');
  const inSettings =
    typeof settings === 'string'
      ? /(?:^|,)(?:pretrained|model)=([^,]+)/.exec(settings)?.[1]
      : asString(at(settings, 'pretrained') ?? at(settings, 'model'));
  const shots = asId(at(results, 'n-shot', task ?? ''));
  return {
    suite: task,
    job: date,
    harness: 'lm-eval',
    harnessVersion: asString(results.lm_eval_version),
    model: asString(results.model_name) ?? inSettings,
    taskRevision: asId(at(results, 'versions', task ?? '')),
    startedAt: asTime(date),
    environment: shots === null ? {} : { num_fewshot: shots },
  };
}

export function reportedOf({ task, results }: Evaluation, figure: Figure): ReportedTotal | null {
  const value = asNumber(at(results, 'results', task ?? '', `${figure.metric},${figure.filter}`));
  const runs = asNumber(at(results, 'n-samples', task ?? '', 'effective'));
  return value === null ? null : { by: 'lm-eval', metric: scoreName(figure), value, runs, reason: null };
}
