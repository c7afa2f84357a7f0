// How a project diagnoses a run: in its grid, less the checks that it mutes, with its rules and the judge's opinions.
// The job and the previews both go through here.
import type { Finding } from '@/lib/diagnose/diagnosis';
import { cohortKey, diagnose, profileRun, type Cohort, type RunProfile } from '@/lib/diagnose/engine';
import { ruleMatcher, type Pace } from '@/lib/diagnose/rules/match';
import { kinOf } from '@/lib/review/kin';
import { log } from '@/lib/settings/log';
import type { CheckSetUp } from '@/lib/store/check-set-up';
import { listDiagnosisStates, type DiagnosisState, type FreshDiagnosis } from '@/lib/store/diagnoses';
import { findOpinion, listOpinionDigests } from '@/lib/store/opinions';
import { ruleInForce } from '@/lib/store/rules';
import { loadRun } from '@/lib/store/run-load';
import { digest } from '@/lib/trace/digest';
import type { Run } from '@/lib/trace/run';

export type Profiled = DiagnosisState & { profile: RunProfile };

/** Every run of the project, oldest first. `onMade` is awaited for each profile that had to be made again. */
export async function profileAll(
  projectId: string,
  onMade: (state: DiagnosisState, profile: RunProfile) => Promise<void>,
): Promise<Profiled[]> {
  const profiled: Profiled[] = [];
  for (const state of await listDiagnosisStates(projectId)) {
    if (state.profile) {
      profiled.push({ ...state, profile: state.profile });
      continue;
    }
    const run = await loadRun(projectId, state.runId);
    if (!run) continue;
    const profile = profileRun(run);
    await onMade(state, profile);
    profiled.push({ ...state, profile, evidenceKey: null });
  }
  return profiled;
}

export interface Diagnoser {
  /** Changes with whatever bears on the run from outside it. */
  evidenceKey(state: Profiled): string;
  /** What the rules and the judge find in the run. */
  reportsOn(run: Run, pace: Pace): Promise<Finding[]>;
  diagnose(run: Run, reports: readonly Finding[]): Pick<FreshDiagnosis, 'diagnosis' | 'outcome' | 'kin'>;
}

export async function loadDiagnoser(
  projectId: string,
  cohort: Cohort,
  setUp: CheckSetUp,
): Promise<Diagnoser> {
  const { mutedChecks } = setUp;
  const rules = setUp.rules.map(ruleInForce);
  const setUpDigest = rules.length + mutedChecks.length > 0 ? digest([rules, mutedChecks]) : null;
  const opinions = await listOpinionDigests(projectId);
  const match = ruleMatcher(rules);
  return {
    evidenceKey: ({ runId, profile }) =>
      [cohortKey(cohort, profile), setUpDigest, opinions.get(runId)].filter(Boolean).join(' '),
    async reportsOn(run, pace) {
      const opinion = opinions.has(run.id) ? await findOpinion(projectId, run.id) : null;
      return (await match(run, pace)).concat(opinion?.reports ?? []);
    },
    diagnose(run, reports) {
      const diagnosis = diagnose(run, cohort, {
        mutedChecks,
        extraFindings: () => reports,
        onError: (err) => log().error({ err, projectId, runId: run.id }, 'A run could not be diagnosed.'),
      });
      return { diagnosis, outcome: run.outcome, kin: kinOf(run, diagnosis.attribution) };
    },
  };
}
