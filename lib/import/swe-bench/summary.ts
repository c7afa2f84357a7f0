// The summary of a whole run, also in the leaderboard's layout. Source: swebench/harness/reporting.py.
import type { Outcome, ReportedTotal } from '@/lib/trace/run';
import { formatCount, plural } from '@/lib/words/figures';
import type { SourceFolder } from '../importer';
import { asArray, asNumber, asString, at, type JsonObject } from '../values';

/** A later list overrules an earlier one. A run that gave no patch has failed; one that was not evaluated has no grade. */
const LISTS: [string, Outcome][] = [
  ['generated', 'failed'],
  ['unresolved_ids', 'failed'],
  ['no_logs', 'errored'],
  ['error_ids', 'errored'],
  ['infra_failure_ids', 'errored'],
  ['no_generation', 'failed'],
  ['empty_patch_ids', 'failed'],
  ['resolved', 'passed'],
  ['resolved_ids', 'passed'],
];

const SHOWN_INSTANCES = 10;

export function isSummary(value: unknown): value is JsonObject {
  const isList = (key: string): boolean => Array.isArray(at(value, key));
  return (
    (isList('resolved_ids') && isList('unresolved_ids') && !isList('results')) ||
    (isList('resolved') && (isList('no_generation') || isList('generated')))
  );
}

/** By instance. `folder` holds the summary. */
export function outcomesIn(summary: JsonObject, folder: SourceFolder): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  // The leaderboard's summary does not list the instances that failed: they are the rest of the submission's.
  const submitted = 'no_generation' in summary ? (folder.parent()?.folder('trajs')?.files() ?? []) : [];
  for (const { name } of submitted) {
    const task = /^.{1,100}?__.{1,100}?-\d+(?=\.|$)/.exec(name)?.[0];
    if (task) outcomes.set(task, 'failed');
  }
  for (const [list, outcome] of LISTS) for (const task of idsIn(summary, list)) outcomes.set(task, outcome);
  return outcomes;
}

/** The instances that were never evaluated, and so have no report. */
export function unpatchedIn(summary: JsonObject): Set<string> {
  return new Set([...idsIn(summary, 'empty_patch_ids'), ...idsIn(summary, 'no_generation')]);
}

/** An instance with no prediction was never attempted, so it is no run. */
export function incompleteNotice(summary: JsonObject): string | null {
  const ids = idsIn(summary, 'incomplete_ids');
  if (ids.length === 0) return null;
  const rest = ids.length > SHOWN_INSTANCES ? ` and ${formatCount(ids.length - SHOWN_INSTANCES)} more` : '';
  return (
    `It lists ${plural(ids.length, 'instance')} as incomplete: ${ids.slice(0, SHOWN_INSTANCES).join(', ')}${rest}. ` +
    "SWE-bench had no prediction to grade there, so Faultline's score leaves out what SWE-bench's total counts as not resolved."
  );
}

export function totalOf(summary: JsonObject): ReportedTotal | null {
  const total = asNumber(summary.total_instances);
  const resolved = idsIn(summary, 'resolved_ids').length;
  if (!total || total < resolved) return null;
  const incomplete = asNumber(summary.incomplete_instances) ?? idsIn(summary, 'incomplete_ids').length;
  return {
    by: 'SWE-bench',
    metric: 'resolved',
    value: resolved / total,
    runs: total,
    reason:
      incomplete > 0
        ? `SWE-bench's total is of all ${plural(total, 'instance')}, ${formatCount(incomplete)} of which had no prediction.`
        : null,
  };
}

function idsIn(summary: JsonObject, list: string): string[] {
  return asArray(summary[list]).flatMap((id) => asString(id) ?? []);
}
