// A table's other columns of figures, any of which a person may choose as the suite's score.
import type { RunDraft } from '../importer';
import { decimalIn } from './cells';
import type { Row } from './columns';
import type { Grade } from './grading';

/** Columns that number a row, or hold a setting, a count of tokens or a time. */
const NOT_A_SCORE =
  /(?:^|[\W_])(?:id|idx|index|unnamed|seed|temperature|top.[pk]|tokens|ms|seconds|time|date|version)(?:$|[\W_])/i;

/** The name of a grade that is no column's figure as it stands. */
const GRADE = 'outcome';

const TRUTH = /^(?:(true|yes|pass(?:ed)?)|false|no|fail(?:ed)?)$/i;

/** Nothing where the row has no figure but its grade. */
export function namedScoresOf(
  { named, scoreName }: Row,
  grade: Grade,
): Pick<RunDraft, 'scores' | 'scoreName'> {
  const scores = [...new Map(named)].flatMap(([name, cell]) => {
    const truth = TRUTH.exec(cell);
    const value = truth ? Number(truth[1] !== undefined) : decimalIn(cell);
    return value === null || name === GRADE || NOT_A_SCORE.test(name) ? [] : [{ name, value }];
  });
  const others = scores.filter(({ name }) => name !== scoreName);
  const own = scores.find(({ name }) => name === scoreName);
  // Beside a column of passes, a score on another scale is not the row's `score`.
  if (others.length === 0 && (!own || own.value === grade.score)) return {};
  const headline = own && own.value === grade.score ? own.name : GRADE;
  return {
    scores: headline === GRADE ? [{ name: GRADE, value: grade.score }, ...scores] : scores,
    scoreName: headline,
  };
}
