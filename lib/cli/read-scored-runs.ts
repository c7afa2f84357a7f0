import type { Attribution } from '@/lib/diagnose/diagnosis';
import { diagnoseImported } from '@/lib/diagnose/imported';
import { countFiles } from '@/lib/import/problems';
import type { Imported } from '@/lib/import/settle';
import { scoredRunsOf, type ScoredRun } from '@/lib/scores/scored-run';
import { applying, gatherAnalyses, type AnalysisOptions, type Gathered } from './analyses';
import { WrongCall } from './exit-codes';
import { readRuns, type ReadingOptions } from './read-runs';

export interface ScoredRuns {
  runs: ScoredRun[];
  /** By run id. */
  attributions: Map<string, Attribution>;
  /** The files of which all or a part was left out. */
  refused: number;
}

/** The runs at these paths, diagnosed as one grid. */
export async function readScoredRuns(
  paths: readonly string[],
  options: ReadingOptions & AnalysisOptions = {},
): Promise<ScoredRuns> {
  const imported = await readRuns(paths, options);
  return scoreImported(imported, await gatherAnalyses([imported], options));
}

export function scoreImported(imported: Imported, gathered: Gathered): ScoredRuns {
  const diagnosed = diagnoseImported(imported, applying(gathered));
  const attributions = new Map<string, Attribution>();
  for (const { run, diagnosis } of diagnosed) {
    if (diagnosis.attribution) attributions.set(run.id, diagnosis.attribution);
  }
  return { runs: scoredRunsOf(diagnosed), attributions, refused: countFiles(imported.problems) };
}

export function requireBaseline(runs: readonly ScoredRun[], baseline: string | undefined): void {
  if (baseline === undefined || runs.some((run) => run.harness === baseline)) return;
  const known = [...new Set(runs.flatMap((run) => run.harness ?? []))].sort();
  throw new WrongCall(
    `No run has the harness ${baseline}. The harnesses are: ${known.join(', ') || 'none'}.`,
  );
}
