// Rows from comma-, semicolon- or tab-separated text, as spreadsheets save it.
import { parse, type Info } from 'csv-parse/sync';
import { checkRows } from '../source/line-limits';
import { findColumns, isPercentColumn, namedCells, type Field, type Row } from './columns';

const DELIMITERS = [',', ';', '\t', '|'];

/** How many lines of titles and notes may stand above the header. */
const TITLE_LINES = 30;

export interface Header {
  delimiter: string;
  /** The number of lines above it. */
  skipped: number;
  cells: string[];
  columns: Map<Field, number>;
}

export function findHeader(text: string): Header | null {
  for (const [skipped, line] of text.split(/\r\n?|\n/, TITLE_LINES + 1).entries()) {
    // A line of code or of JSON can hold the same words. An export's header ends in questions, which may quote code.
    if (/^ {2}|[={}]|":/.test(line.replace(/,faultline_id,.*/, ''))) continue;
    for (const delimiter of DELIMITERS) {
      const cells = headerCells(line, delimiter);
      if (cells.length < 2 || (delimiter === '|' && cells[0] === '')) continue;
      const columns = findColumns(cells);
      if (columns) return { delimiter, skipped, cells, columns };
    }
  }
  return null;
}

/** Every file's first lines are tried, and the parser is too slow for that. */
function headerCells(line: string, delimiter: string): string[] {
  const unquoted = line.replace(/"([^"]*)"/g, (_, name: string) => name.replaceAll(delimiter, '\0'));
  return unquoted.split(delimiter).map((cell) => cell.replaceAll('\0', delimiter).trim());
}

/** `reject` is told of each row that is left out. Blank rows, comments and repeats of the header are none. */
export function delimitedRows(
  text: string,
  header: Header,
  reject: (place: string, cause: string) => void,
): Row[] {
  checkRows(text);
  const lines = text.split(/\r\n?|\n/).slice(header.skipped + 1);
  const placeOf = (line: number): string => `line ${header.skipped + 1 + line}`;
  const records = parse(lines.join('\n'), {
    delimiter: header.delimiter,
    info: true,
    ltrim: header.delimiter !== '\t',
    relaxColumnCount: true,
    relaxQuotes: true,
    skipRecordsWithError: true,
    onSkip: (error) => void reject(placeOf(Number(error?.lines)), 'a quote is never closed'),
  }) as unknown as { record: string[]; info: Info }[];

  const width = header.cells.findLastIndex(Boolean) + 1;
  const gradeColumn =
    header.columns.get('score') ?? header.columns.get('passed') ?? header.columns.get('status') ?? 0;
  const isPercent = header.columns.has('score') && isPercentColumn(header.cells[gradeColumn] ?? '');
  const rows: Row[] = [];
  for (const [position, { record, info }] of records.entries()) {
    const cells = record.map(plainCell);
    const place = placeOf(info.lines);
    const isNote = cells.filter(Boolean).length === 1 && /^#|^```|\s.*\s/.test(cells[0] ?? '');
    if (isNote || cells.every((cell, column) => cell === '' || cell === header.cells[column])) continue;

    const isCut =
      position === records.length - 1 &&
      lines.at(-1) !== '' &&
      cells.length < (records.at(-2)?.record.length ?? 0);
    if (isCut || cells.length <= gradeColumn) reject(place, 'it is cut short');
    else if (cells.findLastIndex(Boolean) >= Math.max(width, header.cells.length)) {
      reject(
        place,
        `it has more cells than the header: put quotes around a value that holds "${header.delimiter}"`,
      );
    } else {
      const row: Row = { place, ...namedCells(header.cells, cells, header.columns) };
      // An apostrophe before a formula's sign is the guard that exports put there.
      for (const [field, column] of header.columns)
        row[field] = (cells[column] ?? '').replace(/^'(?=[=+\-@])/, '');
      if (isPercent && /\d$/.test(row.score ?? '')) row.score += '%';
      rows.push(row);
    }
  }
  return rows;
}

/** Text pasted from a page brings no-break spaces, which would make two names of one. */
const plainCell = (cell: string): string => cell.replaceAll('\u00a0', ' ').trim();
