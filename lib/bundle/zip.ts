// Zip archives (PKWARE's APPNOTE): stored, deflate and zstd entries, and zip64.
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { errorMessage } from '@/lib/words/errors';
import type { ArchiveSink } from './archive';
import { chunksOf, slice, type Extent } from './extent';
import { inflate, type Write } from './inflate';
import { LimitError } from './limits';
import { unzstd } from './zstd';

export const ZIP_ENTRY_MAGIC = 0x04034b50;
export const EMPTY_ZIP_MAGIC = 0x06054b50;
const DESCRIPTOR_MAGIC = 0x08074b50;
const LOCAL_HEADER_BYTES = 30;
const IN_ZIP64_FIELD = 0xffffffff;
const ZIP64_FIELD_ID = 1;

const METHOD = { stored: 0, deflate: 8, zstd: 93 };
const FLAG = { encrypted: 1, sizesFollow: 8 };

interface Entry {
  name: string;
  method: number;
  flags: number;
  crc: number;
  packedSize: number;
  size: number;
  headerAt: number;
  isLink: boolean;
}

export async function readZip(zip: Extent, sink: ArchiveSink): Promise<void> {
  let entries: Entry[];
  try {
    entries = await readDirectory(zip, sink);
  } catch (error) {
    if (error instanceof LimitError) throw error;
    const cause = /not found/i.test(errorMessage(error)) ? 'is missing' : 'is damaged';
    const count = await salvage(zip, sink);
    const rescued = `Its first ${count === 1 ? 'entry was' : `${count} entries were`} read.`;
    return sink.report(
      null,
      `The zip is cut off or damaged: its directory ${cause}. ${count ? rescued : 'No entry is whole.'}`,
    );
  }
  sink.expectBytes(entries.reduce((bytes, { size }) => bytes + size, 0));
  for (const entry of entries) await unpackEntry(zip, entry, sink);
}

/** False for a zip that is damaged, which `readZip` then says. */
export function hasEntry(zip: Extent, name: string): Promise<boolean> {
  return readDirectory(zip, { expectFiles: () => {} }).then(
    (entries) => entries.some((entry) => entry.name === name),
    () => false,
  );
}

/** Of two entries with one name the later wins: Inspect appends a sample again when it retries it. */
async function readDirectory(zip: Extent, sink: Pick<ArchiveSink, 'expectFiles'>): Promise<Entry[]> {
  const options = { decodeStrings: false, validateEntrySizes: false };
  const directory = await yauzl.fromRandomAccessReaderPromise(new ExtentReader(zip), zip.size, options);
  sink.expectFiles(directory.entryCount);
  const entries = new Map<string, Entry>();
  for await (const entry of directory.eachEntry()) {
    const name = decodeName(entry.fileNameRaw, entry.generalPurposeBitFlag, entry.extraFields);
    entries.set(name, {
      name,
      method: entry.compressionMethod,
      flags: entry.generalPurposeBitFlag,
      crc: entry.crc32,
      packedSize: entry.compressedSize,
      size: entry.uncompressedSize,
      headerAt: entry.relativeOffsetOfLocalHeader,
      isLink: entry.externalFileAttributes >>> 28 === 0xa,
    });
  }
  return [...entries.values()];
}

/** macOS and Info-ZIP write UTF-8 names without the flag that says so. */
function decodeName(raw: Buffer, flags: number, extraFields: yauzl.ExtraField[]): string {
  const name = raw.toString().replaceAll('\\', '/');
  return name.includes('\ufffd') ? yauzl.getFileNameLowLevel(flags, raw, extraFields, false) : name;
}

/** Whether the entry was whole. */
async function unpackEntry(zip: Extent, entry: Entry, sink: ArchiveSink): Promise<boolean> {
  if (entry.name.endsWith('/')) return true;
  if (entry.isLink) {
    sink.skipLink(entry.name);
    return true;
  }
  const { extent, error } = await sink.spool(async (write) => {
    let crc = 0;
    let size = 0;
    await decode(
      entry,
      slice(zip, readLocalHeader(zip, entry.headerAt).dataAt, entry.packedSize),
      (bytes) => {
        if ((size += bytes.length) > entry.size) throw new Error('it is larger than the zip says');
        if (bytes.length > 0) crc = crc32(bytes, crc);
        write(bytes);
      },
    );
    if (crc !== entry.crc) throw new Error('its checksum is wrong');
  });
  if (error) sink.report(entry.name, `Could not be unpacked: ${error}.`);
  else await sink.add(entry.name, extent);
  return !error;
}

