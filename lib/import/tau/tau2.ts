// tau2-bench results: one file with `info`, `tasks` and `simulations`, or a file a simulation beside a results.json.
// The simulated user's tool calls are shown, and count neither as the agent's calls nor towards its tokens.
// Ignored: the ticks of voice runs. Source: sierra-research/tau2-bench, src/tau2/data_model/simulation.py.
// `tau2 run` writes to data/simulations/.
import type { Artifact, EndingKind, NamedScore, ReportedTotal, Slot } from '@/lib/trace/run';
import type { Span } from '@/lib/trace/span';
import { addVerifier, fieldArtifact, FINAL_ATTEMPT, outcomeOfScore, settingsOf } from '../grading';
import type { FileImporter, ImportContext, RunDraft, SourceFolder } from '../importer';
import { jsonText } from '../json';
import { toolCallsOf } from '../messages/read';
import { readToolDefinitions } from '../messages/tools';
import { addTests } from '../test-reports/test-result';
import { asTime } from '../time';
import { Transcript } from '../transcript';
import { providerUsage, usageOf } from '../usage';
import {
  asArray,
  asId,
  asNumber,
  asObject,
  asObjects,
  asString,
  at,
  isObject,
  type JsonObject,
} from '../values';
import { checksOf } from './tau2-checks';
import { isInfrastructureError, totalOf } from './tau2-total';

const ENDINGS = new Map<unknown, EndingKind>([
  ['user_stop', 'finished'],
  ['agent_stop', 'finished'],
  ['max_steps', 'limit'],
  ['too_many_errors', 'limit'],
  ['context_window_exceeded', 'limit'],
  ['timeout', 'timeout'],
]);

interface Job {
  results: JsonObject;
  tasks: Map<string | null, JsonObject>;
  total: ReportedTotal | null;
}

const jobsByFolder = new WeakMap<SourceFolder, Job>();

export const tau2: FileImporter = {
  format: 'tau2',
  title: 'tau2-bench results',
  detect(file) {
    const [first] = file.peek();
    return (
      isSimulation(first) || (isObject(at(first, 'info', 'agent_info')) && Array.isArray(at(first, 'tasks')))
    );
  },
  *read(file, context) {
    for (const { value } of file.records()) {
      const job = isSimulation(value) ? jobAbove(context) : jobOf(asObject(value));
      for (const simulation of isSimulation(value) ? [value] : asObjects(job.results.simulations))
        yield readSimulation(simulation, job, file.name);
    }
  },
};

function isSimulation(value: unknown): value is JsonObject {
  return isObject(value) && ['task_id', 'termination_reason', 'reward_info'].every((key) => key in value);
}

function jobOf(results: JsonObject): Job {
  const tasks = new Map(asObjects(results.tasks).map((task) => [asId(task.id), task]));
  return { results, tasks, total: totalOf(results) };
}

function jobAbove({ folder }: ImportContext): Job {
  const job = jobsByFolder.get(folder) ?? jobOf(asObject(folder.parent()?.file('results.json')?.peek()[0]));
  jobsByFolder.set(folder, job);
  return job;
}

function readSimulation(simulation: JsonObject, { results, tasks, total }: Job, file: string): RunDraft {
  const info = asObject(results.info);
  const environment = asObject(info.environment_info);
  const transcript = new Transcript({ file });
  const policy = asString(simulation.policy ?? environment.policy);
  if (policy) transcript.context({ index: null, role: 'system-prompt', input: policy });
  addConversation(transcript, asArray(simulation.messages).map(asObject));

  const reward = asObject(simulation.reward_info);
  const score = isInfrastructureError(simulation) ? null : asNumber(reward.reward);
  const verifier = score === null ? null : addVerifier(transcript, { attributes: { reward: String(score) } });
  if (verifier) addTests(verifier.below, checksOf(reward));
  const reason = asString(simulation.termination_reason);
  const kind = ENDINGS.get(reason) ?? (reason === null ? 'unknown' : 'exception');
  const domain = asString(environment.domain_name);
  return {
    sourceId: asId(simulation.id),
    suite: domain ? `tau2-${domain}` : 'tau2',
    job: asString(results.timestamp),
    task: asId(simulation.task_id),
    trial: asId(simulation.trial),
    harness: asString(at(info, 'agent_info', 'implementation')),
    model: asString(at(info, 'agent_info', 'llm')) ?? undefined,
    outcome: score !== null ? outcomeOfScore(score) : kind === 'exception' ? 'errored' : 'unknown',
    score,
    ...(score !== null && { scores: scoresOf(reward), scoreName: 'reward' }),
    reported: total,
    slot: slotOf(simulation, results),
    ending: { kind, name: reason },
    startedAt: asTime(simulation.start_time),
    endedAt: asTime(simulation.end_time),
    spans: transcript.spans,
    artifacts: [
      ...taskArtifacts(tasks.get(asId(simulation.task_id)) ?? {}),
      ...fieldArtifact('reward_info', 'verifier-output', at(reward, 'info', 'note'), verifier?.phase.id),
      ...fieldArtifact(
        'error',
        'exception',
        at(simulation, 'info', 'error_traceback') ?? at(simulation, 'info', 'error'),
      ),
    ],
    tools: readToolDefinitions(Object.values(asObject(environment.tool_defs))),
    environment: settingsOf([
      ['max_steps', info.max_steps],
      ['max_errors', info.max_errors],
      ['user_model', at(info, 'user_info', 'llm')],
    ]),
    warnings: simulation.messages || !simulation.ticks ? [] : ['The ticks of a voice run are not read.'],
  };
}

