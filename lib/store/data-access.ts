import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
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

/** Two segments of Postgres's log. */
const ROOM_BYTES = 32 * 1024 * 1024;

/** Throws the system's error where the disk is full. Embedded Postgres fails there without saying why. */
export async function requireRoom(folder: string): Promise<void> {
  const file = path.join(folder, 'room');
  await writeFile(file, Buffer.alloc(ROOM_BYTES)).finally(() => rm(file, { force: true }));
}
