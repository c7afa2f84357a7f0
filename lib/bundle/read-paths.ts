import { getHeapStatistics } from 'node:v8';
import { sizeText } from '@/lib/import/limits';
import { importFiles, type ImportEvent, type ImportOptions } from '@/lib/import/pipeline';
import { settle, type Imported } from '@/lib/import/settle';
import { openBundle, type Bundle, type OpenOptions } from './open';
import { namerOf } from './path-names';

export interface ReadOptions extends ImportOptions, Pick<OpenOptions, 'scratchDir' | 'limits' | 'except'> {
  /** Told the unpacked size before anything is read. What it throws ends the reading. */
  onOpen?: (bytes: number) => void;
}

/** Beyond this share of the heap, the next large file or the diagnosis would crash the process. */
const FULL_HEAP = 0.8;

/** The runs in files, folders and archives, read as one bundle: a table in one grades the runs in another. */
export async function readPaths(paths: readonly string[], options: ReadOptions = {}): Promise<Imported> {
  const bundles: Bundle[] = [];
  try {
    const nameOf = namerOf(paths);
    for (const path of paths) bundles.push(await openBundle(path, { ...options, name: nameOf(path) }));
    const files = bundles.flatMap((bundle) => bundle.files);
    const unopened = bundles.flatMap((bundle) => bundle.problems);
    if (files.length === 0 && unopened.length > 0) return { runs: [], problems: unopened };
    options.onOpen?.(files.reduce((bytes, { size }) => bytes + size, 0));
    const { problems, ...imported } = settle(whileHeapLasts(importFiles(files, options)), options);
    return { ...imported, problems: unopened.concat(problems) };
  } finally {
    await Promise.all(bundles.map((bundle) => bundle.close()));
  }
}

function* whileHeapLasts(events: Iterable<ImportEvent>): Generator<ImportEvent> {
  for (const event of events) {
    yield event;
    if (event.type !== 'run') continue;
    const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
    if (used > limit * FULL_HEAP) {
      throw new Error(
        `These runs do not fit in ${sizeText(limit)} of memory. Read a part of them, or upload them to a server, which holds one at a time.`,
      );
    }
  }
}
