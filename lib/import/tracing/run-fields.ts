// What a trace says of its run: the `faultline.*` attributes (docs/live.md), the service, and how the root span ended.
import { OUTCOMES, type Ending, type Outcome } from '@/lib/trace/run';
import { namedGrade } from '../grading';
import type { RunDraft } from '../importer';
import { asText } from '../json';
import { asId, asNumber, asObject, asString, type JsonObject } from '../values';
import { asTexts, structured } from './attributes';
import { evaluatedGrade, scoreOfOutcome, type Grade } from './evaluations';
import { isRoot, type RawSpan } from './raw-span';
import type { TraceNode } from './trace-tree';

/** Also as the AI SDK, OpenLLMetry and Langfuse pass on a user's metadata. */
const LABEL_KEY =
  /^(?:ai\.telemetry\.metadata\.|traceloop\.association\.properties\.|(?:langfuse\.(?:trace|observation)\.)?metadata\.)?faultline\.(.+)$/s;

const OUTCOME_WORDS = new Map<string, Outcome>([
  ...OUTCOMES.map((outcome) => [outcome, outcome] as const),
  ['pass', 'passed'],
  ['true', 'passed'],
  ['1', 'passed'],
  ['fail', 'failed'],
  ['false', 'failed'],
  ['0', 'failed'],
  ['error', 'errored'],
]);

/** The name that OpenTelemetry SDKs give a service that has none. */
const UNNAMED_SERVICE = /^unknown_service/;

export function runFields(nodes: readonly TraceNode[]): RunDraft & { warnings: string[] } {
  const raws = nodes.map(({ raw }) => raw).sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  const labels = readLabels(raws);
  const label = (name: string): string | null => asId(labels.get(name));
  const { resource = {} } = (nodes.find(({ span }) => span.kind === 'llm') ?? nodes[0])?.raw ?? {};
  const hasModelCalls = nodes.some(({ span, reading }) => span.kind === 'llm' && reading.model);
  const service = asString(resource['service.name']);
  const harness = label('harness') ?? (service && !UNNAMED_SERVICE.test(service) ? service : null);
  return {
    suite: label('suite'),
    job: label('job'),
    task: label('task'),
    taskRevision: label('task.revision'),
    taskText: label('task.text'),
    harness,
    harnessVersion:
      label('harness.version') ?? (harness === service ? asId(resource['service.version']) : null),
    model:
      label('model') ??
      (hasModelCalls
        ? undefined
        : nodes.find(({ span, reading }) => span.kind !== 'grader' && reading.model)?.reading.model),
    trial: label('trial'),
    ending: endingOf(nodes),
    environment: asTexts(Object.entries(resource).filter(([key]) => !LABEL_KEY.test(key))),
    ...readGrade(labels.get('outcome'), labels.get('score'), evaluatedGrade(raws)),
  };
}

/** A span outranks a resource, and a span that ended later one that ended earlier: a grade can be corrected. */
function readLabels(raws: readonly RawSpan[]): Map<string, unknown> {
  const holders: JsonObject[] = [...new Set(raws.map(({ resource }) => resource))];
  for (const { attributes } of raws) {
    const { metadata } = attributes;
    if (typeof metadata !== 'string' || metadata.includes('faultline.'))
      holders.push(asObject(structured(metadata)));
    holders.push(attributes);
  }
  const labels = new Map<string, unknown>();
  for (const holder of holders) {
    for (const key of Object.keys(holder)) {
      const name = LABEL_KEY.exec(key)?.[1];
      if (name) labels.set(name, holder[key]);
    }
  }
  return labels;
}

/** `faultline.outcome` and `faultline.score` outrank the trace's evaluations, which stay as its named scores. */
function readGrade(statedOutcome: unknown, statedScore: unknown, evaluated: Grade): Grade {
  const word = statedOutcome === undefined ? null : asText(statedOutcome);
  const named = OUTCOME_WORDS.get(word?.trim().toLowerCase() ?? '');
  const score = asNumber(statedScore);
  const warnings: string[] = [];
  if (word !== null && !named)
    warnings.push('faultline.outcome is not passed, failed, errored or unknown, and was ignored.');
  if (statedScore !== undefined && score === null)
    warnings.push('faultline.score is not a number, and was ignored.');
  if (!named && score === null) return { ...evaluated, warnings: warnings.concat(evaluated.warnings) };
  const grade = named
    ? { outcome: named, score: score ?? scoreOfOutcome(named), warnings: [] }
    : namedGrade([{ name: 'score', value: score }], 'score');
  return { ...grade, scores: evaluated.scores, scoreName: null, warnings: warnings.concat(grade.warnings) };
}

/** Told by the outermost span of the agent's work; a root that is still missing tells nothing. */
function endingOf(nodes: readonly TraceNode[]): Ending {
  const roots = nodes.filter(({ parent }) => !parent);
  const holdsAll = roots.length === 1 && nodes.length > 1;
  const root = roots.find(({ raw }) => holdsAll || isRoot(raw));
  if (!root || root.span.status === 'pending' || root.reading.status === 'unknown')
    return { kind: 'unknown', name: null };
  const { attributes, status } = root.span;
  if (status !== 'error') return { kind: 'finished', name: null };
  return { kind: 'exception', name: attributes['exception.type'] ?? attributes['error.type'] ?? null };
}
