// Reads one trial's folder as a run.
import { digest } from '@/lib/trace/digest';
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
import { gradeOf, type Grade } from './grade';
import { isRegrade, otherSourceIdsOf, slotOf, sourceIdOf } from './identity';
import type { Job } from './job';
import { readLaunch } from './launch';
import { recordFolder, resultFile } from './layout';
import { endingOf } from './phases';
import { dropRepeats } from './resumed';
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
  const { resultPath, configPath, result, config, isOpen, isBare } = recordsOf(run, loose);
  const record = result ?? {};
  const transcript = new Transcript({ file: resultPath });
  const stages = [new Stage(run, '', record), ...stepsOf(run, record)];
  const traces = stages.flatMap((stage) => stage.trace ?? []);
  // While a resumed trial runs, agent/ holds its latest state, which belongs after the steps that have ended.
  const inOrder = stages[0]?.trace ? [...traces.slice(1), ...traces.slice(0, 1)] : traces;
  const hasRepeats = at(config, 'agent', 'resume_trajectory') === true && dropRepeats(inOrder);
  const isLast = (stage: Stage): boolean => stage === stages.at(-1);
  for (const stage of stages) stage.addTo(transcript, isOpen, isLast(stage));
  run.keep('trial.log', 'runner-log', null);
  run.keep(resultPath, 'result', null);
  run.keep(configPath, 'config', null);

  const { spans } = transcript;
  const drafts = traces.flatMap((each) => each.drafts);
  const [trace = {}] = drafts;
  const exception = stages.find((stage) => stage.endedTrial(isLast(stage)))?.exception ?? null;
  const launch = readLaunch(stages.find((stage) => stage.launch !== null)?.launch ?? '');
  const named = taskName(record, config);
  const taskFiles = attachTask(run, named, asString(at(config, 'task', 'path')) ?? '');
  const task = named ?? taskFiles?.name ?? /^(.+)__\w{7}$/.exec(run.folder.name)?.[1] ?? null;
  const agent = agentOf(record, config, trace, spans);
  const borrowedModel = agent.model ? null : job.modelOf(config);
  if (borrowedModel) run.warnings.push(BORROWED_MODEL);
  const grade = isOpen ? null : gradeOf(run, result, job.keysFor(record));
  const wasNeverToBeGraded =
    grade?.outcome === 'errored' && !exception && at(config, 'verifier', 'disable') === true;
  const trial = asString(config.trial_name) ?? asString(record.trial_name) ?? asString(run.folder.name);

  return {
    ...(isBare ? bareIdentity(run, trace) : { sourceId: sourceIdOf(record, config, trial) }),
    otherSourceIds: otherSourceIdsOf(record, config, drafts),
    isRegrade: isRegrade(config),
    slot: slotOf(record, config),
    trial,
    suite: suiteOf(config, record, job.config),
    job: jobOf(config, run.folder.parent(), job.config),
    reported: result && job.totalFor(result),
    taskRevision: asString(record.task_checksum) ?? asString(at(config, 'task', 'git_commit_id')),
    ...agent,
    ...times(record, config, spans, grade),
    ...totalsOf(usageOfTrial(record, drafts, spans, hasRepeats)),
    model: agent.model ?? borrowedModel,
    task,
    taskText:
      taskFiles?.text ??
      trace.taskText ??
      promptOf(spans, launch.taskText) ??
      run.text('agent/instruction.txt'),
    ...grade,
    outcome: !grade || wasNeverToBeGraded ? 'unknown' : grade.outcome,
    ending: isOpen
      ? { kind: 'open', name: null }
      : endingOf(exception, drafts.at(-1)?.ending, isBare ? 'unknown' : 'finished'),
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
  configPath: string;
  /** Null where the file is missing or broken. */
  result: JsonObject | null;
  config: JsonObject;
  isOpen: boolean;
  /** Published with neither file. */
  isBare: boolean;
}

function recordsOf(run: RunFolder, loose?: LooseResult): Records {
  const home = loose ? '' : recordFolder(run.folder);
  const resultPath =
    loose?.path ?? home + (resultFile(run.folder.folder(home) ?? run.folder)?.name ?? 'result.json');
  const configPath = `${home}config.json`;
  const result = loose?.result ?? run.object(resultPath);
  const ownConfig = run.object(configPath);
  const isBare = !loose && !run.file(resultPath) && !run.file(configPath);
  return {
    resultPath,
    configPath,
    isBare,
    result,
    config: isObject(result?.config) ? result.config : (ownConfig ?? {}),
    isOpen: result
      ? result.finished_at === null && !result.verifier_result && !result.exception_info
      : !isBare && !run.file(resultPath)?.size,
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

/** A trial with no record has the id that its trace has alone, or else is known by what its verifier wrote. */
function bareIdentity(run: RunFolder, trace: RunDraft): RunDraft {
  if (trace.spans?.length) return { id: trace.id, sourceId: trace.sourceId };
  return { id: digest([run.folder.name, run.artifacts.map(({ text }) => text)]) };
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

function times(record: JsonObject, config: JsonObject, spans: Span[], grade: Grade | null): RunDraft {
  const offset = zoneOffset(spans, record.started_at);
  const shift = (time: number | null): number | null => (time === null ? null : time + offset);
  for (const span of spans.filter(({ role }) => isPhase(role))) {
    span.startedAt = shift(span.startedAt);
    span.endedAt = shift(span.endedAt);
  }
  const endedAt = shift(asTime(record.finished_at));
  const verifiedAt = spans.findLast(({ role }) => role === 'verifier')?.endedAt ?? null;
  // A regrade does nothing but grade, so its grade stands from its end.
  const gradedAt = isRegrade(config) ? (endedAt ?? verifiedAt) : (verifiedAt ?? endedAt);
  const hasGrade = grade !== null && grade.outcome !== 'errored';
  return { startedAt: shift(asTime(record.started_at)), endedAt, gradedAt: hasGrade ? gradedAt : null };
}
