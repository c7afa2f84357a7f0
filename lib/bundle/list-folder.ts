// The files below a folder that count as a part of its bundle, for reading here and for uploading alike.
import { accessSync, constants, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import path from 'node:path';
import type { Problem } from '@/lib/import/importer';
import { errorMessage } from '@/lib/words/errors';

export interface ListedFile {
  /** On disk. */
  location: string;
  /** In the bundle. */
  path: string;
  size: number;
  modifiedAt: number;
}

type Report = (problem: Problem) => void;

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/** A link is worth a message only where it may have stood for a trace. */
const MAY_BE_A_TRACE = /\.(?:jsonl?|ndjson|traj|eval|csv|tsv|parquet|xlsx|zip|tar|t?gz|zst)$/i;

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EACCES: 'There is no permission to read it.',
};

/** Each path starts with `name`. A link is followed only to a file inside the folder. */
export function* listFiles(top: string, name: string, report: Report): Generator<ListedFile> {
  const pending = [{ folder: top, at: name }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    for (const entry of listFolder(next.folder, next.at, report)) {
      const [location, at] = [next.folder + path.sep + entry.name, `${next.at}/${entry.name}`];
      if (entry.isDirectory()) {
        if (!SKIPPED_FOLDERS.has(entry.name)) pending.push({ folder: location, at });
      } else if (entry.isFile() || (entry.isSymbolicLink() && leadsToFileInside(location, top))) {
        yield* describe(location, at, report);
      } else if (entry.isSymbolicLink()) reportLink(at, report);
    }
  }
}

export function reportLink(at: string, report: Report): void {
  if (MAY_BE_A_TRACE.test(at)) report({ path: at, message: 'It is a link, which was not followed.' });
}

export function problemOf(at: string, error: unknown): Problem {
  return {
    path: at,
    message: SYSTEM_ERRORS[(error as NodeJS.ErrnoException).code ?? ''] ?? errorMessage(error),
  };
}

function describe(location: string, at: string, report: Report): ListedFile[] {
  try {
    accessSync(location, constants.R_OK);
    const { size, mtimeMs } = statSync(location);
    return [{ location, path: at, size, modifiedAt: mtimeMs }];
  } catch (error) {
    report(problemOf(at, error));
    return [];
  }
}

function listFolder(folder: string, at: string, report: Report): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    report(problemOf(at, error));
    return [];
  }
}

function leadsToFileInside(link: string, top: string): boolean {
  try {
    return realpathSync(link).startsWith(realpathSync(top) + path.sep) && statSync(link).isFile();
  } catch {
    return false;
  }
}
