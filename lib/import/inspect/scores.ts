// A sample's grade: the log's headline, with every other score kept by name, and the grades that edits replaced.
// Source: src/inspect_ai/scorer/_metric.py and log/_score.py.
import { excerpt } from '@/lib/trace/quote';
import type { EarlierGrade, NamedScore, Run } from '@/lib/trace/run';
import { namedGrade, outcomeOfScore, withoutPassMark } from '../grading';
import { asText } from '../json';
import type { TestResult } from '../test-reports/test-result';
import { asTime } from '../time';
import { asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import type { Marking } from './marking';
import { figureOf, isUnscored, partsOf, scoresIn, verdictOf } from './score-values';
import type { SampleTexts } from './texts';

const GRADER_FAULTS = new Set<unknown>(['grader_failed', 'scoring_failed']);

/** All that Inspect's model graders said of their own failure before a score had a `reason`. */
const GRADE_NOT_FOUND = 'Grade not found in model output';

const UNCHANGED = 'UNCHANGED';
const SHOWN_CHARACTERS = 200;

type Grade = Pick<Run, 'outcome' | 'score' | 'warnings'>;

export interface Scores {
  grade: Grade & Pick<Run, 'scores' | 'scoreName' | 'gradedAt' | 'earlierGrades'>;
  tests: TestResult[];
  /** What the headline's scorer said, where it could not grade the sample. */
  graderFault: string | null;
  isExcluded: boolean;
}

/** A score as its scorer gave it, or as an edit left it. */
interface State {
  value: unknown;
  reason: string | null;
  editedAt: number | null;
}

export function scoresOf(
  sample: JsonObject,
  events: JsonObject[],
  marking: Marking,
  texts: SampleTexts,
): Scores {
  const given = new Map([...scoresIn(sample)].map(([name, score]) => [name, asObject(texts.resolve(score))]));
  const headline = given.get(marking.scorer ?? '');
  const states = headline ? statesOf(headline) : [];
  const current = states.at(-1);
  const scores = [...given].flatMap(([scorer, { value }]) => namedScores(scorer, value, marking));
  const grade = current ? gradeOf(current, marking) : missingGrade(sample, marking, given.size > 0);
  const graderFault =
    GRADER_FAULTS.has(current?.reason) && grade.outcome !== 'passed'
      ? [current?.reason, asString(headline?.explanation)].filter(Boolean).join(': ')
      : null;
  const scoredAt = latest(timesOf(events, 'score')) ?? asTime(sample.completed_at);
  const changes = [
    ...timesOf(events, 'score_edit'),
    ...[...given.values()].flatMap((score) => statesOf(score).map(({ editedAt }) => editedAt)),
    asTime(at(sample, 'invalidation', 'timestamp')),
  ];
  const tests = [...given].map(([scorer, score]) => {
    const outcome = scorer === marking.scorer ? grade.outcome : outcomeAlone(scorer, score.value, marking);
    // Without the headline's verdict no miss is known to have cost the run its pass.
    return testOf(scorer, score, outcome === 'failed' && graderFault ? 'unknown' : outcome, sample, texts);
  });
  return {
    grade: {
      ...grade,
      scores,
      scoreName: given.size > 0 ? marking.scoreName : null,
      gradedAt: given.size > 0 ? latest([scoredAt, ...changes]) : null,
      earlierGrades: earlierGradesOf(states, scoredAt, marking),
      warnings: grade.warnings.concat(invalidationOf(sample)),
    },
    tests,
    graderFault,
    isExcluded: current?.reason === 'excluded' && grade.score === null,
  };
}

function namedScores(scorer: string, value: unknown, marking: Marking): NamedScore[] {
  // An unscored sample has NaN in place of its whole dictionary.
  if (isUnscored(value))
    return [{ name: scorer === marking.scorer ? (marking.scoreName ?? scorer) : scorer, value: null }];
  return partsOf(scorer, value).map(({ name, value: part }) => {
    const fails = name === marking.scoreName && marking.strangeWordsFail && !isUnscored(part);
    return { name, value: figureOf(part) ?? (fails ? 0 : null) };
  });
}

function gradeOf({ value, reason }: State, marking: Marking): Grade {
  const { scorer, scoreName, offScale } = marking;
  const scores = namedScores(scorer ?? '', value, marking);
  if (scoreName === null && scores.some((named) => named.value !== null)) return namedGrade(scores, null);
  const part = partsOf(scorer ?? '', value).find(({ name }) => name === scoreName)?.value;
  const score = scores.find(({ name }) => name === scoreName)?.value ?? null;
  const name = scoreName ?? scorer;
  const word = `The score of ${name} is "${excerpt(asText(part) ?? '', SHOWN_CHARACTERS)}"`;
  if (score === null) {
    if (GRADER_FAULTS.has(reason)) return { outcome: 'errored', score, warnings: [] };
    if (reason === 'excluded')
      return ungraded('This sample was excluded from scoring in Inspect, so it counts in no score.');
    if (!isUnscored(part))
      return ungraded(`${word}, which says neither right nor wrong, so the outcome is unknown.`);
    return ungraded(
      `Inspect left ${name} unscored${reason ? ` (${reason})` : ''}, so this sample counts in no score.`,
    );
  }
  if (offScale.has(scoreName ?? '') && verdictOf(part) === null) return withoutPassMark(score);
  const warnings = figureOf(part) === null ? [`${word}, which Inspect does not know and counts as 0.`] : [];
  return { outcome: outcomeOfScore(score), score, warnings };
}

function missingGrade(sample: JsonObject, { scorer }: Marking, hasOthers: boolean): Grade {
  if (sample.error) return { outcome: 'errored', score: null, warnings: [] };
  return hasOthers
    ? ungraded(
        `The log's headline${scorer ? `, ${scorer},` : ''} gave this sample no score, and no other stands in.`,
      )
    : ungraded();
}

const ungraded = (...warnings: string[]): Grade => ({ outcome: 'unknown', score: null, warnings });

/** What a scorer other than the headline's says, where it gives one figure from 0 to 1. */
function outcomeAlone(scorer: string, value: unknown, { offScale }: Marking): Run['outcome'] {
  const figure = offScale.has(scorer) ? verdictOf(value) : figureOf(value);
  return figure === null ? 'unknown' : outcomeOfScore(figure);
}

/** Oldest first. `history` opens with the scorer's own score, and its last entry is the edit that is in force. */
function statesOf(score: JsonObject): State[] {
  const states: State[] = [];
  for (const edit of asObjects(score.history)) {
    const before = states.at(-1);
    const isRevalued = edit.value !== UNCHANGED;
    // Inspect keeps a grader's failure as the reason of a score that a person has given since.
    const kept = isRevalued && GRADER_FAULTS.has(before?.reason) ? null : (before?.reason ?? null);
    states.push({
      value: isRevalued ? edit.value : before?.value,
      reason: before && (edit.reason === undefined || edit.reason === UNCHANGED) ? kept : reasonOf(edit),
      editedAt: asTime(at(edit, 'provenance', 'timestamp')),
    });
  }
  const last = states.at(-1);
  const isInForce =
    last &&
    asText(last.value) === asText(score.value) &&
    (score.reason !== 'excluded' || last.reason === 'excluded');
  return isInForce ? states : [...states, { value: score.value, reason: reasonOf(score), editedAt: null }];
}

function reasonOf({ reason, metadata, explanation }: JsonObject): string | null {
  const stated = asString(reason ?? at(metadata, 'unscored_reason'));
  if (stated === UNCHANGED) return null;
  return stated !== 'excluded' && asString(explanation)?.startsWith(GRADE_NOT_FOUND)
    ? 'grader_failed'
    : stated;
}

function earlierGradesOf(states: State[], scoredAt: number | null, marking: Marking): EarlierGrade[] {
  const grades = states.map((state, position): EarlierGrade => {
    const { outcome, score } = gradeOf(state, marking);
    return { outcome, score, gradedAt: state.editedAt ?? (position === 0 ? scoredAt : null), path: null };
  });
  const isNew = ({ outcome, score }: EarlierGrade, position: number): boolean =>
    outcome !== grades[position - 1]?.outcome || score !== grades[position - 1]?.score;
  return grades.filter(isNew).slice(0, -1);
}

function timesOf(events: JsonObject[], kind: string): (number | null)[] {
  return events
    .filter(({ event, intermediate }) => event === kind && intermediate !== true)
    .map(({ timestamp }) => asTime(timestamp));
}

function latest(times: (number | null)[]): number | null {
  return times.reduce((last, time) => (time !== null && time > (last ?? 0) ? time : last), null);
}

/** Inspect goes on counting such a sample until an eval set or a retry runs it again. */
function invalidationOf({ invalidation }: JsonObject): string[] {
  if (!isObject(invalidation)) return [];
  const [author, reason] = [invalidation.author, invalidation.reason].map(asString);
  const why = reason ? ` ("${excerpt(reason, SHOWN_CHARACTERS)}")` : '';
  return [
    `This sample was invalidated in Inspect${author ? ` by ${author}` : ''}${why}. It counts until it is run again.`,
  ];
}

function testOf(
  name: string,
  score: JsonObject,
  outcome: Run['outcome'],
  sample: JsonObject,
  texts: SampleTexts,
): TestResult {
  const { value, answer, explanation, reason } = score;
  const status = outcome === 'passed' ? 'ok' : outcome === 'failed' ? 'error' : 'unknown';
  // Inspect's matching scorers give the model's own answer as their explanation.
  const account =
    explanation === texts.resolve(asObject(sample.output).completion) ? null : asString(explanation);
  return {
    name,
    status,
    input: asString(Array.isArray(sample.target) ? sample.target.map(asText).join('\n') : sample.target),
    output: status === 'error' ? asString(answer) : (account ?? asString(answer)),
    failure: status === 'error' ? account : null,
    attributes: { value: asText(value) ?? '', ...(typeof reason === 'string' && { reason }) },
  };
}
