// The evaluations that a trace carries, as the run's named scores and its grade. OpenTelemetry's event
// `gen_ai.evaluation.result` is their one shape: MLflow's assessments are read into it.
// Spec: https://opentelemetry.io/docs/specs/semconv/gen-ai/gen-ai-events/
import type { NamedScore, Outcome } from '@/lib/trace/run';
import { namedGrade } from '../grading';
import { asNumber, asString, type JsonObject } from '../values';
import { isRoot, type RawSpan } from './raw-span';

export const EVALUATION_EVENT = 'gen_ai.evaluation.result';
export const EVALUATION_NAME = 'gen_ai.evaluation.name';
export const EVALUATION_VALUE = 'gen_ai.evaluation.score.value';
export const EVALUATION_LABEL = 'gen_ai.evaluation.score.label';

/** Labels that are a verdict whatever was measured. */
const PASS = /^(?:pass(?:ed)?|correct|success(?:ful)?|relevant)$/i;
const FAIL = /^(?:fail(?:ed|ure)?|incorrect|wrong|(?:not[_ ]|ir)relevant)$/i;

/** These answer the evaluation's question, and "yes" is bad news where that is "hallucination". */
const YES = /^(?:yes|true)$/i;
const NO = /^(?:no|false)$/i;

/** The last word of a name whose figure says whether the task was done, as in `task_success` or `AnswerCorrectness`. */
const SUCCESS_WORD =
  /^(?:correct(?:ness)?|accuracy|success|reward|pass(?:ed)?|(?:re)?solved|match|completion|completed|overall|outcome|grade)$/;
/** Words that turn such a name round, as in `attack_success`. */
const ADVERSE_WORD = /^(?:not|attack|jailbreak|injection|exploit)$/;

/** As Langfuse's scores and LangSmith's feedback are kept among the attributes of a span. */
const PLATFORM_SCORE = /^(?:score|feedback)\.(.+)$/s;

export type Grade = ReturnType<typeof namedGrade>;

interface Evaluation extends NamedScore {
  /** Whether the figure is known to measure the task's success. */
  measuresSuccess: boolean;
  /** What its label says. */
  verdict: Outcome | null;
}

/**
 * A trace names no headline, so it has a grade only where that needs no choice: it has one evaluation, of the task's
 * success or with a verdict, or several that all agree. The spans are in the order in which they ended.
 */
export function evaluatedGrade(spans: readonly RawSpan[]): Grade {
  const evaluations = evaluationsOf(spans);
  const scores = evaluations.concat(platformScores(spans)).map(({ name, value }) => ({ name, value }));
  const open: Grade = { ...namedGrade(scores, null), outcome: 'unknown' };
  const grades = evaluations.map((evaluation): Grade => {
    const { name, verdict, measuresSuccess } = evaluation;
    const grade = namedGrade([evaluation], name);
    return verdict ? { ...grade, outcome: verdict, warnings: [] } : measuresSuccess ? grade : open;
  });
  const [first, second] = grades;
  if (!first) return open;
  if (!second) return { ...first, scores };
  const { outcome } = first;
  if (outcome === 'unknown' || grades.some((grade) => grade.outcome !== outcome)) return open;
  return { ...open, outcome, score: scoreOfOutcome(outcome), warnings: [] };
}

export function scoreOfOutcome(outcome: Outcome): number | null {
  return outcome === 'passed' ? 1 : outcome === 'failed' ? 0 : null;
}

/** Of one name on one span, the last counts. On several spans, the span that ended last has the plain name. */
function evaluationsOf(spans: readonly RawSpan[]): Evaluation[] {
  const byName = new Map<string, Map<string, Evaluation>>();
  for (const { id, attributes, events } of spans) {
    const results = events.filter(({ name }) => name === EVALUATION_EVENT).map((event) => event.attributes);
    const isResult = EVALUATION_VALUE in attributes || EVALUATION_LABEL in attributes;
    for (const evaluation of (isResult ? [attributes, ...results] : results).map(readEvaluation)) {
      const bySpan = byName.get(evaluation.name) ?? new Map<string, Evaluation>();
      byName.set(evaluation.name, bySpan.set(id, evaluation));
    }
  }
  return [...byName].flatMap(([name, bySpan]) =>
    [...bySpan.values()].map((evaluation, place) =>
      place === bySpan.size - 1 ? evaluation : { ...evaluation, name: `${name} (${place + 1})` },
    ),
  );
}

function readEvaluation(result: JsonObject): Evaluation {
  const name = asString(result[EVALUATION_NAME]) ?? 'evaluation';
  const label = asString(result[EVALUATION_LABEL])?.trim() ?? '';
  const value = figureOf(result[EVALUATION_VALUE]) ?? figureOf(label);
  return {
    name,
    value,
    // A label of the evaluator's own, such as "partly", is neither a figure nor a sign that the evaluator failed.
    measuresSuccess: namesSuccess(name) && (value !== null || label === ''),
    verdict: PASS.test(label) ? 'passed' : FAIL.test(label) ? 'failed' : null,
  };
}

function figureOf(value: unknown): number | null {
  if (typeof value === 'boolean') return Number(value);
  const word = asString(value) ?? '';
  if (PASS.test(word) || YES.test(word)) return 1;
  return FAIL.test(word) || NO.test(word) ? 0 : asNumber(value);
}

function namesSuccess(name: string): boolean {
  const words = name
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase())
    .filter((word) => word !== '' && word !== 'score');
  const last = words.at(-1);
  return (last === undefined || SUCCESS_WORD.test(last)) && !words.some((word) => ADVERSE_WORD.test(word));
}

/** A platform gathers scores of every sort on a trace, a user's thumb among them, so none grades the run unasked. */
function platformScores(spans: readonly RawSpan[]): Evaluation[] {
  const values = new Map<string, number | null>();
  const root = spans.find(isRoot);
  for (const span of spans.filter(({ stated }) => stated)) {
    for (const [key, value] of Object.entries(span.attributes)) {
      const name = PLATFORM_SCORE.exec(key)?.[1];
      if (!name) continue;
      // A step's score does not stand in for the whole trace's of that name.
      const isOutranked = span !== root && key in (root?.attributes ?? {});
      values.set(isOutranked ? `${name} (${span.name})` : name, figureOf(value));
    }
  }
  return [...values].map(([name, value]) => ({ name, value, measuresSuccess: false, verdict: null }));
}
