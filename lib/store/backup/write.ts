import { createWriteStream, existsSync, readdirSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { blobStore } from '../blobs/blobs';
import { longTransaction, type Transaction } from '../connection';
import { flushPath, flushTree } from '../flush';
import { blobFile, hashFile, manifestFile, tableFile, type Manifest } from './manifest';

/** A row may be megabytes. */
const ROWS_AT_ONCE = 50;

/** A worker may finish an upload, and discard its bytes, between the snapshot's start and their copy. */
const MOST_ATTEMPTS = 5;

interface Upload {
  id: string;
  name: string;
  isUnread: boolean;
  kept: boolean | null;
}

class Overtaken extends Error {}

/**
 * All tables as they were at one moment, and the uploads that were kept or unread then. Jobs are left out: the rows
 * imply them. `missing` counts the kept uploads whose bytes were not found.
 */
export async function writeBackup(folder: string): Promise<{ manifest: Manifest; missing: number }> {
  if (existsSync(folder) && readdirSync(folder).length > 0) throw new Error(`${folder} is not empty.`);
  const { uploads, blobs, ...snapshot } = await writeSnapshot(folder, MOST_ATTEMPTS);
  let missing = 0;
  for (const { id, kept } of uploads.filter(({ isUnread, kept }) => !isUnread && kept !== false)) {
    const blob = await copyBlob(folder, id);
    if (blob) blobs.push(blob);
    else if (kept) missing++;
  }

  const manifest: Manifest = { faultlineBackup: 1, createdAt: new Date().toISOString(), ...snapshot, blobs };
  flushTree(folder);
  await writeFile(manifestFile(folder), JSON.stringify(manifest, null, 2), { flush: true });
  flushPath(folder);
  return { manifest, missing };
}

/** Writes the unread uploads first, while they are still there, and then the tables. */
async function writeSnapshot(
  folder: string,
  attempts: number,
): Promise<Pick<Manifest, 'migrations' | 'tables' | 'blobs'> & { uploads: Upload[] }> {
  for (const part of ['tables', 'blobs'])
    await mkdir(path.join(folder, part), { recursive: true, mode: 0o700 });
  try {
    return await longTransaction(async (tx) => {
      // The database may be an earlier release's, which has no column `kept`.
      const uploads = await tx.$queryRaw<Upload[]>`
        SELECT id, name, stage IN ('queued', 'reading') AS "isUnread", (to_jsonb(b) ->> 'kept')::boolean AS kept
        FROM "Bundle" b ORDER BY "createdAt"`;
      const blobs: Manifest['blobs'] = [];
      for (const { id, name } of uploads.filter(({ isUnread }) => isUnread)) {
        const blob = await copyBlob(folder, id);
        if (!blob)
          throw new Overtaken(
            `The upload ${name} was unread, and its bytes are gone. Check --data, and back up again.`,
          );
        blobs.push(blob);
      }
      const tables: Manifest['tables'] = [];
      for (const name of await listTables(tx)) tables.push(await writeTable(tx, folder, name));
      const applied = await tx.$queryRaw<{ name: string }[]>`
        SELECT migration_name AS name FROM "_prisma_migrations" WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY 1`;
      return { migrations: applied.map(({ name }) => name), tables, blobs, uploads };
    });
  } catch (error) {
    await rm(path.join(folder, 'blobs'), { recursive: true });
    if (!(error instanceof Overtaken) || attempts === 1) throw error;
    return writeSnapshot(folder, attempts - 1);
  }
}

async function copyBlob(folder: string, id: string): Promise<Manifest['blobs'][number] | null> {
  const bytes = await (await blobStore()).get(id);
  if (!bytes) return null;
  await pipeline(bytes, createWriteStream(blobFile(folder, id)));
  return { id, sha256: await hashFile(blobFile(folder, id)) };
}

/** Ours, each after those that it refers to. */
async function listTables(tx: Transaction): Promise<string[]> {
  const rows = await tx.$queryRaw<{ name: string }[]>`
    WITH RECURSIVE depths AS (
      SELECT oid, 0 AS depth FROM pg_class
      WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
      UNION SELECT conrelid, depth + 1 FROM pg_constraint JOIN depths ON confrelid = depths.oid WHERE conrelid <> confrelid)
    SELECT relname::text AS name FROM depths JOIN pg_class USING (oid) GROUP BY relname ORDER BY max(depth), relname`;
  return rows.map(({ name }) => name);
}

async function writeTable(
  tx: Transaction,
  folder: string,
  name: string,
): Promise<Manifest['tables'][number]> {
  let rows = 0;
  async function* lines(): AsyncGenerator<string> {
    await tx.$executeRawUnsafe(
      `DECLARE dump CURSOR FOR SELECT row_to_json(t)::text AS line FROM "${name}" t`,
    );
    for (;;) {
      const page = await tx.$queryRawUnsafe<{ line: string }[]>(`FETCH ${ROWS_AT_ONCE} FROM dump`);
      if (page.length === 0) break;
      rows += page.length;
      yield page.map(({ line }) => `${line}\n`).join('');
    }
    await tx.$executeRawUnsafe('CLOSE dump');
  }
  await pipeline(lines, createGzip({ level: 1 }), createWriteStream(tableFile(folder, name)));
  return { name, rows, sha256: await hashFile(tableFile(folder, name)) };
}
