// CSV by RFC 4180, in which no text can become a spreadsheet's formula, or a command to a terminal that prints the file.
import { plainText } from '@/lib/words/plain-text';

export type CsvCell = string | number | boolean | null | undefined;

/** The openings that OWASP lists under CSV injection, with their full-width forms, also after blank space. */
const FORMULA_START = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** One row with its line end. Text that a spreadsheet would run gets an apostrophe before it; numbers stay numbers. */
export function csvLine(cells: readonly CsvCell[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`;
}

/** A whole table. It opens with a BOM, without which Excel misreads UTF-8. */
export function csvText(header: readonly string[], rows: Iterable<readonly CsvCell[]>): string {
  let text = `\ufeff${csvLine(header)}`;
  for (const row of rows) text += csvLine(row);
  return text;
}

function csvCell(cell: CsvCell): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : '';
  if (typeof cell === 'boolean') return String(cell);
  const plain = plainText(cell);
  // Where the list separator is a semicolon, a spreadsheet splits a cell there in spite of its quotes.
  const text = (FORMULA_START.test(plain) ? `'${plain}` : plain).replace(
    /([;\t\r\n])(?=[ "]{0,8}[=+\-@])/g,
    "$1'",
  );
  return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
