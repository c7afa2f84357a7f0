// Which of a log's scores is its headline. Source: src/inspect_ai/log/_headline.py and _eval/task/results.py.
import { asArray, asNumber, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';

export interface Headline {
  scorer: string | null;
  /** Where the scorer's values are dictionaries, the names that the key may go by, the surest first. */
  keys: string[];
  /** Null where the log names none. */
  metric: Metric | null;
}

export interface Metric {
  name: string;
  params: JsonObject;
  /** Only from the results, which a log that was cut short lacks. */
  value: number | null;
  reducer: string | null;
  scoredSamples: number | null;
}

/** One entry of `results.scores`, or what the header's scorers would have made of one. */
interface Candidate {
  scorer: string | null;
  name: string | null;
  metrics: Metric[];
}

/** The metric that the log names, else its first score's first. A declaration that fits nothing is dropped whole. */
export function headlineOf(log: JsonObject): Headline {
  const declared = asObject(at(log, 'results', 'headline') ?? at(log, 'eval', 'headline_metric'));
  const fits = (field: string, value: string | null): boolean => (declared[field] ?? value) === value;
  const results = resultsOf(log);
  const candidates = results.length > 0 ? results : plannedOf(log);
  for (const candidate of candidates) {
    const isNamed = fits('scorer', candidate.scorer) && fits('score', candidate.name);
    const metric = candidate.metrics.find(
      ({ name, reducer }) => fits('metric', name) && (results.length === 0 || fits('reducer', reducer)),
    );
    if (isNamed && metric) return toHeadline(candidate, metric);
  }
  // Only the results list every score, so without them a declaration that fits nothing may still be right.
  const [scorer = null, name = null] = [declared.scorer, declared.score].map(asString);
  if (results.length === 0 && (scorer ?? name)) return toHeadline({ scorer, name, metrics: [] }, null);
  const [first = { scorer: null, name: null, metrics: [] }] = candidates;
  return toHeadline(first, first.metrics[0] ?? null);
}

/** A metric that is given the whole dictionary is told its key, as `aggregate` is, or gives a figure for each key. */
function toHeadline({ scorer, name }: Candidate, metric: Metric | null): Headline {
  const keys = name !== scorer ? [name] : [asString(metric?.params.key), name, metric?.name ?? null];
  return { scorer, keys: keys.filter((key) => key !== null), metric };
}

function resultsOf(log: JsonObject): Candidate[] {
  const results = asObject(log.results);
  const scores = isObject(results.scorer)
    ? [{ metrics: results.metrics, ...results.scorer }]
    : results.scores;
  return asObjects(scores).map((score) => ({
    scorer: asString(score.scorer ?? score.name),
    name: asString(score.name),
    metrics: Object.entries(asObject(score.metrics)).map(([name, metric]) => ({
      name: unqualified(name),
      params: asObject(at(metric, 'params')),
      value: asNumber(at(metric, 'value')),
      reducer: asString(score.reducer),
      scoredSamples: asNumber(score.scored_samples),
    })),
  }));
}

/** A scorer's metrics are a list, or a dictionary of lists by key, or a list that holds such dictionaries. */
function plannedOf(log: JsonObject): Candidate[] {
  return asObjects(at(log, 'eval', 'scorers')).flatMap((entry) => {
    const scorer = asString(entry.score_name) ?? unqualified(asString(entry.name) ?? '');
    const metrics = asObjects([at(log, 'eval', 'metrics') ?? entry.metrics].flat());
    const own = metrics.filter(({ name }) => typeof name === 'string');
    const byKey = metrics.filter((metric) => !own.includes(metric)).flatMap(Object.entries<unknown>);
    const lists = own.length > 0 || byKey.length === 0 ? [[scorer, own] as const, ...byKey] : byKey;
    return lists.map(([name, list]) => ({ scorer, name, metrics: asArray(list).map(plannedMetric) }));
  });
}

function plannedMetric(definition: unknown): Metric {
  const { name, options } = asObject(definition);
  return {
    name: unqualified(asString(name) ?? ''),
    params: asObject(options),
    value: null,
    reducer: null,
    scoredSamples: null,
  };
}

/** Without the package, as in `inspect_ai/accuracy`. */
const unqualified = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

/** Whether the metric is the mean of what `value_to_float` makes of the values. */
export function isPlainMean(metric: Metric | null): boolean {
  return (metric?.name === 'accuracy' || metric?.name === 'mean') && !metric.params.to_float;
}
