// The traces.jsonl of verifiers 0.2 and later: a trace a line, or from 0.3 an episode with a trace for each agent.
// A run is a trace that verifiers scores. The other traces of its episode, a judge's or a simulated user's, are artifacts.
// Ignores: token ids and log-probabilities, and the judges' usage, which is not the agent's.
// Source: PrimeIntellect-ai/verifiers, verifiers/v1/{episode,trace,graph,types}.py.
import type { Span, Usage } from '@/lib/trace/span';
import { joinTexts } from '../content';
import { fieldArtifact } from '../grading';
import type { FileImporter, RunDraft } from '../importer';
import { asText, jsonText } from '../json';
import { addMessage } from '../messages/read';
import { readToolDefinitions } from '../messages/tools';
import { addGiven, figureOf, figuresIn, otherColumns, rowsOf, without } from '../rows';
import { reportedUsage } from '../stated-usage';
import { asTime } from '../time';
import { Transcript, type Entry } from '../transcript';
import { sumKnown } from '../usage';
import { asId, asNumber, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { rewardGrade, scaleOf, type Scale } from './reward';
import { endingOfStop } from './stop-condition';

export const verifiersTraces: FileImporter = {
  format: 'verifiers',
  title: 'verifiers traces',
  detect: (file) => file.peek().some(isLine),
  *read(file, context) {
    const rewards = Array.from(file.records(), ({ value }) => scoredTraces(asObject(value)).map(rewardOf));
    const scale = scaleOf(rewards.flat());
    for (const episode of rowsOf(file, context, isLine, 'a trace')) {
      for (const trace of scoredTraces(episode)) yield readTrace(trace, episode, file.name, scale);
    }
  },
};

function isLine(value: unknown): value is JsonObject {
  if (!isObject(value) || typeof value.id !== 'string' || !Array.isArray(value.errors)) return false;
  const isEpisode = Array.isArray(value.traces) && isObject(value.env) && typeof value.ok === 'boolean';
  return isEpisode || (Array.isArray(value.nodes) && isObject(value.rewards));
}

/** An episode that failed before it had a trace stands for itself, as a bare trace does. */
function scoredTraces(episode: JsonObject): JsonObject[] {
  const traces = asObjects(episode.traces);
  const trained = traces.filter((trace) => at(trace, 'agent', 'trainable') !== false);
  return [trained, traces].find(({ length }) => length > 0) ?? [episode];
}

/** The weighted sum, as verifiers makes it. A part that was never scored leaves the whole unknown. */
function rewardOf(trace: JsonObject): number | null {
  const values = Object.values(asObject(trace.rewards)).map((part) => {
    const score = scoreOf(part);
    return score === null ? null : score * (asNumber(at(part, 'weight')) ?? 1);
  });
  return values.includes(null) ? null : sumKnown(...values);
}

const scoreOf = (part: unknown): number | null => figureOf(isObject(part) ? part.score : part);

function readTrace(trace: JsonObject, episode: JsonObject, file: string, scale: Scale): RunDraft {
  const task = asObject(at(trace, 'task', 'data'));
  const agent = asObject(at(trace, 'agent', 'config'));
  const run = asObject(episode.run ?? trace.run);
  const parts = Object.entries(asObject(trace.rewards)).map(([name, part]) => ({
    name,
    value: scoreOf(part),
  }));
  const grade = rewardGrade(rewardOf(trace), parts.concat(figuresIn(asObject(trace.metrics))), scale);
  // The errors of earlier attempts stay on a trace that then succeeded.
  const failed = [trace, episode].find(({ ok, errors }) => ok !== true && asObjects(errors).length > 0);
  const error = asObjects(failed?.errors).at(-1);
  const errorText =
    error && joinTexts([`${asText(error.type)}: ${asText(error.message)}`, asString(error.traceback)]);
  const scored = scoredTraces(episode);
  const others = asObjects(episode.traces).filter((other) => !scored.includes(other));
  const timing = asObject(trace.timing);
  const isOneRole = new Set(scored.map((each) => at(each, 'agent', 'name'))).size === 1;
  const harness = asString(at(agent, 'harness', 'id')) ?? 'verifiers';
  return {
    ...grade,
    outcome: parts.length === 0 && !error ? 'unknown' : grade.outcome,
    sourceId: asId(trace.id),
    suite: asString(at(episode, 'env', 'id')),
    job: asString(run.name ?? run.id),
    task: asId(task.id ?? task.name ?? task.idx ?? at(trace, 'task', 'key')),
    taskText: asString(task.prompt) ?? undefined,
    harness: isOneRole ? harness : `${harness} (${asText(at(trace, 'agent', 'name'))})`,
    model: asString(agent.model) ?? undefined,
    ending: endingOfStop(
      asString(trace.stop_condition),
      error ? (asString(error.type) ?? 'error') : null,
      false,
    ),
    startedAt: asTime(timing.start),
    endedAt: Math.max(0, ...Object.values(timing).map((stage) => asTime(at(stage, 'end')) ?? 0)) || undefined,
    spans: spansOf(trace, file),
    tools: readToolDefinitions(trace.tools),
    artifacts: [
      ...fieldArtifact('error', 'exception', errorText),
      ...others.flatMap(({ agent, nodes }) =>
        fieldArtifact(
          `${asString(at(agent, 'name')) ?? 'agent'}.json`,
          'file',
          jsonText(asObjects(nodes).map(({ message }) => message)),
        ),
      ),
      ...otherColumns({ task: without(task, ['prompt', 'system_prompt']), info: trace.info }),
    ],
  };
}

/** Each message is stored once, in the order in which it came, whichever branch it is on. */
function spansOf(trace: JsonObject, file: string): Span[] {
  const transcript = new Transcript({ file });
  const calls = asObjects(trace.calls);
  const callOfNode = new Map(calls.map((call) => [call.node, call]));
  // A call that failed made no message.
  const lost = calls.filter(({ node }) => asNumber(node) === null).map(callFields);
  const addLostBefore = (time: number): void => {
    while (lost.length > 0 && (lost[0]?.startedAt ?? Infinity) <= time)
      transcript.llm({ index: null, ...lost.shift() });
  };
  for (const [index, node] of asObjects(trace.nodes).entries()) {
    const { role, tool_call_id: callId } = asObject(node.message);
    if (node.sampled === true) {
      // Before 0.3 the node itself has the call's figures.
      const fields = callFields(callOfNode.get(index) ?? node);
      addLostBefore(fields.startedAt ?? 0);
      addMessage(transcript, node.message, index, fields);
    } else if (role === 'tool' && transcript.pendingCall(asId(callId)))
      addMessage(transcript, node.message, index);
    else addGiven(transcript, node.message, index);
  }
  addLostBefore(Infinity);
  return transcript.spans;
}

function callFields(call: JsonObject): Partial<Entry> {
  return {
    model: asString(call.model),
    stopReason: asString(call.finish_reason),
    usage: usageOfCall(asObject(call.usage)),
    startedAt: asTime(at(call, 'time', 'start')),
    endedAt: asTime(at(call, 'time', 'end')),
    error: asString(at(call, 'error', 'message')) ?? asString(at(call, 'error', 'type')),
  };
}

/** Here `prompt_tokens` leaves out the cache. */
function usageOfCall(usage: JsonObject): Usage | null {
  const cached = usage.cached_input_tokens;
  return reportedUsage({
    input: sumKnown(usage.prompt_tokens, cached),
    cached,
    output: usage.completion_tokens,
    costUsd: usage.cost,
  });
}
