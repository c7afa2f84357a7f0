import { bundleLine } from '@/lib/export/bundle';
import { csvLine, csvText } from '@/lib/export/csv';
import type { RunFilter } from '@/lib/review/run-filter';
import { listWithLostAttempts } from './retries';
import { listRunIds, listRuns, type RunRow } from './run-list';
import { loadRun } from './run-load';
import { findJudged } from './run-view';

const PAGE_SIZE = 500;

/** The first columns are those of a table of outcomes, so the file can be imported again. */
const CSV_COLUMNS: Record<string, (run: RunRow) => string | number | null> = {
  suite: (run) => run.suite,
  task: (run) => run.task,
  harness: (run) => run.harness,
  model: (run) => run.model,
  trial: (run) => run.trial,
  outcome: (run) => run.outcome,
  score: (run) => run.score,
  started_at: (run) => run.startedAt,
  input_tokens: (run) => run.tokens.input,
  cached_tokens: (run) => run.tokens.cached,
  output_tokens: (run) => run.tokens.output,
  cost_usd: (run) => run.costUsd,
  side: (run) => run.verdict?.side ?? null,
  mode: (run) => run.verdict?.mode ?? null,
  review: (run) => run.verdict?.state ?? null,
  confidence: (run) => run.confidence,
  summary: (run) => run.summary,
  faultline_id: (run) => run.id,
};

/** The matching runs, their lost attempts and their reviews as a Faultline bundle, one run in memory at a time. */
export async function* exportBundle(projectId: string, filter: RunFilter): AsyncGenerator<string> {
  for (const { id } of await listWithLostAttempts(projectId, filter)) {
    const run = await loadRun(projectId, id);
    if (run) yield bundleLine(run, (await findJudged(projectId, [id])).get(id)?.reviews ?? []);
  }
}

export async function* exportCsv(projectId: string, filter: RunFilter): AsyncGenerator<string> {
  yield csvText(Object.keys(CSV_COLUMNS), []);
  // The ids are fixed first, so that a run which arrives meanwhile cannot shift the pages.
  const ids = await listRunIds(projectId, filter);
  for (let start = 0; start < ids.length; start += PAGE_SIZE) {
    const id = ids.slice(start, start + PAGE_SIZE);
    const { runs } = await listRuns(projectId, {
      id,
      sort: 'task',
      order: 'asc',
      cursor: 0,
      limit: PAGE_SIZE,
    });
    yield runs.map((run) => csvLine(Object.values(CSV_COLUMNS).map((cell) => cell(run)))).join('');
  }
}
