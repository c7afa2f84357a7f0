import { isDeepStrictEqual } from 'node:util';
import { buildCohort } from '@/lib/diagnose/engine';
import { listBundleIds, setBundleStage } from '@/lib/store/bundles';
import { loadCheckSetUp, type CheckSetUp } from '@/lib/store/check-set-up';
import { exclusively, transaction } from '@/lib/store/connection';
import { saveProfile, writeDiagnoses, type FreshDiagnosis } from '@/lib/store/diagnoses';
import { lockProject } from '@/lib/store/projects';
import type { Job } from '@/lib/store/queue';
import { markRetries } from '@/lib/store/retries';
import { loadRuns } from '@/lib/store/run-load';
import { settleRuns } from '@/lib/store/run-settle';
import { markStaleReviews } from '@/lib/store/stale-reviews';
import { applySuiteGradings } from '@/lib/store/suite-gradings';
import { batchesOf } from './batches';
import { loadDiagnoser, profileAll } from './diagnoser';
import { paceUntil } from './pace';

export class ProjectBusy extends Error {}

/** One worker at a time, or a pass over an older grid could have the last word. */
export async function diagnoseProject({ data: { projectId } }: Job<'diagnose'>): Promise<void> {
  if (!(await exclusively(`diagnose ${projectId}`, () => diagnoseDue(projectId)))) throw new ProjectBusy();
}

/** Diagnoses the project's runs that are new or changed, and those on which the grid now has other evidence. */
async function diagnoseDue(projectId: string): Promise<void> {
  // A writer that found this job waiting added none, and may not have committed yet.
  await transaction((tx) => lockProject(tx, projectId));
  // Read first: a bundle that gets here later may bring runs that this pass does not see.
  const waiting = await listBundleIds(projectId, 'diagnosing');
  await settleRuns(projectId);
  await applySuiteGradings(projectId);
  await markStaleReviews(projectId);
  await markRetries(projectId);
  const profiled = await profileAll(projectId, saveProfile);
  const cohort = buildCohort(profiled.map(({ profile }) => profile));
  const setUp = await loadCheckSetUp(projectId);
  const diagnoser = await loadDiagnoser(projectId, cohort, setUp);
  const due = profiled.flatMap((state) => {
    const evidenceKey = diagnoser.evidenceKey(state);
    return evidenceKey === state.evidenceKey ? [] : [{ ...state, evidenceKey }];
  });

  let done = 0;
  for (const states of batchesOf(due)) {
    const runs = await loadRuns(
      projectId,
      states.map(({ runId }) => runId),
    );
    const batch: FreshDiagnosis[] = [];
    for (const state of states) {
      const run = runs.get(state.runId);
      if (run)
        batch.push({ ...state, ...diagnoser.diagnose(run, await diagnoser.reportsOn(run, paceUntil())) });
    }
    if (!(await saveIfCurrent(projectId, setUp, batch))) return;
    await setBundleStage(waiting, 'diagnosing', (done += states.length) / due.length);
  }
  await setBundleStage(waiting, 'done', 1);
}

/** Saved under rules that have changed since, the runs would pass for current. That change queued the next pass. */
function saveIfCurrent(projectId: string, setUp: CheckSetUp, batch: FreshDiagnosis[]): Promise<boolean> {
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    const isCurrent = isDeepStrictEqual(await loadCheckSetUp(projectId, tx), setUp);
    if (isCurrent) await writeDiagnoses(tx, projectId, batch);
    return isCurrent;
  });
}
