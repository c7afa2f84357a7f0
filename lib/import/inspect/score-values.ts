// A score's value as figures. Source: `value_to_float` in src/inspect_ai/scorer/_metric.py.
import { asNumber, asObject, type JsonObject } from '../values';

/** Correct, partial, incorrect and no answer. */
const LETTERS = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0 }));
const WORDS = new Map(Object.entries({ yes: 1, true: 1, no: 0, false: 0 }));

/** A value that is no list or dictionary, or one entry of a value that is. */
export interface Part {
  /** The scorer's name, with the key after a slash. */
  name: string;
  key: string | null;
  value: unknown;
}

/** By scorer. The first logs had one score to a sample. */
export function scoresIn(sample: JsonObject): Map<string, JsonObject> {
  const scores = asObject(sample.scores ?? (sample.score ? { score: sample.score } : null));
  return new Map(Object.entries(scores).map(([scorer, score]) => [scorer, asObject(score)]));
}

export function partsOf(scorer: string, value: unknown): Part[] {
  if (typeof value !== 'object' || value === null) return [{ name: scorer, key: null, value }];
  return Object.entries(value).map(([key, part]: [string, unknown]) => ({
    name: `${scorer}/${key}`,
    key,
    value: part,
  }));
}

/** The figure of a value that says right or wrong in itself, whatever the scale of the numbers beside it. */
export function verdictOf(value: unknown): number | null {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'string' ? (LETTERS.get(value) ?? WORDS.get(value.toLowerCase()) ?? null) : null;
}

export function figureOf(value: unknown): number | null {
  return verdictOf(value) ?? asNumber(value);
}

/** Inspect writes NaN for a sample that it leaves out of its metrics. JSON writers make null or text of that. */
export function isUnscored(value: unknown): boolean {
  return value === null || value === undefined || value === 'NaN';
}
