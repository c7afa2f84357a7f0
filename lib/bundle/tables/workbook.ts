// The sheets of an .xlsx workbook (ECMA-376) as CSV, with the values that its formulas had when it was saved.
import readWorkbook from 'read-excel-file/universal';
import { sizeText } from '@/lib/import/limits';
import { isPercentColumn } from '@/lib/import/outcomes/columns';
import { formatCount } from '@/lib/words/figures';
import type { Extent } from '../extent';
import { LimitError, type BundleLimits } from '../limits';
import { readZip } from '../zip';

export interface Workbook {
  sheets: { name: string; csv: string }[];
  /** A program that writes formulas leaves it to a spreadsheet to work them out. */
  formulasWithoutValue: number;
}

/** What a spreadsheet shows, and saves to CSV: a formula's 0.9999999999999999 is 1. */
const SHOWN_DIGITS = 15;

const CELL_WITH_VALUE = /<(?:\w+:)?c [^<>]{0,200}?\br="([A-Z]+)(\d+)"[^<>/]{0,200}>/g;
const FORMULA_WITHOUT_VALUE =
  /<c (?![^<>]{0,200}t="str")[^<>]{0,200}><f[^<>]{0,200}>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

export async function readSheets(extent: Extent, limits: BundleLimits): Promise<Workbook> {
  const formulasWithoutValue = await inspect(extent, limits);
  const sheets = await readWorkbook(new Uint8Array(extent.read()).buffer);
  return {
    // A sheet that is one chart has no data.
    sheets: sheets.map(({ sheet, data = [] }) => ({ name: sheet, csv: csvOf(data) })),
    formulasWithoutValue,
  };
}

/**
 * The library unpacks all of a workbook in memory, and fills each sheet out to its furthest cell. So the workbook is
 * measured first. Gives the number of formulas without a value.
 */
async function inspect(extent: Extent, { tableBytes, tableValues }: BundleLimits): Promise<number> {
  let [bytes, cells, formulas] = [0, 0, 0];
  const expectBytes = (size: number): void => {
    if (size > tableBytes)
      throw new LimitError(`it unpacks to more than the limit of ${sizeText(tableBytes)}; save it as CSV`);
  };
  expectBytes(extent.size);
  await readZip(extent, {
    expectBytes,
    expectFiles: () => {},
    count: () => {},
    skipLink: () => {},
    report(name) {
      throw new Error(name === null ? 'it is cut off or damaged' : `its part ${name} is damaged`);
    },
    async spool(produce) {
      const chunks: Buffer[] = [];
      await produce((chunk) => {
        expectBytes((bytes += chunk.length));
        chunks.push(Buffer.from(chunk));
      });
      const part = Buffer.concat(chunks);
      return { extent: { size: part.length, read: () => part }, error: null };
    },
    async add(name, part) {
      if (!name.endsWith('.xml')) return;
      const xml = part.read().toString('latin1');
      formulas += xml.match(FORMULA_WITHOUT_VALUE)?.length ?? 0;
      if ((cells += areaOf(xml)) <= tableValues) return;
      throw new LimitError(`its sheets span more than the limit of ${formatCount(tableValues)} cells`);
    },
  });
  return formulas;
}

function areaOf(xml: string): number {
  let [width, height] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(CELL_WITH_VALUE)) {
    width = Math.max(
      width,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
    height = Math.max(height, Number(row));
  }
  return width * height;
}

function csvOf(rows: unknown[][]): string {
  const percentages = (rows[0] ?? []).map((_, column) => holdsPercentages(rows, column));
  const quoted = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows
    .map((row) => `${row.map((cell, column) => quoted(textOf(cell, percentages[column]))).join(',')}\n`)
    .join('');
}

/** A cell that shows 85% holds 0.85, and the library does not tell its format. */
function holdsPercentages(rows: unknown[][], column: number): boolean {
  const cells = rows.map((row) => row[column]);
  const first = cells.findIndex((cell) => typeof cell === 'number');
  const isNamed = cells.slice(0, first).some((cell) => typeof cell === 'string' && isPercentColumn(cell));
  return isNamed && cells.every((cell) => typeof cell !== 'number' || cell <= 1);
}

function textOf(cell: unknown, isPercentage = false): string {
  if (typeof cell === 'number') {
    const shown =
      Number.isSafeInteger(cell) && !isPercentage
        ? cell
        : Number((isPercentage ? cell * 100 : cell).toPrecision(SHOWN_DIGITS));
    return isPercentage ? `${shown}%` : String(shown);
  }
  // A time is kept as a fraction of a day, which the library rounds down: 10:00 may come a millisecond early.
  if (cell instanceof Date)
    return new Date(cell.getTime() + Number(cell.getUTCMilliseconds() === 999)).toJSON() ?? '';
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  return typeof cell === 'string' ? cell : '';
}
