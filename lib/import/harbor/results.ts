// Harbor's trial results away from their folders: one under any name, a list or lines of them, or the `trial_results` of
// a job's result.json. Each gives a trial's phases, exception and reward, with no trajectory.
import type { FileImporter, ImportContext, SourceFile } from '../importer';
import { RunFolder } from '../run-folder';
import { asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { Job } from './job';
import { holdsTrial } from './layout';
import { passOverSideFiles } from './side-files';
import { readTrial } from './trial';

export const harborResults: FileImporter = {
  format: 'harbor',
  title: 'Harbor trial results',
  detect: (file) => resultsIn(file.peek()[0]).length > 0 || isJobResult(file.peek()[0]),
  *read(file, context) {
    const records = [...file.records()];
    const totals = records.length === 1 ? asObject(records[0]?.value) : {};
    const results = records.flatMap(({ value }) => resultsIn(value));
    if (isJobResult(totals)) passOverSideFiles(context.folder, context);
    if (isJobResult(totals) && results.length === 0) return explainTotals(file, context);
    for (const { index } of records.filter(({ value }) => resultsIn(value).length === 0))
      context.report({
        path: file.path,
        message: `Record ${index + 1} is not the result of a Harbor trial.`,
      });
    const job = new Job(null, { totals, results });
    for (const result of results) {
      const hasFolder = context.folder.file(`${asString(result.trial_name)}/result.json`) !== null;
      if (!hasFolder)
        yield readTrial(new RunFolder(context.folder, context, []), job, { path: file.name, result });
    }
  },
};

const isJobResult = (record: unknown): boolean =>
  isObject(record) && 'n_total_trials' in record && isObject(record.stats);

/** A job's totals are no run. They are refused only where the bundle has no trial at all. */
function explainTotals(file: SourceFile, context: ImportContext): void {
  if (holdsTrial(context.folder)) return;
  let top = context.folder;
  for (let parent = top.parent(); parent; parent = top.parent()) top = parent;
  const message =
    "It has the totals of a Harbor job and none of its trials. Bring the trials' folders with it.";
  if (holdsTrial(top)) context.notify({ path: file.path, message });
  else context.report({ path: file.path, message });
}

function resultsIn(record: unknown): JsonObject[] {
  return asObjects(at(record, 'trial_results') ?? [record]).filter(
    (result) => 'task_name' in result && 'trial_name' in result && isObject(result.config),
  );
}
