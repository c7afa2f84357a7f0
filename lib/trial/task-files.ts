// A task's `files` and `tests`. One walk says what is copied into a run and what a resumed grid compares.
import { createHash } from 'node:crypto';
import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import path from 'node:path';
import { digest } from '@/lib/trace/digest';

/** Opening a task's folder, or trying its tests, writes these. */
const LITTER = /(?:^|\/)(?:\.DS_Store|__pycache__|\.pytest_cache|\.git\/index)(?:\/|$)/;
const EXECUTABLE = 0o100;

type Entry = { name: string } & (
  { kind: 'folder' } | { kind: 'link'; target: string } | { kind: 'file'; mode: number }
);

export function liesWithin(file: string, folder: string): boolean {
  return path.relative(folder, file).split(path.sep)[0] !== '..';
}

/** A link that leads out of the folder would lead nowhere from a run's own, so it stands for its content. */
function* entries(root: string, folder = ''): Generator<Entry> {
  for (const each of readdirSync(path.join(root, folder)).sort()) {
    const name = folder + each;
    const full = path.join(root, name);
    const stats = statSync(full, { throwIfNoEntry: false });
    if (lstatSync(full).isSymbolicLink()) {
      const target = readlinkSync(full);
      const staysInside = !path.isAbsolute(target) && liesWithin(path.resolve(full, '..', target), root);
      const loops = stats && liesWithin(realpathSync(path.dirname(full)), realpathSync(full));
      if (!stats || staysInside || loops) {
        yield { name, kind: 'link', target };
        continue;
      }
    }
    if (stats?.isFile()) yield { name, kind: 'file', mode: stats.mode };
    if (!stats?.isDirectory()) continue;
    yield { name, kind: 'folder' };
    yield* entries(root, `${name}/`);
  }
}

export function copyTaskFiles(from: string, to: string): void {
  for (const entry of entries(from)) {
    const copy = path.join(to, entry.name);
    if (entry.kind === 'folder') mkdirSync(copy);
    else if (entry.kind === 'link') symlinkSync(entry.target, copy);
    else copyFileSync(path.join(from, entry.name), copy);
  }
}

/** Of names, contents and what may be run. Times and the folder's own place do not count. */
export function digestTaskFiles(folder: string): string {
  const contentOf = (name: string): string =>
    createHash('sha256')
      .update(readFileSync(path.join(folder, name)))
      .digest('hex');
  return digest(
    [...entries(folder)]
      .filter(({ name }) => !LITTER.test(name))
      .map((entry) =>
        entry.kind === 'file' ? [entry.name, entry.mode & EXECUTABLE, contentOf(entry.name)] : entry,
      ),
  );
}
