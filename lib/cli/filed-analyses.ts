// Matches the analyses in bundles and opinions files with the runs that were read, and says which lines it passes over.
import { statSync } from 'node:fs';
import { group } from 'd3-array';
import type { Analysis } from '@/lib/analysis/analysis';
import { fitsOutcome, objectionTo, type TracedAnalysis } from '@/lib/analysis/carried';
import { countFiles } from '@/lib/import/problems';
import type { KeptQuestion } from '@/lib/investigate/memory-questions';
import type { Run } from '@/lib/trace/run';
import { traceDigest } from '@/lib/trace/trace-digest';
import { plural } from '@/lib/words/figures';
import { EXIT, WrongCall } from './exit-codes';
import { readOpinionsFile, type AnalysisLine, type OpinionsFile } from './opinions-file';
import { requirePaths } from './read-runs';
import { printNotice, printProblem } from './remarks';

export interface Filed {
  /** Oldest first. */
  analyses: [Run, Analysis][];
  questions: KeptQuestion[];
  /** The files of which a line was left out. */
  refused: number;
}

/** Those of the bundles come first. Each line of a file that is wrong is named on standard error, and makes the exit code 1. */
export function readFiled(
  paths: readonly string[],
  runs: readonly Run[],
  bundled: readonly TracedAnalysis[],
): Filed {
  requirePaths(paths);
  const folder = paths.find((path) => statSync(path).isDirectory());
  if (folder) throw new WrongCall(`${folder}: a folder, not a file of opinions.`);
  const files = paths.map(readOpinionsFile);
  const byId = group(runs, ({ id }) => id);
  const analyses = [...matchBundled(bundled, byId), ...files.flatMap((file) => matchLines(file, byId))];
  const problems = files.flatMap((file) => file.problems);
  problems.forEach(printProblem);
  if (problems.length > 0) process.exitCode = EXIT.refused;
  return { analyses, questions: files.flatMap((file) => file.questions), refused: countFiles(problems) };
}

const traces = new WeakMap<Run, string>();

function traceOf(run: Run): string {
  const trace = traces.get(run) ?? traceDigest(run);
  traces.set(run, trace);
  return trace;
}

/** The runs that are as the analysis found them. Both arms of a gate may hold a run of one id. */
function runsOf({ runId, trace, analysis }: TracedAnalysis, byId: Map<string, Run[]>): Run[] {
  return byId.get(runId)?.filter((run) => traceOf(run) === trace && fitsOutcome(analysis, run)) ?? [];
}

/** The import has checked their quotes. */
function matchBundled(bundled: readonly TracedAnalysis[], byId: Map<string, Run[]>): Filed['analyses'] {
  return bundled.flatMap((each) => runsOf(each, byId).map((run): [Run, Analysis] => [run, each.analysis]));
}

function matchLines({ path, lines, problems }: OpinionsFile, byId: Map<string, Run[]>): Filed['analyses'] {
  const matched: Filed['analyses'] = [];
  // A line that a later one has brought up to date needs no notice.
  const outdated = new Map<string, AnalysisLine>();
  for (const line of lines.filter(({ runId }) => byId.has(runId))) {
    const { runId, analysis, number } = line;
    const key = JSON.stringify([runId, analysis.kind, analysis.name]);
    const runs = runsOf(line, byId);
    if (runs.length > 0) outdated.delete(key);
    else outdated.set(key, line);
    for (const run of runs) {
      const objection = objectionTo(analysis, run);
      if (objection) problems.push({ path, message: `Left out line ${number}: ${objection}.` });
      else matched.push([run, analysis]);
    }
  }
  const unknown = lines.filter(({ runId }) => !byId.has(runId));
  notePassedOver(path, unknown, 'the run is not among those that were read');
  notePassedOver(path, [...outdated.values()], 'the run’s trace or outcome has changed since');
  return matched;
}

function notePassedOver(path: string, lines: readonly AnalysisLine[], why: string): void {
  const [first] = lines;
  if (!first) return;
  const others = lines.length > 1 ? ` and ${plural(lines.length - 1, 'other')}` : '';
  printNotice({ path, message: `Passed over line ${first.number} (run ${first.runId})${others}: ${why}.` });
}
