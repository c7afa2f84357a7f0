import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { jsonText, parseJson } from '@/lib/import/json';
import type { RawSpan } from '@/lib/import/tracing/raw-span';
import { storable } from '@/lib/trace/storable';

/** Quality 3 is quicker than gzip, and its 4 MB window finds the repeats that fill a trace. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 3 } };

export function pack(value: unknown): Uint8Array<ArrayBuffer> {
  return new Uint8Array(brotliCompressSync(JSON.stringify(value), BROTLI));
}

export function unpack<Value>(bytes: Uint8Array): Value {
  return JSON.parse(brotliDecompressSync(bytes).toString()) as Value;
}

/** The quickest level that still finds the conversation which each model call repeats. A live sender waits for it. */
const QUICK_BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } };

/** Raw spans may hold integers that JSON.stringify does not take. `size` is that of their JSON. */
export function packSpans(spans: readonly RawSpan[]): { size: number; bytes: Buffer<ArrayBuffer> } {
  const text = Buffer.from(jsonText(spans));
  return { size: text.length, bytes: brotliCompressSync(text, QUICK_BROTLI) };
}

export function unpackSpans(bytes: Uint8Array): RawSpan[] {
  return parseJson(brotliDecompressSync(bytes).toString()) as RawSpan[];
}

/** JSON text that Postgres takes as `jsonb`. */
export function storableJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => (typeof item === 'string' ? storable(item) : item));
}
