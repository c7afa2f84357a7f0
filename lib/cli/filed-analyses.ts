// Matches the lines of opinions files with the runs that were read, and says which lines it passes over.
import { statSync } from 'node:fs';
import { group } from 'd3-array';
import type { Analysis } from '@/lib/analysis/analysis';
import { fitsOutcome, objectionTo } from '@/lib/analysis/carried';
import { countFiles } from '@/lib/import/problems';
import type { KeptQuestion } from '@/lib/investigate/memory-questions';
import type { Run } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { EXIT, WrongCall } from './exit-codes';
import { readOpinionsFile, traceDigest, type AnalysisLine, type OpinionsFile } from './opinions-file';
import { requirePaths } from './read-runs';
import { printNotice, printProblem } from './remarks';

export interface Filed {
  /** Oldest first. */
  analyses: [Run, Analysis][];
  questions: KeptQuestion[];
  /** The files of which a line was left out. */
  refused: number;
}

/** Each line that is wrong is named on standard error, and makes the exit code 1. */
export function readFiled(paths: readonly string[], runs: readonly Run[]): Filed {
  requirePaths(paths);
  const folder = paths.find((path) => statSync(path).isDirectory());
  if (folder) throw new WrongCall(`${folder}: a folder, not a file of opinions.`);
  const files = paths.map(readOpinionsFile);
  const byId = group(runs, ({ id }) => id);
  const analyses = files.flatMap((file) => matchLines(file, byId));
  const problems = files.flatMap((file) => file.problems);
  problems.forEach(printProblem);
  if (problems.length > 0) process.exitCode = EXIT.refused;
  return { analyses, questions: files.flatMap((file) => file.questions), refused: countFiles(problems) };
}

/** Both arms of a gate may hold a run of one id. */
function matchLines({ path, lines, problems }: OpinionsFile, byId: Map<string, Run[]>): Filed['analyses'] {
  const matched: Filed['analyses'] = [];
  const traces = new Map<Run, string>();
  const traceOf = (run: Run): string | undefined =>
    traces.get(run) ?? traces.set(run, traceDigest(run)).get(run);
  // A line that a later one has brought up to date needs no notice.
  const outdated = new Map<string, AnalysisLine>();
  for (const line of lines.filter(({ runId }) => byId.has(runId))) {
    const { outcome, ...analysis } = line.analysis;
    const key = JSON.stringify([line.runId, analysis.kind, analysis.name]);
    const same = byId
      .get(line.runId)
      ?.filter((run) => traceOf(run) === line.trace && fitsOutcome(line.analysis, run));
    if (same?.length) outdated.delete(key);
    else outdated.set(key, line);
    for (const run of same ?? []) {
      const objection = objectionTo(line.analysis, run);
      if (objection) problems.push({ path, message: `Left out line ${line.number}: ${objection}.` });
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
