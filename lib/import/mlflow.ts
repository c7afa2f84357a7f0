// MLflow traces of versions 2 and 3: a `traces.json` of the artifact store, `Trace.to_json()`, the answers of the REST
// API and the command line, and the data frame of `mlflow.search_traces()` as JSON or CSV. Feedback becomes the run's
// evaluations, unless it was overridden; expectations stay as attributes. Ignores attachments and linked prompts.
// Source: https://github.com/mlflow/mlflow, mlflow/entities/{trace,span,assessment}.py
// To get a file: `mlflow traces get --trace-id ID`, or the `mlruns` or `mlartifacts` folder.
import { parse as parseYaml } from 'yaml';
import type { FolderImporter, SourceFolder } from './importer';
import { asText } from './json';
import { asPreciseTime } from './time';
import { structured, unquoted } from './tracing/attributes';
import { EVALUATION_EVENT, EVALUATION_LABEL, EVALUATION_NAME, EVALUATION_VALUE } from './tracing/evaluations';
import { spanIdOf } from './tracing/ids';
import { tracingImporter } from './tracing/importer';
import type { RawEvent, RawSpan } from './tracing/raw-span';
import { readSavedSpan } from './tracing/saved-span';
import { keyValues } from './otlp/request';
import { asObject, asObjects, asString, at, isObject, type JsonObject } from './values';

interface Trace {
  info: JsonObject;
  spans: JsonObject[];
}

/** A scorer's own trace has this tag. */
const SCORER_TAG = 'mlflow.trace.sourceScorer';
const SPANS_FILE = 'artifacts/traces.json';

export const mlflow = tracingImporter({
  format: 'mlflow',
  title: 'MLflow traces',
  detect: (file) =>
    file
      .peek()
      .flatMap(tracesOf)
      .some(({ info, spans }) => isInfo(info) || 'mlflow.traceRequestId' in keyValues(spans[0]?.attributes)),
  *spans(file, folder) {
    const own = folder.parent();
    const stored = [own, counterpart(own, 'mlruns')].find((place) => place && isStoredTrace(place));
    const beside = stored ? storedInfo(stored) : {};
    for (const { value } of file.records()) {
      for (const { info, spans } of tracesOf(value)) {
        if (spans.length === 0) {
          throw new Error(
            'It lists traces without their spans. Get each with "mlflow traces get", or search with include_spans.',
          );
        }
        yield* readTrace({ ...beside, ...info }, spans);
      }
    }
  },
});

/** A trace's folder in the file store, whose small files repeat the question and the answer, and are no runs. */
export const mlflowStore: FolderImporter = {
  format: mlflow.format,
  title: mlflow.title,
  detect: isStoredTrace,
  *read(folder, context) {
    const [artifacts, file] = [folder.folder('artifacts'), folder.file(SPANS_FILE)];
    if (artifacts && file) yield* mlflow.read(file, { ...context, folder: artifacts });
    else if (!counterpart(folder, 'mlartifacts')?.file(SPANS_FILE)) {
      const message = `The trace's spans are kept elsewhere, so its tags and assessments were not read. "mlflow traces get" gives all of it.`;
      context.notify({ path: folder.path, message });
    }
  },
};

/** A server keeps `EXPERIMENT/traces/ID` twice: with the spans in `mlartifacts`, and with the rest in `mlruns`. */
function counterpart(trace: SourceFolder | null, store: 'mlruns' | 'mlartifacts'): SourceFolder | null {
  const experiment = trace?.parent()?.parent();
  return experiment?.parent()?.parent()?.folder(`${store}/${experiment.name}/traces/${trace?.name}`) ?? null;
}

function isStoredTrace(folder: SourceFolder): boolean {
  return /^(?:request|trace)_id: /m.test(folder.file('trace_info.yaml')?.text() ?? '');
}

function storedInfo(folder: SourceFolder): JsonObject {
  const filesIn = (name: string): ReturnType<SourceFolder['files']> => folder.folder(name)?.files() ?? [];
  const pairs = (name: string): JsonObject =>
    Object.fromEntries(filesIn(name).map((file) => [file.name, file.text()]));
  return {
    tags: pairs('tags'),
    trace_metadata: pairs('request_metadata'),
    assessments: filesIn('assessments').map((file): unknown => parseYaml(file.text())),
  };
}

