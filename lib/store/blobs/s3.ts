import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  NoSuchKey,
  S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import type { S3Settings } from '@/lib/settings/settings';
import { errorMessage } from '@/lib/words/errors';
import { Outage } from '../outage';
import type { BlobStore } from './blob-store';

const SILENCE_MS = 60_000;
/** A store may say nothing while it flushes a large object, or joins its parts. */
const WRITING_SILENCE_MS = 600_000;

export function s3Store({ bucket, endpoint, region, credentials }: S3Settings): BlobStore {
  // The SDK is pinned, since its later versions leave Node 20. Its notice of that would break the log's JSON.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const clientWith = (socketTimeout: number): S3Client =>
    new S3Client({
      endpoint,
      region,
      credentials,
      forcePathStyle: endpoint !== undefined,
      defaultsMode: 'standard',
      // Many other stores refuse AWS's newer checksums. Each blob has gzip's own.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      requestHandler: { connectionTimeout: 5000, socketTimeout },
    });
  const [client, writer] = [clientWith(SILENCE_MS), clientWith(WRITING_SILENCE_MS)];
  const at = (id: string): { Bucket: string; Key: string } => ({ Bucket: bucket, Key: `blobs/${id}` });

  function away(error: unknown): never {
    const status = (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode;
    const cause = status ? `it answered ${status}` : errorMessage(error);
    throw new Outage(`The S3 bucket ${bucket} cannot be used: ${cause}.`, { cause: error });
  }

  async function* watched(body: Readable): AsyncGenerator<Uint8Array> {
    const chunks = (body as AsyncIterable<Uint8Array>)[Symbol.asyncIterator]();
    try {
      for (let next; !(next = await chunks.next().catch(away)).done;) yield next.value;
    } finally {
      body.destroy();
    }
  }

  return {
    async put(id, file) {
      const Body = createReadStream(file);
      await new Upload({ client: writer, params: { ...at(id), Body } })
        .done()
        .catch(away)
        .finally(() => Body.destroy());
    },
    get: (id) =>
      client.send(new GetObjectCommand(at(id))).then(
        ({ Body }) => Readable.from(watched(Body as Readable)),
        (error: unknown) => (error instanceof NoSuchKey ? null : away(error)),
      ),
    async remove(id) {
      await client.send(new DeleteObjectCommand(at(id))).catch(away);
    },
    async ping() {
      await client.send(new HeadBucketCommand({ Bucket: bucket })).catch(away);
    },
  };
}
