// Which files of a watched folder have to be sent together. The importers know: what one of them consumes while it
// reads a file or a trial is a part of the same run.
import { fileExtent } from '@/lib/bundle/extent';
import type { ListedFile } from '@/lib/bundle/list-folder';
import { FILE_IMPORTERS, FOLDER_IMPORTERS } from '@/lib/import/formats';
import { examine } from '@/lib/import/refusal';
import type { CachedFile } from '@/lib/import/source/file';
import { buildTrees, type TreeFolder } from '@/lib/import/source/folder';
import { UnitReader, type Unit } from '@/lib/import/units';

/** The server unpacks these, so no importer knows them as they are. */
const ARCHIVE = /\.(?:zip|eval|tar|tgz|gz|zst)$/i;

/** A companion is written while its session is, so the session is among the files that changed last. */
const NEWEST_CANDIDATES = 20;

interface Reading {
  /** Whether it gives a run or a problem. */
  hasNews: boolean;
  /** The other units that it takes in. */
  companions: Set<Unit>;
}

/** The files of a folder at one moment, as the units that the import pipeline would read. */
export class Snapshot {
  private readonly reader: UnitReader;
  private readonly unitOf = new Map<string, Unit>();
  private readonly readings = new Map<Unit, Reading>();
  private readonly newest: Unit[];
  /** Folders whose subfolders are trials. */
  private readonly jobs = new Set<TreeFolder | null>();

  constructor(private readonly files: readonly ListedFile[]) {
    const inUse = new Set<CachedFile>();
    this.reader = new UnitReader({ folders: FOLDER_IMPORTERS, files: FILE_IMPORTERS }, inUse);
    const entries = files.map(({ path, location, size }) => ({ path, ...fileExtent(location, size) }));
    for (const unit of buildTrees(entries, inUse).flatMap((top) => this.reader.findUnits(top))) {
      if (unit.kind === 'folder') this.jobs.add(unit.folder.parent());
      for (const { path } of unit.kind === 'file' ? [unit.file] : unit.folder.files())
        this.unitOf.set(path, unit);
    }
    const byAge = files.toSorted((a, b) => b.modifiedAt - a.modifiedAt);
    this.newest = byAge
      .flatMap(({ path }) => this.unitOf.get(path) ?? [])
      .filter(({ kind }) => kind === 'file')
      .slice(0, NEWEST_CANDIDATES);
  }

  /** The path of the trial's folder that holds a file, or else the file's own. */
  unitPath(file: ListedFile): string {
    return this.unitOf.get(file.path)?.path ?? file.path;
  }

  /** Every file of the runs that these files are a part of. A file that belongs to no run, such as a log, brings none. */
  filesOfRuns(changed: readonly ListedFile[]): ListedFile[] {
    const units = new Set<Unit>();
    for (const unit of new Set(changed.flatMap(({ path }) => this.unitOf.get(path) ?? []))) {
      const head = units.has(unit) ? null : this.headOf(unit);
      if (!head || !this.isWorthSending(head)) continue;
      units.add(head);
      this.read(head).companions.forEach((companion) => units.add(companion));
    }
    return this.files.filter(({ path }) => units.has(this.unitOf.get(path) as Unit));
  }

  /** The unit whose run takes this one in, or this one where none does. */
  private headOf(unit: Unit): Unit {
    const chain = new Set([unit]);
    let head = unit;
    for (let owner = this.ownerOf(head); owner && !chain.has(owner); owner = this.ownerOf(head)) {
      chain.add(owner);
      head = owner;
    }
    return head;
  }

  private ownerOf(unit: Unit): Unit | undefined {
    if (unit.kind === 'folder' || ARCHIVE.test(unit.path)) return undefined;
    return this.newest.find((candidate) => this.read(candidate).companions.has(unit));
  }

  /** A file that looks like a trace and cannot be read is sent too, for the server to say why. */
  private isWorthSending(unit: Unit): boolean {
    if (this.read(unit).hasNews) return true;
    if (unit.kind === 'folder' || this.reader.importerOf(unit.file)) return false;
    if (ARCHIVE.test(unit.path)) return true;
    const { standing, holds } = examine(unit.file);
    this.reader.release();
    // Without its trials, the server could not tell a job's side file for one.
    const isSideFile = this.jobs.has(unit.folder) && (holds === 'other' || holds === 'records');
    return standing === 'suspect' && !isSideFile;
  }

  private read(unit: Unit): Reading {
    const known = this.readings.get(unit);
    if (known) return known;
    this.reader.consumed.clear();
    const hasNews = Array.from(this.reader.read(unit)).length > 0;
    const companions = new Set(
      Array.from(this.reader.consumed).flatMap(({ path }) => this.unitOf.get(path) ?? []),
    );
    companions.delete(unit);
    this.reader.release();
    const reading = { hasNews, companions };
    this.readings.set(unit, reading);
    return reading;
  }
}
