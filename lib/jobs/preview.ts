// What a change of rules or muted checks would do to the stored runs: the real diagnosis, compared. It keeps nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { sort } from 'd3-array';
import { findingsIn } from '@/lib/analysis/analysis';
import type { Finding } from '@/lib/diagnose/diagnosis';
import { buildCohort } from '@/lib/diagnose/engine';
import { ruleCheckId } from '@/lib/diagnose/rules/match';
import type { Rule } from '@/lib/diagnose/rules/rule';
import { OutOfTime, paceUntil } from '@/lib/diagnose/rules/pace';
import { listOpinionDigests } from '@/lib/store/analyses';
import { loadCheckSetUp, type CheckSetUp } from '@/lib/store/check-set-up';
import type { FreshDiagnosis } from '@/lib/store/diagnoses';
import { loadRuns } from '@/lib/store/run-load';
import { hasRunsToGrade } from '@/lib/store/suite-gradings';
import { tryDiagnoses, type TriedRun } from '@/lib/store/trial-diagnoses';
import { batchesOf } from './batches';
import { createDiagnoser, loadEvidence, profileAll, type Profiled } from './diagnoser';
import { changeOf, matchOf, type Preview } from './preview-result';

/** One request goes through this many runs, for this long, at most. Each reads the whole grid first, so few are best. */
const LIMITS = { runs: 10_000, ms: 5000 };

export interface PreviewOptions {
  /** The `next` of the last reply. */
  from?: number;
  /** The rule, among the changed ones, whose matches are wanted too. */
  draft?: Rule;
  /** Ids of runs to go through before the newest, for a caller that will not go on from `next`. */
  first?: readonly string[];
  limits?: typeof LIMITS;
}

/** The runs of a batch that there was time for, and the diagnoses to try on them. */
interface Searched extends Record<'due' | 'changed', FreshDiagnosis[]> {
  keys: number[];
}

/** Only the job may give the runs a newly chosen grade, and that decides which of them are lost. */
async function awaitGradings(projectId: string, deadline: number): Promise<void> {
  while (Date.now() < deadline && (await hasRunsToGrade(projectId))) await sleep(100);
}

/** Goes through the newest runs first. */
export async function previewChange(
  projectId: string,
  change: (setUp: CheckSetUp) => Partial<CheckSetUp>,
  { from = Infinity, draft, first, limits = LIMITS }: PreviewOptions = {},
): Promise<Preview> {
  await awaitGradings(projectId, Date.now() + limits.ms);
  const setUp = await loadCheckSetUp(projectId);
  const changedSetUp = { ...setUp, ...change(setUp) };
  const profiled = await profileAll(projectId, paceUntil());
  const cohort = buildCohort(profiled.map(({ profile }) => profile));
  const asItIs = createDiagnoser(projectId, cohort, setUp);
  const withChange = createDiagnoser(projectId, cohort, changedSetUp);
  const opinions = await listOpinionDigests(projectId);
  const mutesTheSame = isDeepStrictEqual(setUp.mutedChecks, changedSetUp.mutedChecks);
  const wanted = new Set(first);
  const ahead = sort(
    profiled.filter(({ runKey }) => runKey <= from).reverse(),
    ({ runId }) => !wanted.has(runId),
  );

  const pace = paceUntil(Date.now() + limits.ms);
  const drafted = new Map<number, Finding>();

  async function search(states: Profiled[], fresh: Searched): Promise<void> {
    const runs = await loadRuns(
      projectId,
      states.map(({ runId }) => runId),
    );
    const stored = await loadEvidence(states, setUp, opinions);
    for (const state of states) {
      await pace();
      const run = runs.get(state.runId);
      if (run) {
        const analyses = await asItIs.analyse(run, stored.get(state.runKey) ?? [], pace);
        const changed = await withChange.analyse(run, analyses, pace);
        const findings = findingsIn(changed);
        const basis = {
          ...state,
          evidenceKey: asItIs.evidenceKey(state.profile, opinions.get(state.runKey)),
        };
        // What an earlier change has yet to do to a run is not this one's doing.
        if (basis.evidenceKey !== state.evidenceKey)
          fresh.due.push({ ...basis, ...asItIs.diagnose(run, analyses) });
        // The same evidence gives the same diagnosis.
        if (!mutesTheSame || !isDeepStrictEqual(findingsIn(analyses), findings))
          fresh.changed.push({ ...basis, ...withChange.diagnose(run, changed) });
        const report = draft && findings.find(({ check }) => check === ruleCheckId(draft));
        if (report) drafted.set(state.runKey, report);
      }
      fresh.keys.push(state.runKey);
    }
  }

  const tried: TriedRun[] = [];
  let searched = 0;
  // One transaction a batch, as in the job: on embedded Postgres every page and upload waits for its end.
  for (const states of batchesOf(ahead.slice(0, limits.runs))) {
    const fresh: Searched = { keys: [], due: [], changed: [] };
    await search(states, fresh).catch((error: unknown) => {
      if (!(error instanceof OutOfTime)) throw error;
    });
    tried.push(...(await tryDiagnoses(projectId, fresh.keys, fresh)));
    searched += fresh.keys.length;
    if (fresh.keys.length < states.length) break;
  }
  return {
    searched,
    total: profiled.length,
    changes: tried.flatMap((run) => changeOf(run) ?? []),
    matches: tried.flatMap((run) => {
      const report = drafted.get(run.after.key);
      return report ? matchOf(run, report) : [];
    }),
    next: ahead[searched]?.runKey ?? null,
  };
}
