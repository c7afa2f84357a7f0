// A Parquet table's rows as lines of JSON, one row group in memory at a time.
// Spec: apache/parquet-format. Reads snappy, zstd, gzip and brotli.
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import {
  parquetMetadataAsync,
  parquetReadObjects,
  type AsyncBuffer,
  type Compressors,
  type RowGroup,
} from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { jsonText } from '@/lib/import/json';
import { sizeText } from '@/lib/import/limits';
import { checkCount } from '@/lib/import/source/records';
import { isObject } from '@/lib/import/values';
import { formatCount } from '@/lib/words/figures';
import type { Extent } from '../extent';
import { LimitError, type BundleLimits } from '../limits';

const MAGIC = 'PAR1';

const COMPRESSORS: Compressors = {
  GZIP: (packed, size) => gunzipSync(packed, { maxOutputLength: size + 1 }),
  BROTLI: (packed, size) => brotliDecompressSync(packed, { maxOutputLength: size + 1 }),
  ZSTD: (packed, size) => decompress(packed, new Uint8Array(size)),
};

export async function* parquetLines(extent: Extent, limits: BundleLimits): AsyncGenerator<string> {
  if (extent.read(4, extent.size - 4).toString('latin1') !== MAGIC) throw new Error('it is cut off');
  const file: AsyncBuffer = {
    byteLength: extent.size,
    slice: (start, end = extent.size) => new Uint8Array(extent.read(end - start, start)).buffer,
  };
  const metadata = await parquetMetadataAsync(file);
  checkCount(metadata.row_groups.reduce((rows, group) => rows + Number(group.num_rows), 0));
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    checkPages(extent, group, limits);
    const rows = await parquetReadObjects({ file, metadata, compressors: COMPRESSORS, rowStart, rowEnd });
    for (const row of rows) {
      yield `${jsonText(Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, plain(cell)])))}\n`;
    }
    rowStart = rowEnd;
  }
}

/** The library trusts each page's header, and never returns from one without a size. So the pages are walked first. */
function checkPages(extent: Extent, { columns }: RowGroup, { tableBytes, tableValues }: BundleLimits): void {
  let [bytes, values] = [0, 0];
  const checkSize = (more = 0): void => {
    if (bytes + more <= tableBytes && values <= tableValues) return;
    throw new LimitError(
      `a row group is over the limit of ${sizeText(tableBytes)} or ${formatCount(tableValues)} values; write it with smaller row groups`,
    );
  };
  for (const { meta_data: column } of columns) {
    const size = Number(column?.total_compressed_size);
    const start = Number(column?.dictionary_page_offset || column?.data_page_offset);
    if (!(size >= 0 && start >= 0 && start + size <= extent.size)) throw new Error('its footer is damaged');
    checkSize(size);
    const chunk = extent.read(size, start);
    const reader = { view: new DataView(chunk.buffer, chunk.byteOffset, chunk.length), offset: 0 };
    while (reader.offset < size - 1) {
      const page = parquetHeader(reader);
      const count =
        (page.data_page_header ?? page.data_page_header_v2 ?? page.dictionary_page_header)?.num_values ?? NaN;
      const second = page.data_page_header_v2;
      const levels = second
        ? [second.num_nulls, second.definition_levels_byte_length, second.repetition_levels_byte_length]
        : [];
      const sizes = [page.compressed_page_size, page.uncompressed_page_size, count, ...levels];
      if (!sizes.every((each) => Number.isInteger(each) && each >= 0)) throw new Error('a page is damaged');
      reader.offset += page.compressed_page_size;
      bytes += page.uncompressed_page_size;
      values += count;
      checkSize();
    }
  }
}

/** A column gives each of its objects every key that any of them has, so a null inside one is a key that it lacked. */
function plain(cell: unknown): unknown {
  if (cell instanceof Date) return cell.toJSON();
  if (Array.isArray(cell)) return cell.map(plain);
  if (ArrayBuffer.isView(cell)) return Array.from(cell as Uint8Array);
  if (!isObject(cell)) return cell ?? null;
  const members = Object.entries(cell).filter(([, member]) => member !== null && member !== undefined);
  return Object.fromEntries(members.map(([key, member]) => [key, plain(member)]));
}
