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
    ...Object.fromEntries(asObjects(scores).map(scoreAttribute)),
  };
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
