import { writeFile } from 'node:fs/promises';
import { comparableBoards } from '@/lib/scores/board';
import { htmlReport } from '@/lib/scores/reports/html-report';
import { readDefinitions } from '@/lib/store/definitions';
import { plural } from '@/lib/words/figures';
import type { AnalysisOptions } from './analyses';
import type { ReadingOptions } from './read-runs';
import { readScoredRuns, requireBaseline } from './read-scored-runs';
import { print } from './terminal';

export interface ReportOptions extends ReadingOptions, AnalysisOptions {
  out: string;
  title: string;
  baseline?: string;
}

export async function writeReport(paths: string[], options: ReportOptions): Promise<void> {
  const { out, title, baseline } = options;
  const { runs, attributions } = await readScoredRuns(paths, options);
  if (runs.length === 0) throw new Error('No run was found, so no report was written.');
  requireBaseline(runs, baseline);
  const boards = comparableBoards(runs, { baseline });
  const html = htmlReport({
    title,
    madeAt: Date.now(),
    boards,
    standings: new Map(),
    attributions,
    definitions: await readDefinitions(),
  });
  if (out === '-') return print(html);
  await writeFile(out, html);
  await print(`Wrote ${out}, on ${plural(runs.length, 'run')}.`);
}
