// What lies in a job's folder beside its trials: the runner's settings, lock and log, and people's own summaries.
import type { ImportContext, SourceFile, SourceFolder } from '../importer';
import { isObject } from '../values';

const RUNNER_FILE = /^(?:config\.json|lock\.json|tb\.lock|run_metadata\.json|(?:job|run)\.log)$/;

/** Keys under which the formats that are one JSON object hold their steps, or their runs. */
const HOLDS_RUNS =
  /"(?:steps|messages|trajectory|history|traj|events|samples|simulations|spans|resourceSpans|observations|runs|trial_results|results|resolved|resolved_ids)"\s*:\s*(?:\[\s*[{"]|true|false)/;

/** Totals are small. Anything larger is left for the readers to judge. */
const MAX_SUMMARY_BYTES = 2 ** 20;

export function passOverSideFiles(job: SourceFolder, context: ImportContext): void {
  for (const file of job.files()) {
    if (job.file(file.name) === file && (RUNNER_FILE.test(file.name) || isSummary(file)))
      context.consume(file);
  }
}

/** One JSON object, with no list of steps or runs in it. */
function isSummary(file: SourceFile): boolean {
  if (!file.name.endsWith('.json') || file.size > MAX_SUMMARY_BYTES) return false;
  const [first, second] = file.peek();
  const isOneObject = isObject(first) && second === undefined && /^\s*\{/.test(file.head());
  return isOneObject && !('trial_name' in first) && !HOLDS_RUNS.test(file.text());
}
