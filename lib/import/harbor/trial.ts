// Reads one trial's folder as a run.
import { isPhase, type Span } from '@/lib/trace/span';
import type { RunDraft } from '../importer';
import type { RunFolder } from '../run-folder';
import { asTime } from '../time';
import { Transcript } from '../transcript';
import { totalsOf } from '../stated-usage';
import { asObjects, asString, at, isObject, type JsonObject } from '../values';
import { agentOf, usageOfTrial } from './agent';
import { zoneOffset } from './clock';
import { environmentOf } from './environment';
import { gradeOf } from './grade';
import type { Job } from './job';
import { readLaunch } from './launch';
import { endingOf } from './phases';
import { Stage } from './stage';
import { jobOf, suiteOf } from './suite';
import { attachTask } from './task-folder';

const BORROWED_MODEL = "The trial does not name its model, so it has that of the job's other trials.";

/** A trial's result, where it came in a file of another name. */
interface LooseResult {
  path: string;
  result: JsonObject;
}

export function readTrial(run: RunFolder, job: Job, loose?: LooseResult): RunDraft {
  const { resultPath, result, config, isOpen } = recordsOf(run, loose);
  const record = result ?? {};
  const transcript = new Transcript({ file: resultPath });
  const stages = [new Stage(run, '', record), ...stepsOf(run, record)];
  for (const stage of stages) stage.addTo(transcript, isOpen && stage === stages.at(-1));
  run.keep('trial.log', 'runner-log', null);
  run.keep(resultPath, 'result', null);
  run.keep('config.json', 'config', null);

  const { spans } = transcript;
  const drafts = stages.flatMap((stage) => stage.trace?.drafts ?? []);
  const [trace = {}] = drafts;
  const exception = stages.find((stage) => stage.exception)?.exception ?? null;
  const launch = readLaunch(stages.find((stage) => stage.launch !== null)?.launch ?? '');
  const task = taskName(record, config);
  const taskFiles = task === null ? null : attachTask(run, task, asString(at(config, 'task', 'path')) ?? '');
  const agent = agentOf(record, config, trace, spans);
  const borrowedModel = agent.model ? null : job.modelOf(config);
  if (borrowedModel) run.warnings.push(BORROWED_MODEL);
  const grade = isOpen ? null : gradeOf(run, result, spans);
  const wasNeverToBeGraded =
    grade?.outcome === 'errored' && !exception && at(config, 'verifier', 'disable') === true;

  return {
    ...identity(run, record, config, job.config),
    ...agent,
    ...times(record, spans),
    ...totalsOf(usageOfTrial(record, drafts, spans)),
    model: agent.model ?? borrowedModel,
    task,
    taskText:
      taskFiles?.text ??
      trace.taskText ??
      promptOf(spans, launch.taskText) ??
      run.text('agent/instruction.txt'),
    ...grade,
    outcome: !grade || wasNeverToBeGraded ? 'unknown' : grade.outcome,
    ending: isOpen ? { kind: 'open', name: null } : endingOf(exception, drafts.at(-1)?.ending),
    spans,
    artifacts: run.artifacts,
    tools: trace.tools,
    environment: {
      ...trace.environment,
      ...taskFiles?.limits,
      ...launch.limits,
      ...environmentOf(config, exception),
    },
    warnings: run.warnings.concat(drafts.flatMap((draft) => draft.warnings ?? [])),
  };
}

interface Records {
  resultPath: string;
  /** Null where the file is missing or broken. */
  result: JsonObject | null;
  config: JsonObject;
  isOpen: boolean;
}

function recordsOf(run: RunFolder, loose?: LooseResult): Records {
  const resultPath =
    loose?.path ?? (run.file('results.json') && !run.file('result.json') ? 'results.json' : 'result.json');
  const result = loose?.result ?? run.object(resultPath);
  const ownConfig = run.object('config.json');
  return {
    resultPath,
    result,
    config: isObject(result?.config) ? result.config : (ownConfig ?? {}),
    isOpen: result
      ? result.finished_at === null && !result.verifier_result && !result.exception_info
      : !run.file(resultPath)?.size,
  };
}

/** The steps of a multi-step task: those that the result lists, or while it runs those that have a folder. */
function stepsOf(run: RunFolder, record: JsonObject): Stage[] {
  const steps = new Map(asObjects(record.step_results).map((step) => [asString(step.step_name), step]));
  for (const path of run.paths('steps/')) {
    const [, name = '', rest] = path.split('/');
    if (rest !== undefined && !steps.has(name)) steps.set(name, {});
  }
  return Array.from(steps, ([name, step]) => new Stage(run, `steps/${name}/`, step));
}

/** The result's own id is not known while the trial runs; its name and its job's id are. */
function identity(run: RunFolder, record: JsonObject, config: JsonObject, jobConfig: JsonObject): RunDraft {
  const trial = asString(config.trial_name) ?? asString(record.trial_name) ?? asString(run.folder.name);
  const batch = asString(config.job_id) ?? asString(config.trials_dir) ?? asString(record.id);
  return {
    sourceId: batch && trial ? `${batch}/${trial}` : trial,
    trial,
    suite: suiteOf(config, record, jobConfig),
    job: jobOf(config, run.folder.parent(), jobConfig),
    taskRevision: asString(record.task_checksum) ?? asString(at(config, 'task', 'git_commit_id')),
  };
}

function taskName(record: JsonObject, config: JsonObject): string | null {
  const folder = asString(at(config, 'task', 'path'))
    ?.split(/[/\\]/)
    .findLast(Boolean);
  return asString(record.task_name) ?? asString(at(config, 'task', 'name')) ?? folder ?? null;
}

/** The launch command has the task as Harbor gave it; a prompt may have more around it, but is not a guess at shell syntax. */
function promptOf(spans: Span[], launched: string | null): string | null {
  const prompt = spans.find((span) => span.kind === 'user' && span.input)?.input ?? null;
  if (prompt === null || launched === null) return prompt ?? launched;
  return launched !== '' && prompt.includes(launched.trim()) ? launched : prompt;
}

function times(record: JsonObject, spans: Span[]): RunDraft {
  const offset = zoneOffset(spans, record.started_at);
  const shift = (time: number | null): number | null => (time === null ? null : time + offset);
  for (const span of spans.filter(({ role }) => isPhase(role))) {
    span.startedAt = shift(span.startedAt);
    span.endedAt = shift(span.endedAt);
  }
  return { startedAt: shift(asTime(record.started_at)), endedAt: shift(asTime(record.finished_at)) };
}
