// Langfuse traces: `{trace, observations}`, a trace with its `observations`, or observations alone, in a list, one a
// line, under `data` or as CSV; keys in camel or snake case. A trace may be spread over the files of a folder, and
// a session lists its own under `traces`. Scores become the run's named scores, and grade it only where they
// are named `faultline.score` or `faultline.outcome`. Ignores comments, prompts and media references.
// Source: https://github.com/langfuse/langfuse, packages/shared/src/domain/observations.ts
// To get a file: the download button on a trace's page, `GET /api/public/traces/ID`, or an export of the Observations table.
import { asPreciseTime } from './time';
import { structured, unquoted } from './tracing/attributes';
import { OBSERVATION_KINDS } from './tracing/conventions/langfuse';
import { tracingImporter } from './tracing/importer';
import { isSideRow, scheduledExport } from './tracing/langfuse-export';
import { gradeColumns, isTrace, traceAttributes } from './tracing/langfuse-trace';
import { readLangfuseUsage } from './tracing/langfuse-usage';
import type { RawSpan } from './tracing/raw-span';
import { usageIn } from './tracing/read-span';
import { asId, asObject, asObjects, asString, at, type JsonObject } from './values';

export const langfuse = tracingImporter({
  format: 'langfuse',
  title: 'Langfuse',
  splitsTraces: true,
  sideTables: scheduledExport,
  detect: (file) =>
    file
      .peek()
      .flatMap(entriesOf)
      .some((entry) => observationsOf(entry).some(isObservation) || isTrace(entry)),
  *spans(file, folder) {
    const scheduled = scheduledExport(folder);
    for (const { value } of file.records()) {
      for (const entry of entriesOf(value)) {
        const trace = isObservation(entry) ? {} : asObject(entry.trace ?? entry);
        const shared = traceAttributes(trace, trace.scores ?? entry.scores);
        const observations = underOneRoot(observationsOf(entry), trace);
        if (scheduled && isSideRow(entry) && isTrace(entry)) {
          if (!scheduled.hasObservations(trace.id)) yield bareTrace({ ...trace, observations: [] }, shared);
        } else if (observations.length === 0) yield bareTrace(trace, shared);
        const first = observations.find((observation) => !parentOf(observation)) ?? observations[0];
        for (const observation of observations)
          yield readObservation(observation, trace, observation === first ? shared : {});
      }
    }
  },
});

const entriesOf = (record: unknown): JsonObject[] =>
  asObjects(at(record, 'data') ?? at(record, 'traces') ?? [record]);
const parentOf = (observation: JsonObject): string | null =>
  asId(observation.parentObservationId ?? observation.parent_observation_id);

function isObservation(value: JsonObject): boolean {
  return (
    OBSERVATION_KINDS.has(value.type) &&
    (value.startTime ?? value.start_time) !== undefined &&
    value.id !== undefined
  );
}

/** A trace with no observations is one span. A list of traces leaves them out, or gives only their ids. */
function bareTrace(trace: JsonObject, shared: JsonObject): RawSpan | null {
  const { observations, id, timestamp } = trace;
  if (isTrace(trace) && (!Array.isArray(observations) || observations.length > 0)) {
    throw new Error(
      'It lists traces without their observations. Export the Observations table, or get each trace from /api/public/traces/ID.',
    );
  }
  return readObservation({ ...trace, traceId: id, type: 'EVENT', startTime: timestamp }, trace, shared);
}

/** A download lists them twice, and the copy inside `trace` may lack inputs and outputs. */
function observationsOf(entry: JsonObject): JsonObject[] {
  const lists = [entry.observations, at(entry, 'trace', 'observations')].map(asObjects);
  return lists.find((list) => list.length > 0) ?? [entry].filter(isObservation);
}

/** Before its SDKs used OpenTelemetry the trace itself was the outermost span, and alone holds the question and answer. */
function underOneRoot(observations: JsonObject[], trace: JsonObject): JsonObject[] {
  const { input, output, name, timestamp } = trace;
  const tops = new Set(observations.filter((observation) => !parentOf(observation)));
  if (tops.size === 0 || (!input && !output)) return observations;
  if (tops.size === 1) {
    // The download of some versions leaves out every observation's input and output, and keeps the trace's.
    const isBare = (step: JsonObject): boolean => tops.has(step) && !step.input && !step.output;
    return observations.map((step) => (isBare(step) ? { ...step, input, output } : step));
  }
  const endOf = (step: JsonObject = {}): number | null => asPreciseTime(step.endTime ?? step.end_time);
  const last = [...tops].sort((a, b) => (endOf(a) ?? 0) - (endOf(b) ?? 0)).at(-1);
  const root = {
    id: 'trace',
    traceId: last?.traceId ?? last?.trace_id,
    type: 'SPAN',
    name,
    input,
    output,
    startTime: timestamp,
    endTime: endOf(last),
    // A trace has no level of its own.
    level: output ? null : last?.level,
  };
  return [
    root,
    ...observations.map((step) => (tops.has(step) ? { ...step, parentObservationId: root.id } : step)),
  ];
}

function readObservation(observation: JsonObject, trace: JsonObject, shared: JsonObject): RawSpan | null {
  const traceId = asId(observation.traceId ?? observation.trace_id ?? trace.id);
  const id = asId(observation.id);
  if (traceId === null || id === null) return null;
  const { attributes, resourceAttributes, scope, ...metadata } = asObject(
    structured(unquoted(observation.metadata)),
  );
  const startedAt = asPreciseTime(observation.startTime ?? observation.start_time);
  const statusMessage = asString(observation.statusMessage ?? observation.status_message);
  const recorded = asObject(structured(attributes));
  const failed = observation.level === 'ERROR';
  return {
    traceId,
    id,
    parentId: parentOf(observation),
    name: asString(observation.name) ?? 'observation',
    startedAt,
    endedAt:
      asPreciseTime(observation.endTime ?? observation.end_time) ??
      (observation.type === 'EVENT' ? startedAt : null),
    failed,
    statusMessage,
    attributes: {
      ...shared,
      ...metadata,
      ...gradeColumns(observation),
      ...recorded,
      statusMessage: failed ? null : statusMessage,
    },
    events: [],
    resource: asObject(structured(resourceAttributes)),
    scope: asString(at(structured(scope), 'name')),
    stated: {
      kind: OBSERVATION_KINDS.get(observation.type),
      model: asString(observation.model ?? observation.providedModelName ?? observation.provided_model_name),
      input: unquoted(observation.input),
      output: unquoted(observation.output),
      usage: readLangfuseUsage(observation, usageIn(recorded)),
    },
  };
}
