// The worker's part in live traces: make a run of each trace that has new spans, and have it diagnosed once it settles.
import { finishRun } from '@/lib/import/finish/run';
import { createScrubber, type Scrubber } from '@/lib/import/finish/scrub';
import type { RunDraft } from '@/lib/import/importer';
import type { RunRecord } from '@/lib/import/merge/record';
import { assembleTrace } from '@/lib/import/tracing/assemble';
import type { RawSpan } from '@/lib/import/tracing/raw-span';
import { log } from '@/lib/settings/log';
import type { Settings } from '@/lib/settings/settings';
import { requestDiagnosis } from '@/lib/store/diagnoses';
import { joinLiveOutcomes } from '@/lib/store/late-outcomes';
import { loadSpans } from '@/lib/store/live-batches';
import { markAssembled, takeDueTraces, type DueTrace, type Turn } from '@/lib/store/live-traces';
import { findProject } from '@/lib/store/projects';
import { saveRecords } from '@/lib/store/run-save';
import type { Run } from '@/lib/trace/run';
import { errorMessage } from '@/lib/words/errors';
import { QUIET_MS } from './live-receive';

const LIVE_SOURCE = { path: 'v1/traces', format: 'otlp' };
const TRACES_PER_TURN = 200;

/** Keeps each transaction short: on embedded Postgres, requests wait for it. */
const GROUP_BYTES = 4 * 2 ** 20;

/**
 * A trace is left for ten times as long as it took to assemble, so that one large trace cannot take all the time.
 * A very large one is left for less, so that its run is not minutes behind.
 */
const restAfter = (tookMs: number): number => Math.min(tookMs * 10, tookMs * 2 + 15_000);

const NO_ROOT = 'The root span has not come, so the run may be incomplete.';

interface Assembled extends Turn {
  record: RunRecord;
}

/** Assembles some of the traces that are due. False where none was. */
export async function assembleDueTraces(settings: Settings, now = new Date()): Promise<boolean> {
  const traces = await takeDueTraces(now, TRACES_PER_TURN);
  const groups = groupsOf(traces);
  for (const group of groups) {
    await assembleGroup(group, settings, now).catch(async (error: unknown) => {
      // Each is tried alone, so that one cannot hold up the others. That one is due again when its lease runs out.
      if (group.length > 1) for (const trace of group) groups.push([trace]);
      else if (await findProject(group[0]?.projectId ?? ''))
        log().error({ runId: group[0]?.runId, err: error }, 'A live run could not be stored.');
    });
  }
  return traces.length > 0;
}

/** Traces of one project that are small enough to be read and written together. */
function groupsOf(traces: readonly DueTrace[]): DueTrace[][] {
  const groups: DueTrace[][] = [];
  let bytes = 0;
  for (const trace of traces.toSorted((a, b) => a.projectId.localeCompare(b.projectId))) {
    const group = groups.at(-1);
    bytes += trace.receivedBytes;
    if (group?.[0]?.projectId === trace.projectId && bytes <= GROUP_BYTES) group.push(trace);
    else {
      groups.push([trace]);
      bytes = trace.receivedBytes;
    }
  }
  return groups;
}

/** It can be repeated from any point: a trace stays due until the last step. */
async function assembleGroup(traces: readonly DueTrace[], settings: Settings, now: Date): Promise<void> {
  const projectId = traces[0]?.projectId ?? '';
  const scrub = createScrubber(settings.redactPatterns);
  const loading = performance.now();
  const spansByKey = await loadSpans(traces);
  const loadMs = (performance.now() - loading) / traces.length;
  const turns: Assembled[] = [];
  for (const trace of traces) {
    const spans = spansByKey.get(trace.key) ?? [];
    const end = new Date(
      trace.lastSpanAt.getTime() + (trace.hasRoot ? QUIET_MS : settings.liveIdleSeconds * 1000),
    );
    const isOpen = now < end;
    const began = performance.now();
    const run = runOf(spans, trace, isOpen, scrub);
    const restsUntil = new Date(now.getTime() + restAfter(loadMs + performance.now() - began));
    const record = { run, raw: { spans, warnings: run.warnings } };
    turns.push({ trace, record, restsUntil, settlesAt: isOpen ? end : null });
  }
  await saveTurns(projectId, turns);
  const settled = turns.filter(({ settlesAt }) => settlesAt === null);
  if (settled.length > 0) {
    await joinLiveOutcomes(
      projectId,
      settled.flatMap(({ record }) => record.run.sourceId ?? []),
    );
    await requestDiagnosis(projectId);
  }
  await markAssembled(turns);
}

async function saveTurns(projectId: string, turns: readonly Assembled[]): Promise<void> {
  // An upload of the same trace may hold more than has come so far, so the two are put together once it has settled.
  const isDue = ({ trace, settlesAt }: Assembled): boolean =>
    settlesAt === null || trace.runPath === null || trace.runPath === LIVE_SOURCE.path;
  await saveRecords(projectId, turns.filter(isDue), { isLive: true });
}

/** A trace that cannot be made into a run, as one over the limit of spans, becomes an empty run that says why. */
function runOf(
  spans: readonly RawSpan[],
  { runId, hasRoot }: DueTrace,
  isOpen: boolean,
  scrub: Scrubber,
): Run {
  try {
    const draft = assembleTrace(spans, LIVE_SOURCE.path);
    return finishRun({ ...draft, id: runId, ...standing(draft, hasRoot, isOpen) }, LIVE_SOURCE, scrub);
  } catch (error) {
    const warnings = [`Its spans are stored, but could not be read: ${errorMessage(error)}`];
    return finishRun({ id: runId, sourceId: spans[0]?.traceId, warnings }, LIVE_SOURCE, scrub);
  }
}

function standing(draft: RunDraft, hasRoot: boolean, isOpen: boolean): RunDraft {
  if (!isOpen) return hasRoot ? {} : { warnings: [NO_ROOT, ...(draft.warnings ?? [])] };
  const ending = { kind: 'open', name: null } as const;
  // Until its root is here, spans with no parent are to be expected, and a grade would have half a run blamed.
  return hasRoot ? { ending } : { ending, outcome: 'unknown', score: null, warnings: [] };
}
