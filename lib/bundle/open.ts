// A file, a folder or an archive on disk, as the list of files that the import pipeline reads.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { BundleFile, Problem } from '@/lib/import/importer';
import { fileExtent } from './extent';
import { BUNDLE_LIMITS, type BundleLimits } from './limits';
import { listFiles, problemOf } from './list-folder';
import { Spool } from './spool';
import { Unpacker } from './unpack';

export interface OpenOptions {
  /** In place of the path's own name. */
  name?: string;
  /** Where archives are unpacked. The system's temporary folder unless given. */
  scratchDir?: string;
  limits?: Partial<BundleLimits>;
  /** Files that are no part of a folder that they lie in, by any path that leads to them. */
  except?: readonly string[];
}

export interface Bundle {
  /** Readable until `close`. */
  files: BundleFile[];
  problems: Problem[];
  close(): Promise<void>;
}

/**
 * A folder's files have paths that start with the folder's own name, as in a browser's upload. An archive's entries
 * have their own paths, and those of an archive inside start with its path. What cannot be opened is a problem.
 */
export function openBundle(location: string, options: OpenOptions = {}): Promise<Bundle> {
  const top = path.resolve(location);
  const name = options.name ?? (path.basename(top) || 'bundle');
  return unpack(top, name, options, async (unpacker) => {
    const stats = statSync(top);
    if (stats.isDirectory()) await addFolder(top, name, unpacker, options.except ?? []);
    else if (stats.isFile()) await unpacker.addFile(name, fileExtent(top, stats.size), true);
    else throw new Error('It is neither a file nor a folder.');
  });
}

/** As `openBundle`, for the bytes of one file. They are spooled too, so a process that is killed leaves no copy. */
export async function openUpload(
  bytes: AsyncIterable<Uint8Array>,
  options: OpenOptions & { name: string; scratchDir: string },
): Promise<Bundle> {
  const { name, scratchDir } = options;
  const upload = new Spool(scratchDir);
  try {
    for await (const chunk of bytes) upload.append(chunk);
    const opened = await unpack(path.join(scratchDir, 'upload'), name, options, (unpacker) =>
      unpacker.addFile(name, upload.since(0), true),
    );
    return { ...opened, close: () => opened.close().finally(() => upload.close()) };
  } catch (error) {
    upload.close();
    throw error;
  }
}

async function unpack(
  top: string,
  name: string,
  options: OpenOptions,
  add: (unpacker: Unpacker) => Promise<void>,
): Promise<Bundle> {
  const spool = new Spool(options.scratchDir ?? tmpdir());
  const unpacker = new Unpacker(spool, { ...BUNDLE_LIMITS, ...options.limits });
  const close = async (): Promise<void> => spool.close();
  try {
    await add(unpacker);
  } catch (error) {
    if (!spool.failure) return { files: [], problems: [problemOf(name, error)], close };
  }
  if (spool.failure) {
    spool.close();
    throw spool.failure;
  }
  if (unpacker.files.length + unpacker.problems.length === 0) {
    return { files: [], problems: [{ path: name, message: 'It holds no files.' }], close };
  }
  unpacker.resolveNameClashes();
  // Files that are named one by one stay neighbours, so that a session still finds its subagents' files.
  for (const file of unpacker.files) file.origin = file.direct ? path.dirname(top) : `${top}/${name}`;
  return { files: unpacker.files, problems: unpacker.problems, close };
}

async function addFolder(
  top: string,
  name: string,
  unpacker: Unpacker,
  except: readonly string[],
): Promise<void> {
  const leftOut = new Set(except.filter((file) => existsSync(file)).map((file) => realpathSync(file)));
  const realTop = realpathSync(top);
  for (const file of listFiles(top, name, (problem) => unpacker.problems.push(problem))) {
    if (leftOut.has(path.join(realTop, file.location.slice(top.length)))) continue;
    unpacker.expect(1);
    await unpacker.addFile(file.path, fileExtent(file.location, file.size), false);
  }
}
