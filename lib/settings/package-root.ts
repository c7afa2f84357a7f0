import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds the migrations and the built pages, whether this runs from source or from dist/. */
export function packageRoot(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(folder, 'package.json')) && path.dirname(folder) !== folder) {
    folder = path.dirname(folder);
  }
  return folder;
}

/** One of the entry points of scripts/build-cli.js. */
export function threadFile(name: string): string {
  return path.join(packageRoot(), 'dist', `${name}.js`);
}
