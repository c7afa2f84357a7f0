// Rows from JSON: flat objects in a list, one a line or under a key such as `results`, or a data frame's columns.
import type { JsonRecord, SourceFile } from '../importer';
import { asText } from '../json';
import { groupedScores } from '../stated-scores';
import { asArray, asId, asObject, at, isObject, type JsonObject } from '../values';
import { fieldOf, findColumns, namedCells, type Field, type Row } from './columns';

const LIST_KEYS = ['results', 'outcomes', 'scores', 'runs', 'rows', 'records', 'data'];

/** What the object around a list says of every row. Its score and its tokens are totals. */
const SHARED_FIELDS = new Set<Field | undefined>(['suite', 'job', 'harness', 'harnessVersion', 'model']);

export function holdsOutcomeRecords(file: SourceFile): boolean {
  return file.peek().some((record) => isOutcomeRecord(record) || wrappedList(record) !== null);
}

/** A record that holds a list of objects is a trace in a format that we do not know, and is refused as one. */
function isOutcomeRecord(value: unknown): value is JsonObject {
  if (!isObject(value) || findColumns(Object.keys(value)) === null) return false;
  return !Object.values(value).some((member) => Array.isArray(member) && member.some(isObject));
}

/** `reject` is told of each record that is left out. */
export function recordRows(file: SourceFile, reject: (place: string, cause: string) => void): Row[] {
  const rows: Row[] = [];
  for (const { value, index } of transposed(file.peek()) ?? file.records()) {
    const list = wrappedList(value);
    const shared = list ? sharedCells(asObject(value)) : {};
    for (const [position, record] of (list ?? [value]).entries()) {
      const place = list ? `row ${position + 1} of record ${index + 1}` : `record ${index + 1}`;
      if (isObject(record)) rows.push({ ...shared, ...cellsOf(record), place });
      else reject(place, 'it is not an object');
    }
  }
  return rows;
}

function cellsOf(record: JsonObject): Omit<Row, 'place'> {
  const cells = Object.values(record).map((cell) => asText(cell)?.trim() ?? '');
  const keys = Object.keys(record);
  // A record may leave out the grade that it never got.
  const columns = findColumns(keys) ?? findColumns([...keys, 'reward']) ?? new Map<Field, number>();
  const { named, scoreName } = namedCells(keys, cells, columns);
  const grouped = groupedScores(record, ['scores', 'rewards', 'metrics']);
  return {
    ...Object.fromEntries([...columns].map(([field, column]) => [field, cells[column] ?? ''])),
    named: named.concat(grouped.map(({ name, value }) => [name, String(value)])),
    scoreName,
  };
}

/** An object that names a task is one run, and what it lists are that run's tests or steps. */
function wrappedList(record: unknown): unknown[] | null {
  const list = LIST_KEYS.map((key) => asArray(at(record, key))).find(
    (rows) => rows.filter(isOutcomeRecord).length * 2 > rows.length,
  );
  return list && !Object.keys(asObject(record)).some((key) => fieldOf(key) === 'task') ? list : null;
}

function sharedCells(wrapper: JsonObject): Partial<Row> {
  const cells: Partial<Row> = {};
  for (const [key, value] of Object.entries(wrapper)) {
    const [field, cell] = [fieldOf(key), asId(value)];
    if (field && cell && SHARED_FIELDS.has(field)) cells[field] ??= cell;
  }
  return cells;
}

/** The rows of a data frame that `to_json()` saved as it does by default: an object of columns, each by row label. */
function transposed([frame, second]: readonly unknown[]): JsonRecord[] | null {
  const columns = Object.entries(asObject(frame));
  const labels = Object.keys(asObject(columns[0]?.[1]));
  const isColumn = ([, cells]: [string, unknown]): boolean =>
    isObject(cells) && labels.every((label) => Object.hasOwn(cells, label));
  if (second !== undefined || labels.length === 0 || !columns.every(isColumn)) return null;
  return labels.map((label, index) => ({
    value: Object.fromEntries(columns.map(([name, cells]) => [name, at(cells, label)])),
    index,
  }));
}
