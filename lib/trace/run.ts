import type { Span, Tokens } from './span';

/** `errored`: the run was never graded. `unknown`: the source does not say. */
export const OUTCOMES = ['passed', 'failed', 'errored', 'unknown'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const ENDING_KINDS = [
  'finished',
  'timeout',
  'limit',
  'exception',
  'cancelled',
  'open',
  'unknown',
] as const;
export type EndingKind = (typeof ENDING_KINDS)[number];

/** How the run ended, as recorded: a hint, not a cause. `limit` is a step, token or cost limit. */
export interface Ending {
  kind: EndingKind;
  /** The source's own word: an exception's type, an exit status, a termination reason. */
  name: string | null;
}

/**
 * - `result`: the runner's record of the trial; `reward`: the grader's score as it wrote it
 * - `exception`: what the runner caught, message and traceback; `runner-log`: the runner's own log
 * - `install-log`: output of installing the harness; `precheck-log`: of a check before the agent starts
 * - `harness-log`: what the harness printed while it ran
 * - `verifier-output`: what the grader printed or reported
 * - `task-text`, `task-test`: files of the task's own folder
 */
export const ARTIFACT_ROLES = [
  'result',
  'config',
  'reward',
  'exception',
  'runner-log',
  'install-log',
  'precheck-log',
  'harness-log',
  'verifier-output',
  'task-text',
  'task-test',
  'diff',
  'file',
] as const;
export type ArtifactRole = (typeof ARTIFACT_ROLES)[number];

/** Text that belongs to the run and is not a step of it. */
export interface Artifact {
  /** The file's path from the run's folder, or the field's name in a one-file source. Unique in the run. */
  path: string;
  role: ArtifactRole;
  /** The span that produced it, where known. */
  spanId: string | null;
  text: string;
}

/** A tool that the harness offered the model. */
export interface ToolDefinition {
  name: string;
  description: string | null;
  /** The JSON Schema of its arguments, as JSON text. */
  parameters: string | null;
}

export interface RunSource {
  /** The file, or the trial's folder, from the top of the bundle. */
  path: string;
  format: string;
}

/** One of the figures that a grader gave, on the grader's own scale. Null where it has a name and no value. */
export interface NamedScore {
  name: string;
  value: number | null;
}

/** A grade that a later one has replaced. */
export interface EarlierGrade {
  outcome: Outcome;
  score: number | null;
  gradedAt: number | null;
  /** The file that gave it. Null where that is not known. */
  path: string | null;
}

/** The figure that a runner itself gives for a whole job. Each of the job's runs carries it. */
export interface ReportedTotal {
  /** The runner's name. */
  by: string;
  /** Its name for the figure, such as "mean reward". */
  metric: string;
  value: number;
  /** How many runs it counted. */
  runs: number | null;
  /** One sentence on what it counts otherwise than Faultline does. Null where the reader knows of nothing. */
  reason: string | null;
}

export type Grade = Pick<Run, 'outcome' | 'score' | 'scoreName'>;

/** What a choice needs of a run, as its source graded it. */
export type SourceGrade = Grade & Pick<Run, 'scores'>;

/** A person's choice of the score that counts, and of what passes. */
export interface Grading {
  /** Null for the score that the source itself counts. */
  scoreName: string | null;
  /** On the score's own scale. A score equal to it passes. */
  passMark: number;
  lowerIsBetter: boolean;
}

/** A place in a job that a runner fills again when it retries. Of the runs with one key, the latest counts. */
export interface Slot {
  key: string;
  /** Orders the attempts: a time, or the attempt's number. */
  at: number;
}

/** One attempt at one task. What the source does not say is null: it never becomes zero. */
export interface Run {
  /** Derived from `sourceId`, else from the content. Safe in a URL. */
  id: string;
  /** The source's own trial, session or trace id. */
  sourceId: string | null;
  /** Other ids that this attempt goes by, as a regrade names the trial that it graded again. */
  aliases: string[];
  source: RunSource;
  /** The version of the readers that made the run. */
  readerVersion: number;
  /** The benchmark's name. All runs of one job share it. */
  suite: string | null;
  /** The batch that the run was started in. */
  job: string | null;
  task: string | null;
  taskRevision: string | null;
  taskText: string | null;
  harness: string | null;
  harnessVersion: string | null;
  model: string | null;
  /** The attempt's name or number. */
  trial: string | null;
  outcome: Outcome;
  score: number | null;
  /** Every named figure that the grader gave, and the name of the one that `score` is. */
  scores: NamedScore[];
  scoreName: string | null;
  /** When the grade was given, which tells the later of two. */
  gradedAt: number | null;
  /** The table or report that gave the grade, where the run's own source has none. */
  gradedBy: RunSource | null;
  /** Oldest first. */
  earlierGrades: EarlierGrade[];
  /** Where a person's choice gave the grade: that choice, and what the source said. No reader sets it. */
  grading?: { choice: Grading; source: Grade & Pick<Run, 'warnings'> };
  reported: ReportedTotal | null;
  slot: Slot | null;
  ending: Ending;
  /** Milliseconds since the epoch. */
  startedAt: number | null;
  endedAt: number | null;
  tokens: Tokens;
  costUsd: number | null;
  /** In step order. Ids are unique, and `parentId` makes a forest: no parent is missing, none is in a cycle. */
  spans: Span[];
  artifacts: Artifact[];
  tools: ToolDefinition[];
  /** The sandbox and the limits that the run was given. */
  environment: Record<string, string>;
  /** What the importer could not read, or had to assume. */
  warnings: string[];
}

/** The names that people can give where the source is silent or wrong: see names.ts. */
export type RunLabels = Partial<Record<'suite' | 'harness' | 'model', string>>;

/** A run with the given fields, and everything else unknown. */
export function createRun(fields: Pick<Run, 'id' | 'source'> & Partial<Run>): Run {
  return {
    id: fields.id,
    sourceId: fields.sourceId ?? null,
    aliases: fields.aliases ?? [],
    source: fields.source,
    readerVersion: fields.readerVersion ?? 1,
    suite: fields.suite ?? null,
    job: fields.job ?? null,
    task: fields.task ?? null,
    taskRevision: fields.taskRevision ?? null,
    taskText: fields.taskText ?? null,
    harness: fields.harness ?? null,
    harnessVersion: fields.harnessVersion ?? null,
    model: fields.model ?? null,
    trial: fields.trial ?? null,
    outcome: fields.outcome ?? 'unknown',
    score: fields.score ?? null,
    scores: fields.scores ?? [],
    scoreName: fields.scoreName ?? null,
    gradedAt: fields.gradedAt ?? null,
    gradedBy: fields.gradedBy ?? null,
    earlierGrades: fields.earlierGrades ?? [],
    reported: fields.reported ?? null,
    slot: fields.slot ?? null,
    ending: fields.ending ?? { kind: 'unknown', name: null },
    startedAt: fields.startedAt ?? null,
    endedAt: fields.endedAt ?? null,
    tokens: fields.tokens ?? { input: null, cached: null, output: null },
    costUsd: fields.costUsd ?? null,
    spans: fields.spans ?? [],
    artifacts: fields.artifacts ?? [],
    tools: fields.tools ?? [],
    environment: fields.environment ?? {},
    warnings: fields.warnings ?? [],
  };
}

export function countToolCalls(run: { spans: Pick<Span, 'kind'>[] }): number {
  return run.spans.reduce((count, span) => count + (span.kind === 'tool' ? 1 : 0), 0);
}

export const LOST_OUTCOMES: Outcome[] = ['failed', 'errored'];
export const KNOWN_OUTCOMES: Outcome[] = ['passed', ...LOST_OUTCOMES];

/** Whether the run lost its point, and so needs an attribution. */
export function isLost(outcome: Outcome): boolean {
  return LOST_OUTCOMES.includes(outcome);
}

/** The fields by which runs are grouped and told apart. */
export const RUN_NAMES = [
  'suite',
  'job',
  'task',
  'taskRevision',
  'harness',
  'harnessVersion',
  'model',
  'trial',
] as const;
