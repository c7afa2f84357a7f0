// Collects a bundle's files, and opens the archives and tables among them, by their content and within the limits.
import { formatCount } from '@/lib/words/figures';
import type { BundleFile, Problem } from '@/lib/import/importer';
import { normalisePath } from '@/lib/import/source/folder';
import { errorMessage } from '@/lib/words/errors';
import { Allowance } from './allowance';
import type { ArchiveSink } from './archive';
import type { Extent } from './extent';
import { gunzip, type Write } from './inflate';
import { LimitError, type BundleLimits } from './limits';
import { reportLink } from './list-folder';
import type { Spool } from './spool';
import { openTable, tableKindOf, WORKBOOK_NAME, type TableKind } from './tables';
import { isTar, readTar } from './tar';
import { EMPTY_ZIP_MAGIC, readZip, ZIP_ENTRY_MAGIC } from './zip';
import { unzstd, ZSTD_MAGIC } from './zstd';

type Packing = 'zip' | 'tar' | 'gzip' | 'zstd';

/** Documents and packages that are zips inside, which agents leave among their outputs. */
const NOT_A_BUNDLE = /\.(?:docx|pptx|od[tsp]|epub|jar|war|apk|whl|npz|pt|pth|keras)$/i;

/** Half of a job's files are these, so they are not opened to look for an archive. */
const PLAIN_TEXT = /\.(?:txt|log|md|py|sh|toml|cast)$/;

/** A tar's first header. */
const HEAD_BYTES = 512;

interface Item {
  path: string;
  extent: Extent;
  /** The user named it. */
  direct: boolean;
  /** Where the entries go if it is an archive. */
  prefix: string;
  depth: number;
  allowance: Allowance;
}

export class Unpacker {
  readonly files: BundleFile[] = [];
  readonly problems: Problem[] = [];
  private unpacked = 0;
  /** The files whose path lost a `.gz` or `.zst`, with the path that they had. */
  private readonly renamed = new Map<BundleFile, string>();

  constructor(
    private readonly spool: Spool,
    private readonly limits: BundleLimits,
  ) {}

  /** An archive that passes a limit is refused whole, and the files beside it are kept. */
  async addFile(path: string, extent: Extent, direct: boolean): Promise<void> {
    const before = {
      files: this.files.length,
      problems: this.problems.length,
      spool: this.spool.size,
    };
    // An Inspect log is one document, which goes by its name; any other archive is only a wrapping.
    const prefix = direct && !/\.eval(?:\.\w+)?$/i.test(path) ? '' : `${path}/`;
    try {
      const allowance = new Allowance(extent, this.unpacked, this.limits);
      await this.add({ path, extent: allowance.extent, direct, prefix, depth: 0, allowance });
      this.unpacked += allowance.unpacked;
    } catch (error) {
      this.files.length = before.files;
      this.problems.length = before.problems;
      this.spool.truncate(before.spool);
      this.problems.push({ path, message: errorMessage(error) });
    }
  }

  /** Where `a.jsonl.gz` lies beside `a.jsonl` it keeps its own name, so that neither hides the other. */
  resolveNameClashes(): void {
    const plain = new Set(this.files.filter((file) => !this.renamed.has(file)).map(({ path }) => path));
    for (const [file, packedPath] of this.renamed) if (plain.has(file.path)) file.path = packedPath;
  }

  skipLink(path: string): void {
    reportLink(path, (problem) => this.problems.push(problem));
  }

  /** Throws where this many more files would pass the limit. */
  expect(files: number): void {
    if (this.files.length + files > this.limits.files) {
      throw new LimitError(`It holds more than the limit of ${formatCount(this.limits.files)} files.`);
    }
  }

  private async add(item: Item): Promise<void> {
    const { path, extent, direct } = item;
    const isClosed = NOT_A_BUNDLE.test(path) || (!direct && PLAIN_TEXT.test(path));
    const head = isClosed ? Buffer.alloc(0) : extent.read(HEAD_BYTES);
    const table = await tableKindOf(item, head);
    const packing = packingOf(head);
    if (table) await this.addTable(item, table);
    else if (!packing) this.keep({ path, ...extent, direct });
    else if (item.depth >= this.limits.nesting) {
      this.problems.push({
        path,
        message: `It lies inside ${item.depth} layers of archives, which is the limit.`,
      });
    } else if (packing === 'zip') await readZip(extent, this.sinkFor(item));
    else if (packing === 'tar') await readTar(extent, this.sinkFor(item));
    else await this.addCompressed(item, packing);
  }

