// How a table's columns grade its rows.
import { excerpt } from '@/lib/trace/quote';
import type { Outcome } from '@/lib/trace/run';
import { withoutPassMark } from '../grading';
import { decimalIn, isBlank, outcomeInWord } from './cells';
import type { Row } from './columns';

export interface Grade {
  outcome: Outcome;
  score: number | null;
  warnings?: string[];
}

const SHOWN_CHARACTERS = 40;

const FULL_MARKS = /^(?:max(?:imum)?[ _]?(?:score|points|reward)|out[ _]?of)$/i;

const SCORE_OF: Partial<Record<Outcome, number>> = { passed: 1, failed: 0 };

/**
 * A function that gives a row's grade, or why it has none. Where the scores are on a scale that the table does
 * not state, they give no outcome: on a scale of ten, a 1 is no pass.
 */
export function graderOf(rows: readonly Row[]): (row: Row) => Grade | string {
  const scores = rows.map((row) => decimalIn(row.score));
  const stray = scores.findIndex((score) => score !== null && (score < 0 || score > 1));
  const isPercent = stray !== -1 && scores.every((score) => score === null || score === 0 || score === 100);
  const isOutOfMore = rows.some(({ named }) =>
    named.some(([name, cell]) => FULL_MARKS.test(name) && (decimalIn(cell) ?? 0) > 1),
  );
  const areShares =
    stray === -1 && (!isOutOfMore || scores.some((score) => score !== null && !Number.isInteger(score)));
  const usesScores = areShares || isPercent;

  return (row) => {
    const figure = usesScores ? null : decimalIn(row.score);
    if (figure !== null && isBlank(row.passed)) return withoutPassMark(figure);
    const scored = figure === null ? gradeIn(row.score, isPercent ? 100 : 1) : null;
    // A `status` of "success" may only mean that the run ended, so it counts where nothing else does.
    const stated = gradeIn(row.passed ?? (row.score === undefined ? row.status : undefined), 1);
    if (typeof scored === 'string') return scored;
    if (typeof stated === 'string') return scored ?? stated;
    if (!stated) return scored ?? { outcome: 'errored', score: null };
    return stated.score === null ? stated : { outcome: stated.outcome, score: scored?.score ?? stated.score };
  };
}

function gradeIn(cell: string | undefined, fullMarks: number): Grade | string | null {
  if (cell === undefined || isBlank(cell)) return null;
  const number = decimalIn(cell);
  if (number !== null && number >= 0 && number <= fullMarks) {
    return { outcome: number === fullMarks ? 'passed' : 'failed', score: number / fullMarks };
  }
  const outcome = outcomeInWord(cell);
  if (outcome) return { outcome, score: SCORE_OF[outcome] ?? null };
  return `"${excerpt(cell, SHOWN_CHARACTERS)}" is neither a score from 0 to 1 nor a word such as pass or fail`;
}
