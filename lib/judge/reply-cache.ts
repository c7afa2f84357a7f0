import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';

/** Replies by request. It is also what lets an interrupted investigation go on where it stopped. */
export interface ReplyCache {
  get(key: string): Promise<string | undefined>;
  set(key: string, reply: string): Promise<void>;
}

/** One file a reply. Replies quote the traces, so only their owner may read the folder. */
export function folderCache(folder: string): ReplyCache {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fileOf = (key: string): string => path.join(folder, `${key}.txt`);
  return {
    get: (key) => readFile(fileOf(key), 'utf8').catch(() => undefined),
    async set(key, reply) {
      // Renamed into place, so that an interrupt leaves no half reply.
      const draft = path.join(folder, `${randomUUID()}.part`);
      await writeFile(draft, reply);
      await rename(draft, fileOf(key));
    },
  };
}