function isInfo(info: JsonObject): boolean {
  return (
    'trace_location' in info || ('request_id' in info && 'experiment_id' in info && 'timestamp_ms' in info)
  );
}

function tracesOf(record: unknown): Trace[] {
  return asObjects(at(record, 'traces') ?? rowsOf(record)).map((entry) => {
    const whole = structured(entry.trace);
    // A data frame of version 2 has no more of the `trace` than its id.
    const trace = (at(whole, 'data') ?? at(whole, 'spans')) ? asObject(whole) : entry;
    return {
      info: asObject(trace.info ?? trace.trace_info ?? trace),
      spans: asObjects(at(trace, 'data', 'spans') ?? trace.spans),
    };
  });
}

/** pandas writes a frame column by column unless it is told otherwise. */
function rowsOf(record: unknown): unknown[] {
  const spans = at(record, 'spans');
  if (!isObject(spans) || !isObject(at(record, 'tags'))) return [record];
  return Object.keys(spans).map((row) =>
    Object.fromEntries(Object.entries(asObject(record)).map(([name, column]) => [name, at(column, row)])),
  );
}

function readTrace(info: JsonObject, saved: JsonObject[]): (RawSpan | null)[] {
  const traceId = asString(info.trace_id ?? info.request_id);
  const names = new Set(saved.map(({ name }) => name));
  const spans = saved.map((entry) => {
    const span = readSavedSpan(entry, { traceId, parentId: null });
    return span && { ...span, name: unnumbered(span.name, names), attributes: decoded(span.attributes) };
  });
  const root = spans.find((span) => span?.parentId === null) ?? spans[0];
  if (!root) return spans;

  const labels = { ...keyValues(info.trace_metadata ?? info.request_metadata), ...keyValues(info.tags) };
  const own = Object.entries(labels).filter(([key]) => !/^mlflow\.trace(?:In|Out)puts$/.test(key));
  root.attributes = { ...Object.fromEntries(own), ...root.attributes };
  if (SCORER_TAG in labels) root.attributes['mlflow.spanType'] = 'EVALUATOR';

  const assessments = asObjects(info.assessments).filter(({ valid }) => valid !== false);
  const timeOf = (assessment: JsonObject): number => asPreciseTime(assessment.create_time) ?? 0;
  for (const assessment of assessments.sort((a, b) => timeOf(a) - timeOf(b))) {
    const name = asString(assessment.assessment_name ?? assessment.name) ?? 'feedback';
    const { feedback, expectation } = assessment;
    const span = spans.find((other) => other?.id === spanIdOf(assessment.span_id)) ?? root;
    if (!isObject(feedback)) {
      span.attributes[`expectation.${name}`] = at(expectation, 'value') ?? expectation;
    } else if (name.startsWith('faultline.')) root.attributes[name] = feedback.value;
    else span.events.push(evaluation(name, feedback, assessment.rationale));
  }
  return spans;
}

function evaluation(name: string, { value, error }: JsonObject, rationale: unknown): RawEvent {
  const isFigure = typeof value === 'number' || typeof value === 'boolean';
  return {
    name: EVALUATION_EVENT,
    attributes: {
      [EVALUATION_NAME]: name,
      ...(isFigure ? { [EVALUATION_VALUE]: value } : { [EVALUATION_LABEL]: asText(value) }),
      'gen_ai.evaluation.explanation': rationale ?? at(error, 'error_message') ?? null,
      ...(isObject(error) && { 'error.type': error.error_code }),
    },
  };
}

/** Every value is JSON text. A span's inputs and outputs are left to the convention, which reads them from OTLP too. */
function decoded(attributes: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(attributes).map(([key, value]) => [
      key,
      /^mlflow\.span(?:In|Out)puts$/.test(key) ? value : unquoted(value),
    ]),
  );
}

/** Version 2, and early ones of 3, number the spans that share a name from 1: `search_1`, `search_2`. */
function unnumbered(name: string, names: ReadonlySet<unknown>): string {
  const stem = name.replace(/_\d{1,9}$/, '');
  return names.has(`${stem}_1`) && names.has(`${stem}_2`) ? stem : name;
}