/** The reward is the product of its parts. */
function scoresOf({ reward, reward_breakdown }: JsonObject): NamedScore[] {
  return Object.entries({ reward, ...asObject(reward_breakdown) }).map(([name, value]) => ({
    name,
    value: asNumber(value),
  }));
}

/** A job that is resumed keeps its timestamp, and replaces only the trials that its infrastructure lost. */
function slotOf(simulation: JsonObject, { timestamp, info }: JsonObject): Slot | null {
  if (asString(timestamp) === null) return null;
  const job = [timestamp, at(info, 'environment_info', 'domain_name'), at(info, 'agent_info', 'llm')];
  return {
    key: jsonText(['tau2', ...job, asId(simulation.task_id), simulation.trial, simulation.seed]),
    at: isInfrastructureError(simulation) ? (asTime(simulation.start_time) ?? 0) : FINAL_ATTEMPT,
  };
}

/** A message's time is when it was finished, so each starts where the one before it ended. */
function addConversation(transcript: Transcript, messages: JsonObject[]): void {
  const userCalls = new Map<string | null, Span>();
  messages.forEach((message, index) => {
    const endedAt = asTime(message.timestamp);
    const entry = { index, startedAt: asTime(messages[index - 1]?.timestamp) ?? endedAt, endedAt };
    const text = asString(message.content);
    if (message.role === 'assistant') {
      const response = asObject(message.raw_data);
      transcript.llm({
        ...entry,
        output: text,
        model: asString(response.model),
        stopReason: asString(at(response, 'choices', 0, 'finish_reason') ?? response.finish_reason),
        usage: usageOf({ ...providerUsage(response.usage ?? message.usage), costUsd: message.cost || null }),
      });
      for (const call of toolCallsOf(message)) transcript.call({ ...call, index, startedAt: endedAt });
    } else if (message.role === 'user') {
      const turn = transcript.user({ ...entry, input: text });
      for (const call of toolCallsOf(message)) {
        const fields = {
          index,
          parentId: turn.id,
          agent: 'user',
          startedAt: endedAt,
          status: 'pending' as const,
        };
        userCalls.set(call.id ?? null, transcript.add('other', { ...call, ...fields }));
      }
    } else if (message.role === 'tool') {
      for (const result of Array.isArray(message.tool_messages)
        ? asObjects(message.tool_messages)
        : [message]) {
        const answer = {
          output: asString(result.content),
          endedAt,
          status: result.error ? 'error' : result.error === false ? 'ok' : 'unknown',
        } as const;
        const userCall = result.requestor === 'user' ? userCalls.get(asId(result.id)) : undefined;
        if (userCall) Object.assign(userCall, answer);
        else transcript.result(asId(result.id), { ...answer, index });
      }
    } else transcript.context({ ...entry, role: 'system-prompt', input: text });
  });
}

function taskArtifacts(task: JsonObject): Artifact[] {
  const criteria = asObject(task.evaluation_criteria);
  const instructions = at(task, 'user_scenario', 'instructions');
  const parts = isObject(instructions)
    ? Object.entries(instructions).filter(([key]) => key !== 'domain')
    : [['instructions', instructions] as const];
  const ofAgent = asObjects(criteria.actions).filter(({ requestor }) => requestor !== 'user');
  const ofUser = asObjects(criteria.actions).filter(({ requestor }) => requestor === 'user');
  const outputs = asArray(criteria.communicate_info);
  return [
    ...parts.flatMap(([key, text]) => fieldArtifact(`user_scenario/${key}`, 'task-text', text)),
    ...fieldArtifact('expected-actions', 'task-test', Array.isArray(criteria.actions) && jsonText(ofAgent)),
    ...fieldArtifact('expected-user-actions', 'task-test', ofUser.length > 0 && jsonText(ofUser)),
    ...fieldArtifact('expected-outputs', 'task-test', outputs.length > 0 && jsonText(outputs)),
  ];
}
