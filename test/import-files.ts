import type { BundleFile } from '@/lib/import/importer';
import { jsonText } from '@/lib/import/json';
import { importFiles, type ImportOptions } from '@/lib/import/pipeline';
import { settle } from '@/lib/import/settle';

type Contents = Record<string, string | Uint8Array | object>;

/** Files in memory, by path. An object or an array is written as JSON. */
export function bundleFiles(contents: Contents): BundleFile[] {
  return Object.entries(contents).map(([path, content]) => {
    const bytes =
      content instanceof Uint8Array
        ? content
        : new TextEncoder().encode(typeof content === 'string' ? content : jsonText(content));
    const read = (limit = bytes.length, offset = 0) => bytes.subarray(offset, offset + limit);
    return { path, size: bytes.length, read };
  });
}

/** The runs and problems that the whole pipeline makes of these files. */
export function importTexts(contents: Contents, options: ImportOptions = {}) {
  return settle(importFiles(bundleFiles(contents), options), options);
}

export function jsonLines(records: unknown[]) {
  return records.map((record) => `${jsonText(record)}\n`).join('');
}
