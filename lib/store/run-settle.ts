// Makes each unsettled run from its records again. It can be repeated from any point.
import { createScrubber, type Scrubber } from '@/lib/import/finish/scrub';
import { foldRecords } from '@/lib/import/merge/fold';
import { currentSettings } from '@/lib/settings/settings';
import type { Naming } from '@/lib/trace/names';
import { db, transaction, type Transaction } from './connection';
import { touchProject } from './projects';
import { contentOf, hashContent, replaceContent, type Content } from './run-content';
import { loadRecords } from './run-records';

const RUNS_PER_TURN = 100;

/** A turn ends early once its runs hold this many spans, since they wait in memory. */
const SPANS_PER_TURN = 10_000;

const STATE = {
  key: true,
  id: true,
  contentHash: true,
  labels: true,
  corrections: true,
  unsettled: true,
} as const;

interface State {
  key: number;
  id: string;
  contentHash: string;
  labels: unknown;
  corrections: unknown;
  unsettled: string | null;
}

interface Folded {
  state: State;
  /** Null where the run is as it was. */
  content: Content | null;
  /** Whether the run is its one record, which then needs no parts of its own. */
  isRecord: boolean;
  spans: number;
}

/** The caller queues their diagnosis. */
export async function settleRuns(
  projectId: string,
  scrub: Scrubber = createScrubber(currentSettings().redactPatterns),
): Promise<void> {
  for (;;) {
    const where = { projectId, unsettled: { not: null } };
    const states = await db().run.findMany({ where, select: STATE, take: RUNS_PER_TURN });
    if (states.length === 0) return;
    const folded: Folded[] = [];
    let spans = 0;
    for (const state of states) {
      const one = await fold(projectId, state, scrub);
      folded.push(one);
      if ((spans += one.spans) >= SPANS_PER_TURN) break;
    }
    await transaction((tx) => write(tx, projectId, folded));
  }
}

async function fold(projectId: string, state: State, scrub: Scrubber): Promise<Folded> {
  const records = await loadRecords(projectId, state.key);
  const [first] = records;
  if (!first) return { state, content: null, isRecord: false, spans: 0 };
  const run = foldRecords(state.id, records, scrub);
  const hash = hashContent(run);
  return {
    state,
    content: hash === state.contentHash ? null : contentOf(run, state as Naming, hash),
    isRecord: records.length === 1 && hashContent(first.run) === hash,
    spans: run.spans.length,
  };
}

/** A run that has changed again meanwhile stays unsettled, for the next turn. */
async function write(tx: Transaction, projectId: string, folded: readonly Folded[]): Promise<void> {
  await touchProject(tx, projectId);
  const keysOf = (some: readonly Folded[]): { in: number[] } => ({ in: some.map(({ state }) => state.key) });
  const now = await tx.run.findMany({ where: { key: keysOf(folded) }, select: STATE });
  const unchanged = new Set(now.map((state) => JSON.stringify(state)));
  const current = folded.filter(({ state }) => unchanged.has(JSON.stringify(state)));
  for (const { state, content } of current) if (content) await replaceContent(tx, state.key, content);
  const alone = keysOf(current.filter(({ isRecord }) => isRecord));
  await tx.runRecord.updateMany({ where: { runKey: alone }, data: { parts: [] } });
  await tx.run.updateMany({ where: { key: keysOf(current) }, data: { unsettled: null } });
}
