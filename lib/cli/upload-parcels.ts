// Files on disk as the bundles that are sent: a file as it is, and anything more as a tar.gz made on the fly.
import { createReadStream, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import path from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { pack, type Pack } from 'tar-stream';
import { listFiles, type ListedFile } from '@/lib/bundle/list-folder';
import { namerOf } from '@/lib/bundle/path-names';
import type { Problem } from '@/lib/import/importer';
import { errorMessage } from '@/lib/words/errors';
import type { Parcel } from './upload-client';

/** A file was removed or cut while it was being sent. */
export class FileChanged extends Error {}

const JSON_FILE = /\.jsonl?$/i;

/** JSON files that are named from one folder go together, so that a session arrives with its subagents. */
export function parcelsOf(paths: readonly string[], report: (problem: Problem) => void): Parcel[] {
  const parcels: Parcel[] = [];
  const nameOf = namerOf(paths);
  const neighbours = new Map<string, ListedFile[]>();
  for (const location of new Set(paths.map((given) => path.resolve(given)))) {
    const name = nameOf(location);
    const stats = statSync(location);
    const file = { location, path: name, size: stats.size, modifiedAt: stats.mtimeMs };
    if (stats.isDirectory()) parcels.push(archiveOf(name, Array.from(listFiles(location, name, report))));
    else if (!JSON_FILE.test(name)) parcels.push(parcelOf(file));
    else {
      const files = neighbours.get(path.dirname(location)) ?? [];
      files.push(file);
      neighbours.set(path.dirname(location), files);
    }
  }
  for (const [folder, files] of neighbours) {
    const [first, second] = files;
    if (first && !second) parcels.push(parcelOf(first));
    else parcels.push(archiveOf(path.basename(folder) || 'bundle', files));
  }
  return parcels;
}

/** An upload's name has no folders, so a file that needs them goes in an archive. */
function parcelOf(file: ListedFile): Parcel {
  if (file.path.includes('/')) return archiveOf(file.path, [file]);
  return { name: file.path, open: () => createReadStream(file.location) };
}

/** The same files always make the same bytes, by which the server knows a repeated upload. */
export function archiveOf(name: string, files: readonly ListedFile[]): Parcel {
  return {
    name: `${name.replaceAll('/', '-')}.tar.gz`,
    open() {
      const archive = pack();
      const gzip = createGzip({ level: 3 });
      // Errors reach the reader of `gzip`, which `pipeline` destroys with them.
      pipeline(Readable.from(archive), gzip, () => archive.destroy());
      addFiles(archive, files).catch((error: unknown) => gzip.destroy(new FileChanged(errorMessage(error))));
      return gzip;
    },
  };
}

async function addFiles(archive: Pack, files: readonly ListedFile[]): Promise<void> {
  for (const file of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const handle = await open(file.location);
    try {
      // A file that is still growing is sent as far as it had got.
      const { size } = await handle.stat();
      const bytes =
        size === 0 ? Readable.from([]) : handle.createReadStream({ end: size - 1, autoClose: false });
      await new Promise<void>((resolve, reject) => {
        const done = (error?: Error | null): void =>
          error ? reject(new Error(`${file.path} could not be read whole: ${error.message}`)) : resolve();
        const entry = archive.entry({ name: file.path, size, mtime: new Date(0) }, done);
        entry.on('error', done);
        bytes.on('error', done).pipe(entry as unknown as NodeJS.WritableStream);
      });
    } finally {
      await handle.close();
    }
  }
  archive.finalize();
}
