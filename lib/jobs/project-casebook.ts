// The casebook of a project on a server, as one caller may see it.
import { NO_DIAGNOSIS, type Diagnosis } from '@/lib/diagnose/diagnosis';
import { viewRun } from '@/lib/facts/view';
import type { Casebook } from '@/lib/investigate/casebook';
import { Refusal } from '@/lib/investigate/tool';
import type { ScoredRun } from '@/lib/scores/scored-run';
import { findAnalyses, findRunVersion, type RunVersion } from '@/lib/store/analyses';
import { loadScoredRuns } from '@/lib/store/boards';
import { listCaptions } from '@/lib/store/captions';
import { findProject, type Project } from '@/lib/store/projects';
import { loadRepairStandings } from '@/lib/store/repair-standings';
import { findIncident, loadLosses } from '@/lib/store/repairs';
import { loadRun } from '@/lib/store/run-load';
import { currentId } from '@/lib/store/run-merge';
import { findJudged } from '@/lib/store/run-view';
import { projectQuestions } from './project-questions';
import { projectRulebook } from './project-rulebook';
import { diagnoseByChecks, recordAnalysis, type Recorder } from './record-analysis';

/** `hidden` are the runs that wait for the caller's blind review: it tells nothing that was said of those. */
export function projectCasebook(recorder: Recorder, hidden: ReadonlySet<string> = new Set()): Casebook {
  const { projectId } = recorder;
  /** Each run as it was last opened, which is what an analysis of it is about. */
  const opened = new Map<string, RunVersion>();

  async function diagnosisOf(id: string): Promise<Diagnosis> {
    const judged = hidden.has(id) ? undefined : (await findJudged(projectId, [id])).get(id);
    return judged?.diagnosis ?? NO_DIAGNOSIS;
  }

  /** A cause's counts and evidence take in every run, so they cannot leave out the hidden. */
  async function projectInFull(): Promise<Project> {
    if (hidden.size > 0) throw new Refusal('Causes are closed to you while you have blind cases to answer.');
    const project = await findProject(projectId);
    if (!project) throw new Refusal('The project no longer exists.');
    return project;
  }

  return {
    questions: projectQuestions(recorder),
    rulebook: projectRulebook(recorder),
    async runs() {
      const project = await findProject(projectId);
      const runs = project ? await loadScoredRuns(project) : [];
      return hidden.size === 0 ? runs : runs.map((run) => withoutHidden(run, hidden));
    },
    async captions(runIds) {
      const captions = await listCaptions(projectId, runIds);
      for (const [id, caption] of captions) if (hidden.has(id)) caption.summary = null;
      return captions;
    },
    async open(runId, { opinions } = { opinions: true }) {
      const version =
        (await findRunVersion(projectId, runId)) ??
        (await findRunVersion(projectId, await currentId(projectId, runId)));
      const run = version && (await loadRun(projectId, version.id));
      if (!version || !run) return null;
      opened.set(run.id, version);
      const analyses = hidden.has(run.id) ? [] : await findAnalyses(version.key);
      const diagnosis = await (opinions || hidden.has(run.id)
        ? diagnosisOf(run.id)
        : diagnoseByChecks(projectId, version, run, analyses));
      return { view: viewRun(run), diagnosis, analyses };
    },
    async causes(scope) {
      const project = await projectInFull();
      return { losses: await loadLosses(project, scope), standings: await loadRepairStandings(project) };
    },
    incident: async (repair, scope) => findIncident(await projectInFull(), { ...scope, repair }),
    async record(runId, analysis) {
      const version = opened.get(runId) ?? (await findRunVersion(projectId, runId));
      if (!version || !(await recordAnalysis(recorder, version, analysis)))
        throw new Refusal(
          'Nothing was stored: the run has changed or gone since it was read. Read it again.',
        );
      return (await diagnosisOf(runId)).attribution;
    },
  };
}

const UNSAID = { side: null, basis: null, mode: null, cause: null, unearnedPass: false, waste: undefined };

function withoutHidden(run: ScoredRun, hidden: ReadonlySet<string>): ScoredRun {
  const lostAttempts = run.lostAttempts?.map((attempt) => withoutHidden(attempt, hidden));
  return { ...run, lostAttempts, ...(hidden.has(run.id) && { ...UNSAID, findings: [] }) };
}
