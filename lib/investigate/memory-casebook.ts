import { heeding, ofKind, withAnalysis, type Analysis } from '@/lib/analysis/analysis';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { buildCohort, diagnose, profileRun, type DiagnoseOptions } from '@/lib/diagnose/engine';
import type { Diagnosed } from '@/lib/diagnose/imported';
import { viewRun } from '@/lib/facts/view';
import { scoredRunsOf } from '@/lib/scores/scored-run';
import { allAttempts, type Attempts } from '@/lib/trace/retries';
import type { Run } from '@/lib/trace/run';
import type { Caption, Casebook } from './casebook';
import { memoryCauses } from './memory-causes';
import { memoryQuestions, type QuestionOptions } from './memory-questions';
import { memoryRulebook, type ProposalFile } from './memory-rulebook';

interface Options extends Pick<DiagnoseOptions, 'assumeFailed' | 'onError'>, QuestionOptions {
  /** By run id. The casebook adds to it. */
  analyses?: Map<string, Analysis[]>;
  /** Awaited before an analysis counts, so that one that cannot be kept is not taken. */
  keep?: (run: Run, analysis: Analysis) => Promise<void>;
  proposals?: ProposalFile;
}

/** The casebook of runs that were read from files. Each run is diagnosed when it is first asked for. */
export function memoryCasebook(imported: Attempts, options: Options = {}): Casebook {
  const {
    analyses = new Map<string, Analysis[]>(),
    keep,
    questions,
    keepQuestion,
    redact,
    proposals,
    ...engine
  } = options;
  const attempts = new Map(allAttempts(imported).map((run) => [run.id, run]));
  const cohort = buildCohort([...attempts.values()].map((run) => profileRun(run)));
  const diagnoses = new Map<Run, Diagnosis>();
  const analysesOf = ({ id }: Run): Analysis[] => analyses.get(id) ?? [];

  const diagnosisUnder = (run: Run, heeded: readonly Analysis[]): Diagnosis =>
    diagnose(run, cohort, { ...engine, ...heeding(() => heeded) });

  function diagnosisOf(run: Run): Diagnosis {
    const diagnosis = diagnoses.get(run) ?? diagnosisUnder(run, analysesOf(run));
    diagnoses.set(run, diagnosis);
    return diagnosis;
  }

  const diagnosed = (run: Run): Diagnosed => ({
    run,
    diagnosis: diagnosisOf(run),
    lostAttempts: (imported.lostAttempts?.get(run.id) ?? []).map(diagnosed),
  });

  const captionOf = (run: Run): [string, Caption] => [
    run.id,
    { path: run.source.path, summary: diagnosisOf(run).attribution?.summary ?? null },
  ];

  const runs: Casebook['runs'] = () => Promise.resolve(scoredRunsOf(imported.runs.map(diagnosed)));

  const open: Casebook['open'] = (runId, { opinions } = { opinions: true }) => {
    const run = attempts.get(runId);
    if (!run) return Promise.resolve(null);
    const known = analysesOf(run);
    const heeded = opinions ? known : ofKind(known, 'rule');
    const diagnosis = heeded.length === known.length ? diagnosisOf(run) : diagnosisUnder(run, heeded);
    return Promise.resolve({ view: viewRun(run, engine), diagnosis, analyses: known });
  };

  return {
    runs,
    questions: memoryQuestions(
      { runs, analysesOf: (id) => analyses.get(id) ?? [] },
      { questions, keepQuestion, redact },
    ),
    captions: (ids) => Promise.resolve(new Map(ids.flatMap((id) => attempts.get(id) ?? []).map(captionOf))),
    open,
    rulebook: memoryRulebook({ runs: imported.runs, analysesOf, diagnosisOf, diagnosisUnder }, proposals),
    ...memoryCauses({ runs, open }),
    async record(runId, analysis) {
      const run = attempts.get(runId);
      if (!run) return null;
      await keep?.(run, analysis);
      analyses.set(runId, withAnalysis(analysesOf(run), analysis));
      diagnoses.delete(run);
      return diagnosisOf(run).attribution;
    },
  };
}