async function decode({ method, flags }: Entry, packed: Extent, write: Write): Promise<void> {
  if (flags & FLAG.encrypted) throw new Error('it is encrypted; pack it again with no password');
  if (method === METHOD.deflate) await inflate(packed, write);
  else if (method === METHOD.zstd) unzstd(packed, write);
  else if (method === METHOD.stored) for (const chunk of chunksOf(packed)) write(chunk);
  else throw new Error(`it is packed with method ${method}, and only stored, deflate and zstd are read`);
}

function readLocalHeader(zip: Extent, headerAt: number): Entry & { dataAt: number; isZip64: boolean } {
  const header = zip.read(LOCAL_HEADER_BYTES, headerAt);
  if (header.length < LOCAL_HEADER_BYTES || header.readUInt32LE(0) !== ZIP_ENTRY_MAGIC) {
    throw new Error('its header is damaged');
  }
  const [flags, nameBytes, extraBytes] = [
    header.readUInt16LE(6),
    header.readUInt16LE(26),
    header.readUInt16LE(28),
  ];
  const rest = zip.read(nameBytes + extraBytes, headerAt + LOCAL_HEADER_BYTES);
  const extraFields = parseExtraFields(rest.subarray(nameBytes));
  const zip64 = extraFields.find(({ id, data }) => id === ZIP64_FIELD_ID && data.length >= 16)?.data;
  const sizeOf = (stated: number, at: number): number =>
    stated === IN_ZIP64_FIELD && zip64 ? Number(zip64.readBigUInt64LE(at)) : stated;
  return {
    name: decodeName(rest.subarray(0, nameBytes), flags, extraFields),
    method: header.readUInt16LE(8),
    flags,
    crc: header.readUInt32LE(14),
    packedSize: sizeOf(header.readUInt32LE(18), 8),
    size: sizeOf(header.readUInt32LE(22), 0),
    headerAt,
    isLink: false,
    dataAt: headerAt + LOCAL_HEADER_BYTES + nameBytes + extraBytes,
    isZip64: zip64 !== undefined,
  };
}

/** Alignment tools pad this part of a local header with bytes that are no fields. */
function parseExtraFields(bytes: Buffer): yauzl.ExtraField[] {
  try {
    return yauzl.parseExtraFields(bytes);
  } catch {
    return [];
  }
}

/** Walks the entries' own headers, for a zip whose directory is lost. Gives the number of whole files. */
async function salvage(zip: Extent, sink: ArchiveSink): Promise<number> {
  let files = 0;
  for (let at = 0, walked = 1; startsEntry(zip, at); walked++) {
    sink.expectFiles(walked - files);
    const entry = readLocalHeader(zip, at);
    const isFile = !entry.name.endsWith('/');
    if (!(entry.flags & FLAG.sizesFollow) || entry.method !== METHOD.deflate) {
      const sizeIsUnknown = entry.flags & FLAG.sizesFollow && entry.packedSize === 0 && isFile;
      at = entry.dataAt + entry.packedSize;
      if (sizeIsUnknown || at > zip.size || !(await unpackEntry(zip, entry, sink))) break;
    } else {
      at = entry.dataAt;
      const { extent, error } = await sink.spool(
        async (write) => (at += await inflate(slice(zip, at), write)),
      );
      if (error) break;
      if (isFile) await sink.add(entry.name, extent);
    }
    if (entry.flags & FLAG.sizesFollow)
      at += (hasMagic(zip, at, DESCRIPTOR_MAGIC) ? 4 : 0) + (entry.isZip64 ? 20 : 12);
    if (isFile) files++;
  }
  return files;
}

function startsEntry(zip: Extent, at: number): boolean {
  return at + LOCAL_HEADER_BYTES <= zip.size && hasMagic(zip, at, ZIP_ENTRY_MAGIC);
}

function hasMagic(zip: Extent, at: number, magic: number): boolean {
  return at + 4 <= zip.size && zip.read(4, at).readUInt32LE(0) === magic;
}

class ExtentReader extends yauzl.RandomAccessReader {
  constructor(private readonly extent: Extent) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    try {
      setImmediate(done, null, this.extent.read(length, position).copy(buffer, offset));
    } catch (error) {
      setImmediate(done, error as Error);
    }
  }
}
