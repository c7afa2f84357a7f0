import { openBundle } from '@/lib/bundle/open';
import { corpusPath } from './corpus';
import { importTexts } from './import-files';

export const CORPORA = [
  'formats',
  'more-formats',
  'harbor',
  'terminal-bench-1',
  'tau-bench',
  'labelled',
  'grid',
];

export type Sample = Record<string, Uint8Array>;

/** Every file of a corpus, unpacked, by its path. */
export async function corpusFiles(corpus: string): Promise<Sample> {
  const bundle = await openBundle(corpusPath(corpus));
  const files = Object.fromEntries(bundle.files.map((file) => [file.path, file.read()]));
  await bundle.close();
  return files;
}

/** Gives the files at or below a path. */
export function indexByPath(files: Sample) {
  const below = new Map<string, Sample>();
  for (const [path, bytes] of Object.entries(files)) {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const sample = below.get(path.slice(0, end)) ?? {};
      sample[path] = bytes;
      below.set(path.slice(0, end), sample);
    }
  }
  return (path: string) => below.get(path) ?? {};
}

/** The samples of each format: the files of one run, or of several where they share a file. Harbor's go by harness. */
export async function samplesByFormat(corpora: string[]) {
  const formats = new Map<string, Set<Sample>>();
  for (const corpus of corpora) {
    const files = await corpusFiles(corpus);
    const filesAt = indexByPath(files);
    for (const { source, harness } of importTexts(files).runs) {
      const format = corpus === 'harbor' ? `${source.format} (${harness})` : source.format;
      formats.set(format, (formats.get(format) ?? new Set<Sample>()).add(filesAt(source.path)));
    }
  }
  return [...formats].map(([format, samples]) => [format, [...samples]] as const);
}

export function sizeOf(sample: Sample) {
  return Object.values(sample).reduce((size, bytes) => size + bytes.length, 0);
}