  private keep(file: BundleFile): void {
    this.expect(1);
    this.files.push(file);
  }

  /** A table past a limit is given up alone, so its text counts against the archive only once it is whole. */
  private async addTable({ path, extent, direct, allowance }: Item, kind: TableKind): Promise<void> {
    const before = this.spool.size;
    const opened = await openTable(kind, extent, {
      limits: this.limits,
      spool: async (text) => {
        const start = this.spool.size;
        for await (const part of text) {
          const bytes = Buffer.from(part);
          allowance.expect(this.spool.size - before + bytes.length);
          this.spool.append(bytes);
        }
        return this.spool.since(start);
      },
    });
    if (!('texts' in opened)) {
      this.spool.truncate(before);
      return this.keep({ path, ...extent, direct, ...opened });
    }
    allowance.count(this.spool.size - before);
    for (const { sheet, extent: text } of opened.texts) {
      const names = sheet === undefined ? { path, notice: opened.notice } : { path: `${path} (${sheet})` };
      this.keep({ ...names, ...text, direct });
    }
  }

  private async addCompressed(item: Item, packing: 'gzip' | 'zstd'): Promise<void> {
    const { extent, error } = await this.spoolFrom(item, (write) =>
      (packing === 'gzip' ? gunzip : unzstd)(item.extent, write),
    );
    const problemCount = this.problems.length;
    // A log keeps the name that importers look for; an archive's problems go by the name that the user knows.
    const bare = item.path.replace(/(?<=[^/])\.(?:gz|gzip|zstd?)$/i, '');
    const path = packingOf(extent.read(HEAD_BYTES)) && !WORKBOOK_NAME.test(bare) ? item.path : bare;
    if (extent.size > 0 || !error) await this.add({ ...item, path, extent, depth: item.depth + 1 });
    const added = this.files.at(-1);
    if (added?.read === extent.read) this.renamed.set(added, item.path);
    if (!error || this.problems.slice(problemCount).some((problem) => problem.path === item.path)) return;
    const rescued = extent.size > 0 ? ' What came before that was read.' : '';
    this.problems.push({
      path: item.path,
      message: `The ${packing} data is damaged or cut off (${error}).${rescued}`,
    });
  }

  private async spoolFrom(
    { allowance }: Item,
    produce: (write: Write) => unknown,
  ): ReturnType<ArchiveSink['spool']> {
    const start = this.spool.size;
    try {
      await produce((bytes) => {
        allowance.count(bytes.length);
        this.spool.append(bytes);
      });
      return { extent: this.spool.since(start), error: null };
    } catch (error) {
      // A full disk is no damage to the archive, and every later entry would meet it too.
      if (error instanceof LimitError || (error as NodeJS.ErrnoException).syscall) throw error;
      return { extent: this.spool.since(start), error: errorMessage(error) };
    }
  }

  private sinkFor(archive: Item): ArchiveSink {
    const pathOf = (name: string): string => archive.prefix + (normalisePath(name) || 'unnamed');
    return {
      expectFiles: (count) => this.expect(count),
      expectBytes: (bytes) => archive.allowance.expect(bytes),
      count: (bytes) => archive.allowance.count(bytes),
      spool: (produce) => this.spoolFrom(archive, produce),
      skipLink: (name) => this.skipLink(pathOf(name)),
      report: (name, message) =>
        void this.problems.push({ path: name === null ? archive.path : pathOf(name), message }),
      add: (name, extent) => {
        const path = pathOf(name);
        return this.add({
          ...archive,
          path,
          extent,
          direct: false,
          prefix: `${path}/`,
          depth: archive.depth + 1,
        });
      },
    };
  }
}

function packingOf(head: Buffer): Packing | null {
  if (head.length < 4) return null;
  const magic = head.readUInt32LE(0);
  if (magic === ZIP_ENTRY_MAGIC || magic === EMPTY_ZIP_MAGIC) return 'zip';
  if (magic === ZSTD_MAGIC) return 'zstd';
  if (head[0] === 0x1f && head[1] === 0x8b) return 'gzip';
  return isTar(head) ? 'tar' : null;
}
