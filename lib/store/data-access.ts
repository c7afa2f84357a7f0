import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

/**
 * Throws the system's error for a folder that is there and cannot be written, or with `deep` for anything in it.
 * Embedded Postgres would stop at such a file with no word of it, and an upload would meet it only later.
 */
export function requireWritable(folder: string, { deep = false } = {}): void {
  if (!existsSync(folder)) return;
  const inside = deep ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  for (const name of ['', ...inside]) accessSync(path.join(folder, name), constants.R_OK | constants.W_OK);
}
