// Parquet tables and workbooks become text here, as their libraries are asynchronous and importers are not.
// The libraries are loaded on first use: most bundles hold no such file.
import { FILE_IMPORTERS } from '@/lib/import/formats';
import type { BundleFile } from '@/lib/import/importer';
import { TooLargeError } from '@/lib/import/limits';
import { findHeader } from '@/lib/import/outcomes/delimited';
import { CachedFile } from '@/lib/import/source/file';
import { UnitReader } from '@/lib/import/units';
import { excerpt } from '@/lib/trace/quote';
import { errorMessage } from '@/lib/words/errors';
import { plural } from '@/lib/words/figures';
import type { Extent } from '../extent';
import { LimitError, type BundleLimits } from '../limits';
import { hasEntry } from '../zip';

export type TableKind = 'Parquet table' | 'workbook';

export interface TableSink {
  limits: BundleLimits;
  /** Spools a text. Throws a `LimitError` past a limit. */
  spool(text: AsyncIterable<string> | Iterable<string>): Promise<Extent>;
}

/** The texts that a file became, or why it stays as it is. A sheet has a name where it is not the first table. */
export type Opened =
  { texts: { sheet?: string; extent: Extent }[]; notice?: string } | Pick<BundleFile, 'unopened'>;

export const WORKBOOK_NAME = /\.xls[xm]$/i;
const OPENING_ROWS = 20;
const SHOWN_CHARACTERS = 200;

/** Only a zip that the user named is looked into: a job has many. */
export async function tableKindOf(
  { path, extent, direct }: { path: string; extent: Extent; direct: boolean },
  head: Buffer,
): Promise<TableKind | null> {
  // A text may open with the same letters, but has no header of a page after them.
  if (head.toString('latin1', 0, 4) === 'PAR1' && (head[4] ?? 0x20) < 0x20) return 'Parquet table';
  if (head.toString('latin1', 0, 2) !== 'PK') return null;
  const isWorkbook =
    WORKBOOK_NAME.test(path) ||
    (direct && !/\.(?:zip|eval)$/i.test(path) && (await hasEntry(extent, 'xl/workbook.xml')));
  return isWorkbook ? 'workbook' : null;
}

/** A table that cannot be read is no problem yet: it may be what an agent made in a trial. */
export async function openTable(kind: TableKind, extent: Extent, sink: TableSink): Promise<Opened> {
  try {
    return await (kind === 'workbook' ? openWorkbook : openParquet)(extent, sink);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    const verdict =
      error instanceof LimitError || error instanceof TooLargeError
        ? 'is too large'
        : 'is damaged, or written in a way that is not read';
    const cause = errorMessage(error).replace(/^It /, 'it ').replace(/\.$/, '');
    return { unopened: { reason: `The ${kind} ${verdict}: ${cause}.`, holds: 'broken' } };
  }
}

/** A task's data may be a large table too, so it is written out only if an importer knows its first rows. */
async function openParquet(extent: Extent, sink: TableSink): Promise<Opened> {
  const { parquetLines } = await import('./parquet');
  const lines = parquetLines(extent, sink.limits);
  const opening: string[] = [];
  for (let line = await lines.next(); !line.done; line = await lines.next()) {
    if (opening.push(line.value) === OPENING_ROWS) break;
  }
  const start = Buffer.from(opening.join(''));
  const read = (limit = start.length, offset = 0): Buffer => start.subarray(offset, offset + limit);
  const file = new CachedFile('table', { path: 'table', size: start.length, read }, new Set());
  if (!new UnitReader({ folders: [], files: FILE_IMPORTERS }, new Set()).importerOf(file)) {
    const columns = excerpt(Object.keys(file.peek()[0] ?? {}).join(', '), SHOWN_CHARACTERS);
    const reason = `It is a Parquet table with ${opening.length > 0 ? `the columns ${columns}` : 'no rows'}.`;
    return { unopened: { reason, holds: 'records' } };
  }
  async function* whole(): AsyncGenerator<string> {
    yield* opening;
    yield* lines;
  }
  return { texts: [{ extent: await sink.spool(whole()) }] };
}

async function openWorkbook(extent: Extent, sink: TableSink): Promise<Opened> {
  const { readSheets } = await import('./workbook');
  const { sheets, formulasWithoutValue } = await readSheets(extent, sink.limits);
  const tables = sheets.filter(({ csv }) => findHeader(csv) !== null);
  const others = sheets.filter((sheet) => sheet.csv !== '' && !tables.includes(sheet));
  const names = excerpt(others.map(({ name }) => name).join(', '), SHOWN_CHARACTERS);
  const columns = 'a column for the task and one for the score';
  if (tables.length === 0) {
    const reason = `It is a workbook, and none of its sheets${names && ` (${names})`} has ${columns}.`;
    return { unopened: { reason, holds: 'other' } };
  }
  const remarks = [
    others.length > 0 && `Passed over ${plural(others.length, 'sheet')} without ${columns}: ${names}.`,
    formulasWithoutValue > 0 &&
      `No value is saved for ${plural(formulasWithoutValue, 'formula')}, read as empty. Open the workbook in a spreadsheet and save it.`,
  ];
  const texts = [];
  for (const [place, { name, csv }] of tables.entries())
    texts.push({ sheet: place === 0 ? undefined : name, extent: await sink.spool([csv]) });
  return { texts, notice: remarks.filter(Boolean).join(' ') };
}
