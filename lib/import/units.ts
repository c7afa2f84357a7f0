// Divides a bundle into units: the folders and files that are each read by one importer, in one go.
import { errorMessage } from '@/lib/words/errors';
import type { FileImporter, FolderImporter, ImportContext, Problem, RunDraft, SourceFile } from './importer';
import { ProblemTally } from './problems';
import { CachedFile } from './source/file';
import { byPath, type TreeFolder } from './source/folder';
import { withUnreadNoted } from './unread';

export interface Importers {
  folders: readonly FolderImporter[];
  files: readonly FileImporter[];
}

export interface FolderUnit {
  kind: 'folder';
  path: string;
  folder: TreeFolder;
  importer: FolderImporter;
}

export interface FileUnit {
  kind: 'file';
  path: string;
  folder: TreeFolder;
  file: CachedFile;
}

export type Unit = FolderUnit | FileUnit;

export type Reading = { draft: RunDraft; format: string } | Remark;

/** A problem is a refusal. A notice is not. */
export interface Remark {
  problem: Problem;
  isNotice?: true;
  /** Every trial of a job may have the same, so these are gathered. */
  isOfUnread?: true;
}

/** What comes of reading one unit, besides its drafts. */
interface Visit {
  own: CachedFile | null;
  remarks: Remark[];
  tally: ProblemTally;
  /** The other files that its reader took along. */
  companions: Set<CachedFile>;
}

/** Reads the units of one bundle, and remembers which files have become a part of another's run. */
export class UnitReader {
  readonly consumed = new Set<SourceFile>();
  private readonly detected = new Map<SourceFile, FileImporter | null>();
  private readonly nested = new Set<SourceFile>();

  constructor(
    private readonly importers: Importers,
    private readonly inUse: Set<CachedFile>,
  ) {}

  /** The folders that an importer owns, then the files outside them, each in path order. */
  findUnits(top: TreeFolder): Unit[] {
    const folders: Unit[] = [];
    const files: Unit[] = [];
    const pending = [top];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const folder = next;
      const importer = this.importers.folders.find((candidate) => detects(candidate, folder));
      this.release();
      if (importer) {
        folders.push({ kind: 'folder', path: folder.label(), folder, importer });
        continue;
      }
      for (const file of folder.ownFiles.values())
        files.push({ kind: 'file', path: file.path, folder, file });
      for (const subfolder of folder.subfolders.values()) pending.push(subfolder);
    }
    return folders.sort(byPath).concat(files.sort(byPath));
  }

  importerOf(file: SourceFile): FileImporter | null {
    if (!this.detected.has(file)) {
      this.detected.set(file, this.importers.files.find((importer) => detects(importer, file)) ?? null);
    }
    return this.detected.get(file) ?? null;
  }

  /** Nothing where no importer knows the file. What an importer throws becomes a problem. */
  *read(unit: Unit): Generator<Reading> {
    const own = unit.kind === 'file' ? unit.file : null;
    const importer = unit.kind === 'folder' ? unit.importer : this.importerOf(unit.file);
    if (!importer) return;
    const remarks: Remark[] = [];
    const companions = new Set<CachedFile>();
    const tally = new ProblemTally();
    const context = this.contextFor(unit.folder, { own, remarks, tally, companions });
    const source = {
      companions,
      hasSpoken: () => remarks.length > 0,
      ...(unit.kind === 'folder'
        ? { folder: unit.folder, hasReader: (file: SourceFile) => this.importerOf(file) !== null }
        : { file: unit.file, areOutcomes: 'grades' in importer }),
    };
    const noteUnread = (problem: Problem): void =>
      void remarks.push({ problem, isNotice: true, isOfUnread: true });
    const warned = new Set<string>();
    const failures: string[] = [];
    try {
      own?.checkLimits();
      const drafts =
        unit.kind === 'folder'
          ? unit.importer.read(unit.folder, context)
          : (importer as FileImporter).read(unit.file, context);
      for (const draft of withUnreadNoted(this.withDamage(drafts, own, warned), source, noteUnread))
        yield { draft, format: importer.format };
    } catch (error) {
      failures.push(`Could not be read as ${importer.title}: ${errorMessage(error)}`);
    }
    for (const { message } of own?.damage.values() ?? []) if (!warned.has(message)) failures.push(message);
    for (const problem of tally.rest()) remarks.push({ problem });
    for (const message of failures) remarks.push({ problem: { path: unit.path, message } });
    yield* remarks;
  }

  /** Drops the text and the parsed values of every file that has been read. */
  release(): void {
    for (const file of this.inUse) file.release();
  }

  private *withDamage(
    drafts: Iterable<RunDraft>,
    own: CachedFile | null,
    warned: Set<string>,
  ): Generator<RunDraft> {
    for (const draft of drafts) {
      const warnings = this.damageWarnings(own);
      for (const warning of warnings) warned.add(warning);
      yield warnings.length ? { ...draft, warnings: warnings.concat(draft.warnings ?? []) } : draft;
    }
  }

  /** A log that is still being written, or a harness's output with stray lines, is no cause to refuse a run. */
  private damageWarnings(own: CachedFile | null): string[] {
    const warnings: string[] = [];
    for (const file of this.inUse) {
      for (const { kind, message } of file.damage.values()) {
        if (file !== own) warnings.push(`${file.name}: ${message}`);
        else if (kind === 'cut') warnings.push(message);
      }
    }
    return warnings;
  }

  private contextFor(folder: TreeFolder, visit: Visit): ImportContext {
    const { own, remarks, tally, companions } = visit;
    const consume = (file: SourceFile): void => {
      if (file === own) return;
      this.consumed.add(file);
      if (file instanceof CachedFile) companions.add(file);
    };
    const report = (problem: Problem): void => void (tally.admits(problem) && remarks.push({ problem }));
    const notify = (problem: Problem): void => void remarks.push({ problem, isNotice: true });
    const readNested = (file: SourceFile): RunDraft[] | null => {
      const importer = this.importerOf(file);
      if (!importer || importer.grades || file === own || this.nested.has(file)) return null;
      consume(file);
      this.nested.add(file);
      try {
        file.checkLimits();
        return [...importer.read(file, this.contextFor(folderOf(file, folder), visit))];
      } catch (error) {
        report({
          path: file.path,
          message: `Could not be read as ${importer.title}: ${errorMessage(error)}`,
        });
        return null;
      } finally {
        this.nested.delete(file);
      }
    };
    return { folder, consume, readNested, report, notify };
  }
}

/** A `detect` that throws has met a file that does not parse. The file's refusal gives that cause. */
function detects<Source>(importer: { detect(source: Source): boolean }, source: Source): boolean {
  try {
    return importer.detect(source);
  } catch {
    return false;
  }
}

function folderOf(file: SourceFile, near: TreeFolder): TreeFolder {
  let top = near;
  for (let above = top.parent(); above; above = above.parent()) top = above;
  return top.folder(file.path.slice(0, -file.name.length)) ?? near;
}
