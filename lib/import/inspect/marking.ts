// What holds for all the scores of one log: which of them counts, their scales, and Inspect's own total.
import type { ReportedTotal } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { isShare } from '../grading';
import { asNumber, asString, at, type JsonObject } from '../values';
import { headlineOf, isPlainMean, type Headline, type Metric } from './headline';
import { figureOf, isUnscored, partsOf, scoresIn, type Part } from './score-values';

export interface Marking {
  scorer: string | null;
  /** The named score that counts. Null where the scorer gives several and the log does not say. */
  scoreName: string | null;
  /** The named scores that leave 0 to 1 anywhere in the log. On such a scale a 1 is no pass. */
  offScale: Set<string>;
  /** Whether Inspect's own total counts as 0 a word that it does not know. */
  strangeWordsFail: boolean;
  reported: ReportedTotal | null;
}

export function markingOf(log: JsonObject, samples: Iterable<JsonObject>): Marking {
  const partsByScorer = new Map<string, Part[]>();
  const errors: Set<string>[] = [];
  for (const sample of samples) {
    const scores = scoresIn(sample);
    if (sample.error) errors.push(new Set(scores.keys()));
    for (const [scorer, { value }] of scores) {
      const parts = partsByScorer.get(scorer) ?? [];
      for (const part of partsOf(scorer, value)) parts.push(part);
      partsByScorer.set(scorer, parts);
    }
  }
  const headline = headlineOf(log);
  const { metric } = headline;
  const scorer = scorerOf(headline, partsByScorer);
  const scoreName = scorer === null ? null : nameOf(headline, scorer, partsByScorer.get(scorer) ?? []);
  const parts = [...partsByScorer.values()].flat();
  const offScale = new Set(
    parts.filter(({ value }) => !isShare(figureOf(value) ?? 0)).map(({ name }) => name),
  );
  if (scoreName !== null && isPlainMean(metric) && !isShare(metric?.value ?? 0)) offScale.add(scoreName);

  const counted = parts.filter(({ name, value }) => name === scoreName && !isUnscored(value));
  const leftOut = errors.filter((scorers) => !scorers.has(scorer ?? '')).length;
  // Other writers of these logs have words of their own, and then give a total above 0 for them.
  const isOwnVocabulary = metric?.value !== 0 && counted.every(({ value }) => figureOf(value) === null);
  return {
    scorer,
    scoreName,
    offScale,
    strangeWordsFail: isPlainMean(metric) && !isOwnVocabulary,
    reported: metric && reportedOf(log, metric, counted.length, leftOut),
  };
}

function scorerOf({ scorer, keys }: Headline, partsByScorer: Map<string, Part[]>): string | null {
  const scorers = [...partsByScorer.keys()];
  // The one score of the first logs has no name of its own.
  if (scorers.length === 1 && scorers[0] === 'score') return 'score';
  if (scorer !== null || keys.length === 0) return scorer ?? scorers[0] ?? null;
  const hasKey = (name: string): boolean =>
    partsByScorer.get(name)?.some(({ key }) => keys.includes(key ?? name)) ?? false;
  return scorers.find(hasKey) ?? null;
}

function nameOf({ keys, scorer: named }: Headline, scorer: string, parts: Part[]): string | null {
  const found = [...new Set(parts.flatMap(({ key }) => key ?? []))];
  if (found.length === 0) return scorer;
  const key = keys
    .map((wanted) => found.find((each) => fitsKey(each, wanted)))
    .find((each) => each !== undefined);
  if (key !== undefined) return `${scorer}/${key}`;
  const namesKey = keys.length > 0 && named !== null && !keys.includes(named);
  if (namesKey) return `${scorer}/${keys[0]}`;
  return found.length === 1 ? `${scorer}/${found[0]}` : null;
}

/** A scorer may give its metrics to the keys that fit a pattern, such as `*` or `test_*`. */
function fitsKey(key: string, pattern: string): boolean {
  const [start = '', end] = pattern.split('*');
  return end === undefined ? key === pattern : key.startsWith(start) && key.endsWith(end);
}

function reportedOf(log: JsonObject, metric: Metric, scored: number, leftOut: number): ReportedTotal | null {
  if (metric.value === null) return null;
  const config = at(log, 'eval', 'config');
  const epochs = asNumber(at(config, 'epochs')) ?? 1;
  const reducer = metric.reducer ?? asString(at(config, 'epochs_reducer', 0)) ?? 'mean';
  const differences = [
    epochs > 1 &&
      reducer !== 'mean' &&
      `reduces each sample's ${epochs} epochs by "${reducer}", not by their mean`,
    leftOut > 0 && `leaves out ${plural(leftOut, 'sample')} that ended in an error`,
    !isPlainMean(metric) && `works out "${metric.name}" by the task's own rule`,
  ].filter((difference) => difference !== false);
  return {
    by: 'Inspect',
    metric: metric.name,
    value: metric.value,
    // Inspect counts a sample's epochs as one.
    runs: (epochs > 1 ? null : metric.scoredSamples) ?? (scored || null),
    reason: differences.length > 0 ? `Inspect ${differences.join(', and ')}.` : null,
  };
}
