// What Langfuse keeps of a trace apart from its observations: its metadata, its session and its scores.
import { asObject, asObjects, asString, type JsonObject } from '../values';
import { structured, unquoted } from './attributes';

export function isTrace(value: JsonObject): boolean {
  return (
    ['id', 'timestamp'].every((key) => key in value) &&
    ['htmlPath', 'html_path', 'bookmarked'].some((key) => key in value)
  );
}

export function traceAttributes(trace: JsonObject, scores: unknown): JsonObject {
  const { attributes, resourceAttributes, scope, ...metadata } = asObject(
    structured(unquoted(trace.metadata)),
  );
  return {
    ...metadata,
    'session.id': trace.sessionId ?? trace.session_id,
    ...Object.fromEntries(namedApart(asObjects(scores)).map(scoreAttribute)),
  };
}

/** An observation's score does not stand in for the whole trace's of that name. */
function namedApart(scores: JsonObject[]): JsonObject[] {
  const stepOf = (score: JsonObject): string | null => asString(score.observationId ?? score.observation_id);
  const ofTrace = new Set(scores.filter((score) => stepOf(score) === null).map(({ name }) => name));
  return scores.map((score) =>
    stepOf(score) !== null && ofTrace.has(score.name)
      ? { ...score, name: `${asString(score.name)} (${stepOf(score)})` }
      : score,
  );
}

export function scoreAttribute(score: JsonObject): [string, unknown] {
  const name = asString(score.name) ?? 'unnamed';
  const text = asString(score.stringValue ?? score.string_value);
  // A category's `value` is its number in a list, or 0.
  const isWord = name === 'faultline.outcome' || (score.dataType ?? score.data_type) === 'CATEGORICAL';
  return [
    name.startsWith('faultline.') ? name : `score.${name}`,
    isWord ? (text ?? score.value) : (score.value ?? text),
  ];
}

/** A table's export has a column for each score's name, with a list of its values. */
export function gradeColumns(observation: JsonObject): JsonObject {
  const grades = ['faultline.score', 'faultline.outcome'].map(
    (name) => [name, [observation[name]].flat().at(-1)] as const,
  );
  return Object.fromEntries(grades.filter(([, value]) => value !== null && value !== undefined));
}
