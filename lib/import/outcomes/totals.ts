// The rows that a spreadsheet adds to sum up the others.
import { mean, sum } from 'd3-array';
import { decimalIn, outcomeInWord } from './cells';
import type { Row } from './columns';

const TOTAL = /^(?:(?:grand |sub)?totals?|overall):?$/i;

/** These are also the names of programming tasks. */
const TOTAL_OR_TASK = /^(?:sum|average|avg|mean):?$/i;

/** The rows that are runs. `doubt` is told of each row that is left out and could have been one. */
export function withoutTotals(rows: readonly Row[], doubt: (row: Row, name: string) => void): Row[] {
  const plain = rows.filter((row) => !TOTAL.test(soleName(row)) && !TOTAL_OR_TASK.test(soleName(row)));
  const totals = [sum(plain, figureOf), mean(plain, figureOf)];
  return rows.filter((row) => {
    const name = soleName(row);
    if (!TOTAL_OR_TASK.test(name)) return !TOTAL.test(name);
    if (outcomeInWord(cellOf(row)) !== null) return true;
    const figure = figureOf(row);
    if (figure !== 0 && figure !== 1) return false;
    if (plain.length === 0 || row.trial || !totals.includes(figure)) return true;
    doubt(row, name);
    return false;
  });
}

function soleName({ suite, task, harness, model, runId, faultlineId }: Row): string {
  const [name = '', other] = [suite, task, harness, model, runId, faultlineId].filter(Boolean);
  return other === undefined ? name : '';
}

const cellOf = ({ score, passed, status }: Row): string => score || passed || status || '';

const figureOf = (row: Row): number | null => decimalIn(cellOf(row));
