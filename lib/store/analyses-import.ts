// The analyses that an uploaded bundle carries.
import { group } from 'd3-array';
import { objectionTo, type TracedAnalysis } from '@/lib/analysis/carried';
import { traceDigest } from '@/lib/trace/trace-digest';
import { plural } from '@/lib/words/figures';
import { DISCARDED, findRunVersion, writeAnalyses } from './analyses';
import { audit } from './audit';
import { transaction } from './connection';
import { touchProject } from './projects';
import { loadImportedRun } from './run-load';
import { currentId } from './run-merge';

const UPLOAD = { id: 'upload', name: 'An upload' };

/** Call it once the runs are settled, and before they are diagnosed. */
export async function importAnalyses(
  { projectId, name }: { projectId: string; name: string },
  carried: readonly TracedAnalysis[],
): Promise<void> {
  let count = 0;
  for (const [runId, own] of group(carried, ({ runId }) => runId))
    count += await importOfRun(projectId, runId, own);
  if (count === 0) return;
  const detail = `${name} brought ${plural(count, 'analysis', 'analyses')} by investigators.`;
  await transaction((tx) => audit(tx, { projectId, actor: UPLOAD }, 'analysis.import', detail));
}

/**
 * What the run already has stays, and what was discarded stays away. A run that has any opinion takes none, since the
 * newest would stand.
 */
async function importOfRun(projectId: string, runId: string, carried: TracedAnalysis[]): Promise<number> {
  const version = await findRunVersion(projectId, await currentId(projectId, runId));
  const run = version && (await loadImportedRun(version.key));
  if (!version || !run) return 0;
  const trace = traceDigest(run);
  const fitting = carried.filter((each) => each.trace === trace && !objectionTo(each.analysis, run));
  // Of several with one kind and name, the last counts.
  const latest = new Map(fitting.map(({ analysis }) => [`${analysis.kind} ${analysis.name}`, analysis]));
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const known = await tx.analysis.findMany({
      where: { runKey: version.key },
      select: { kind: true, name: true, outcome: true },
    });
    const added = [...latest.values()].filter(
      ({ kind, name }) =>
        !known.some(
          (own) =>
            own.kind === kind && (own.name === name || (kind === 'opinion' && own.outcome !== DISCARDED)),
        ),
    );
    // It counts once the run has the outcome that it had there, which a suite's pass mark may have given it.
    await writeAnalyses(
      tx,
      added.map(({ outcome, ...analysis }) => ({ version: { ...version, outcome }, analysis })),
    );
    return added.length;
  });
}
