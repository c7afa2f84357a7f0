// The uploaded bytes, not redacted. Each blob is one gzip stream, on disk or in S3.
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { pipeline as joinStreams, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { currentSettings } from '@/lib/settings/settings';
import { dataDir, perPool } from '../connection';
import { requireWritable } from '../data-access';
import type { BlobStore } from './blob-store';
import { diskStore } from './disk';
import { scratchDir, withScratchFile } from './scratch';

const chunkSize = 256 * 1024;

const blobFolder = (): string => path.join(dataDir(), 'blobs');

export const blobStore = perPool(async (): Promise<BlobStore> => {
  const { s3 } = currentSettings();
  return s3 ? (await import('./s3')).s3Store(s3) : diskStore(blobFolder());
});

export async function prepareBlobFolders(): Promise<void> {
  for (const folder of [scratchDir(), blobFolder()]) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    requireWritable(folder);
  }
}

/** Resolves once the bytes are durable under their name. A write that fails leaves nothing. */
export function writeBlob(
  id: string,
  bytes: AsyncIterable<Uint8Array>,
): Promise<{ size: number; sha256: string }> {
  const hash = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      hash.update(chunk);
      size += chunk.length;
      yield chunk;
    }
  }

  return withScratchFile(async (draft) => {
    const file = createWriteStream(draft, { mode: 0o600, flush: true });
    await pipeline(measured, createGzip({ level: 1, chunkSize }), file);
    await (await blobStore()).put(id, draft);
    return { size, sha256: hash.digest('hex') };
  });
}

export async function readBlob(id: string): Promise<Readable | null> {
  const packed = await (await blobStore()).get(id);
  // An error of either stream reaches the reader of the last.
  return packed && joinStreams(packed, createGunzip({ chunkSize }), () => undefined);
}

export async function hasBlob(id: string): Promise<boolean> {
  const packed = await (await blobStore()).get(id);
  packed?.destroy();
  return packed !== null;
}

export async function removeBlob(id: string): Promise<void> {
  await (await blobStore()).remove(id);
}
