// Spans saved as CSV, as Langfuse's tables and a data frame of Phoenix's or LangSmith's are. Each row becomes the record
// that the same export holds as JSON, so that one importer reads both.
import { parse } from 'csv-parse/sync';
import type { JsonRecord } from '../importer';
import { tryParseJson } from '../json';
import { checkRows } from './line-limits';
import { tryParsePython } from './python-literal';
import type { Damage } from './records';

const TRACE_COLUMN = /(?:^|[,;\t])"?(?:context\.)?trace_?id"?(?:[,;\t]|$)/i;
const PARENT_COLUMN = /(?:^|[,;\t])"?parent_?(?:(?:observation|run|span)_?)?id"?(?:[,;\t]|$)/i;

/** The traces and scores that Langfuse exports beside its observations. */
const SIDE_TABLE = /^"?id"?,"?timestamp"?,(?=.*\bproject_id\b).*\b(?:bookmarked|data_type)\b/;

/** MLflow's data frame has a row for each trace, with all its spans in one cell. */
const TRACE_TABLE = /(?:^|,)(?:trace|request)_id,(?:\w+,)+spans,/;

/** What a tool or a model was given or gave. Where it looks like Python's printing, that is the text itself. */
const TEXT_COLUMN = /^(?:input|output|error)$|\.value$/;

export interface SpanTable {
  records: JsonRecord[];
  damage: Damage[];
}

export function isSpanTable(head: string): boolean {
  const [header = ''] = head.split(/[\r\n]/, 1);
  if (SIDE_TABLE.test(header) || TRACE_TABLE.test(header)) return true;
  return TRACE_COLUMN.test(header) && PARENT_COLUMN.test(header) && !/[{}(=]/.test(header);
}

export function readSpanTable(text: string): SpanTable {
  checkRows(text);
  const damage: Damage[] = [];
  const [names = [], ...rows] = parse(text, {
    delimiter: /[,;\t]/.exec(text)?.[0],
    relaxQuotes: true,
    skipEmptyLines: true,
    skipRecordsWithError: true,
    onSkip(error) {
      const message = `Left out rows that are cut off or do not fit the header, first on line ${Number(error?.lines)}.`;
      damage[0] ??= { kind: 'broken', message };
      return undefined;
    },
  });
  const records = rows.flatMap((cells, index) => {
    const filled = names
      .map((name, column) => [name, valueIn(cells[column] ?? '', name)] as const)
      .filter(([, value]) => value !== null);
    return filled.length > 0 ? [{ value: Object.fromEntries(filled), index }] : [];
  });
  return { records, damage };
}

/** Numbers stay text: a span id may be all digits. */
function valueIn(cell: string, column: string): unknown {
  if (cell === '' || cell === 'null') return null;
  if (!/^["[{]/.test(cell)) return cell;
  return tryParseJson(cell) ?? (TEXT_COLUMN.test(column) ? null : tryParsePython(cell)) ?? cell;
}
