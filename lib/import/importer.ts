import type { Carried } from '@/lib/analysis/carried';
import type { Review } from '@/lib/review/verdict';
import type { Naming } from '@/lib/trace/names';
import type { Run, RunSource } from '@/lib/trace/run';
import type { RawSpan } from './tracing/raw-span';

/** A file in a bundle. The caller supplies `read`, so importing needs no I/O of its own. */
export interface BundleFile {
  /** From the top of the bundle, with forward slashes. */
  path: string;
  size: number;
  /** Up to `limit` bytes from `offset`, or all of them. */
  read(limit?: number, offset?: number): Uint8Array;
  /** The user named this very file, so it is never passed over in silence. */
  direct?: boolean;
  /** Where the top of its path lies. Files of two origins never share a folder, even under one path. */
  origin?: string;
  /** Why a Parquet table or a workbook was left as it is, and did not become text. */
  unopened?: { reason: string; holds: 'records' | 'broken' | 'other' };
  /** What to know of how the file became text. */
  notice?: string;
}

/** A file that was refused, whole or in part. As a notice: something to know of a file that was not refused. */
export interface Problem {
  path: string;
  message: string;
}

/** One JSON value of a file: the whole file, an element of its top-level array, or one of its lines. */
export interface JsonRecord {
  value: unknown;
  /** 0-based position among the file's records. */
  index: number;
}

/**
 * A file as importers see it: decoded, and parsed at most once. The parser takes what real tools write
 * (a BOM, UTF-16, `NaN`, a last line cut off) and gives integers above 2^53 as `bigint`.
 */
export interface SourceFile {
  path: string;
  /** The path's last part. */
  name: string;
  size: number;
  /** All of them, or the first `limit`. */
  bytes(limit?: number): Uint8Array;
  text(): string;
  /** The first few thousand characters, for a `detect` that need not read a large file whole. */
  head(): string;
  /** The file as one JSON value. Throws, with the cause and its place, where it is not one. */
  json(): unknown;
  /** The file's records, in order. Lines that do not parse are left out and reported. */
  records(): Iterable<JsonRecord>;
  /** The records of a small file of JSON lines, where every line is one. Else null. Notes no damage. */
  wholeLines(): JsonRecord[] | null;
  /** Throws where the file as a whole is past a limit, and so is not to be read at all. */
  checkLimits(): void;
  /** What `records` has left out since the last `release`. */
  readonly damage: ReadonlyMap<string, { message: string }>;
  /** The first few records, for `detect`. Empty where the file is not JSON. Never throws. */
  peek(): unknown[];
  /** Drops the text and values that the file holds, for an importer that looks into many. It can be read again. */
  release(): void;
}

export interface SourceFolder {
  /** Empty for the top of the bundle. */
  path: string;
  name: string;
  parent(): SourceFolder | null;
  /** The file at a path from this folder. */
  file(path: string): SourceFile | null;
  folder(path: string): SourceFolder | null;
  /** Every file below this folder, at any depth, in path order. */
  files(): SourceFile[];
}

export interface ImportContext {
  /** The folder being read, or the one that holds the file being read. */
  folder: SourceFolder;
  /** Marks another file as a part of what is being read, so that it is neither read again nor refused. */
  consume(file: SourceFile): void;
  /** Reports a file that could not be read while the rest could. */
  report(problem: Problem): void;
  /** Tells whoever brought the file something that is no fault of it, and that is about no single run. */
  notify(notice: Problem): void;
  /** Reads a file with whichever importer knows it, such as a harness's own log in a trial. Null where none does. */
  readNested(file: SourceFile): RunDraft[] | null;
}

/**
 * A run as an importer gives it. The pipeline redacts it, gives it its id and source, repairs its tree, and
 * derives from the spans what the draft leaves out: tokens, cost, times, model and the task's text.
 */
export type RunDraft = Partial<Omit<Run, 'source'>> & {
  /** The source's other ids for this same attempt. They become the run's `aliases`. */
  otherSourceIds?: string[];
  /** It grades an earlier run again: the one that shares any of those ids with it. */
  isRegrade?: boolean;
  /** Only of an outcome that its runner also writes to a second kind of file. */
  pairing?: Pairing;
  /** Only of a summary's row: the path of the report, in this same upload, that tells the outcome in full. */
  reportedIn?: string;
  /** Only from a format that holds finished runs: where the run was first read, its reviews and its analyses. */
  source?: RunSource;
  reviews?: Review[];
  /** Null for one that could not be read. */
  analyses?: (Carried | null)[];
  naming?: Naming;
  /** It repeats a run that Faultline exported. */
  isCopy?: true;
  /** Only of a table's row: its cells that no field holds, such as a date, by which two rounds may differ. */
  otherCells?: [name: string, cell: string | number][];
  /** Only from a format in which another file may hold more of the trace. */
  raw?: RawTrace;
};

/** The ids by which two kinds of file find each other's outcome of one attempt. */
export interface Pairing {
  /** A run that has an outcome of this kind takes no second one by pairing. */
  kind: string;
  offers: string[];
  /** What the other kind offers. */
  seeks: string[];
}

/** The spans that a trace was assembled from, and the warnings that came of assembling them. */
export interface RawTrace {
  spans: RawSpan[];
  warnings: string[];
}

interface Format {
  /** The id that `source.format` shows. */
  format: string;
  /** The name that messages and docs use. */
  title: string;
}

/** Reads a format whose runs start from one file. `detect` goes by content, never by name. */
export interface FileImporter extends Format {
  /** Its drafts are outcomes: each grades the run that it matches, or else stands as a run of its own. */
  grades?: true;
  /** It takes a score to run from 0 to 1 on no word of the source, so the bundle's other runs may prove it wrong. */
  assumesScale?: true;
  detect(file: SourceFile): boolean;
  /** Throws, with the cause, where nothing can be read. */
  read(file: SourceFile, context: ImportContext): Iterable<RunDraft>;
}

/** Reads a format in which a run is a folder. It owns every file below a folder that it detects. */
export interface FolderImporter extends Format {
  detect(folder: SourceFolder): boolean;
  read(folder: SourceFolder, context: ImportContext): Iterable<RunDraft>;
}
