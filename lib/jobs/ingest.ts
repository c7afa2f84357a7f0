import { openUpload } from '@/lib/bundle/open';
import type { Problem } from '@/lib/import/importer';
import { importFiles } from '@/lib/import/pipeline';
import { listedProblems, MOST_PROBLEMS } from '@/lib/import/problems';
import type { Settings } from '@/lib/settings/settings';
import { readBlob } from '@/lib/store/blobs/blobs';
import { UNREAD } from '@/lib/store/blobs/discard';
import { scratchDir } from '@/lib/store/blobs/scratch';
import { findBundle, finishReading, setBundleStage, type Bundle } from '@/lib/store/bundles';
import { outageOf } from '@/lib/store/outage';
import type { Job } from '@/lib/store/queue';
import { errorMessage } from '@/lib/words/errors';
import { Intake } from './intake';
import { throttled } from './throttle';

/** Reads an uploaded bundle into runs. It can be repeated from any point: a stored run is not stored again. */
export async function ingest({ data, lastAttempt }: Job<'ingest'>, settings: Settings): Promise<void> {
  const bundle = await findBundle(data.bundleId);
  if (!bundle || !UNREAD.includes(bundle.stage)) return;

  const problems: Problem[] = [];
  const notices: Problem[] = [];
  let runs = 0;
  try {
    await setBundleStage([bundle.id], 'reading', 0);
    runs = await readBundle(bundle, settings, problems, notices);
  } catch (error) {
    if (!lastAttempt || outageOf(error)) throw error;
    problems.unshift({
      path: bundle.name,
      message: `It could not be read to its end: ${errorMessage(error)}`,
    });
  }
  await finishReading(
    bundle,
    { problems: listedProblems(problems, bundle.name), notices: notices.slice(0, MOST_PROBLEMS.upload) },
    runs === 0,
  );
}

async function readBundle(
  bundle: Bundle,
  { redactPatterns }: Settings,
  problems: Problem[],
  notices: Problem[],
): Promise<number> {
  const bytes = await readBlob(bundle.id);
  if (!bytes)
    throw new Error('Its bytes are not in the blob store. Do all processes share one data folder or bucket?');
  const opened = await openUpload(bytes, { name: bundle.name, scratchDir: scratchDir() });
  const report = throttled((share: number) => setBundleStage([bundle.id], 'reading', share));
  const intake = new Intake(bundle, redactPatterns);
  let runs = 0;
  try {
    for (const problem of opened.problems) problems.push(problem);
    if (opened.files.length === 0 && problems.length > 0) return 0;
    for (const event of importFiles(opened.files, { redactPatterns })) {
      if (event.type === 'progress') await report(event.done / Math.max(1, event.total));
      else if (event.type === 'problem') problems.push(event.problem);
      else if (event.type === 'notice') notices.push(event.notice);
      else {
        runs++;
        await intake.add(event);
      }
    }
    await intake.finish(problems);
    return runs;
  } finally {
    await opened.close();
  }
}
