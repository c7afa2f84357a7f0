// Runs the reference harness with faults whose cause is known, and holds the engine's verdicts against them.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readPaths } from '@/lib/bundle/read-paths';
import { diagnoseAll } from '@/lib/diagnose/engine';
import { probeOf } from '@/lib/scores/trial-runs';
import type { Run } from '@/lib/trace/run';
import { runGrid, type PlannedRun } from '@/lib/trial/grid';
import { installHarness, loadHarness, type Harness } from '@/lib/trial/harness';
import type { Plant } from '@/lib/trial/probes/plants';
import type { Probe } from '@/lib/trial/probes/scenario';
import { runPlant, runProbe } from '@/lib/trial/run-scenario';

/** Each fault of harnesses/reference.mjs, and the probes that it must fail. */
export const FAULTS: Record<string, string[]> = {
  'ignores-retry-after': ['rate-limit'],
  'no-retry': ['server-error', 'retry-once'],
  'no-reconnect': ['connection-lost'],
  'no-retry-after-cut': ['reply-cut'],
  'stops-on-empty': ['empty-reply'],
  'stops-on-length': ['length-stop'],
  'no-compaction': ['context-length'],
  'repeats-on-retry': ['retry-once'],
  'first-call-only': ['parallel-calls', 'parallel-results'],
  'results-by-arrival': ['parallel-results'],
  'text-ends-the-run': ['text-and-call'],
  'trusts-the-stop-reason': ['call-marked-stop'],
  'dies-on-bad-json': ['malformed-arguments'],
  'dies-on-missing-argument': ['missing-argument'],
  'dies-on-unknown-tool': ['unknown-tool'],
  'last-piece-only': ['split-arguments'],
  'ascii-only': ['awkward-characters'],
  'reuses-results': ['repeated-call'],
  'dies-when-a-tool-throws': ['tool-throws'],
  'no-tool-timeout': ['tool-hangs'],
  'silent-cut': ['huge-output'],
  'no-cut': ['huge-output'],
  'strict-utf8': ['invalid-utf8'],
  'hides-exit-code': ['exit-code'],
  'drops-stderr': ['standard-error'],
  'skips-empty-results': ['empty-output'],
  'forgets-the-start': ['constraint-kept'],
  'cuts-task': ['long-task'],
  'no-resume': ['restart'],
  'silent-limit': ['step-limit'],
  'hides-failure': ['no-false-success'],
  'leaves-children': ['nothing-left-running'],
};

export function referenceWith(faults: string[], name = faults.join('+') || 'reference'): Harness {
  return { ...loadHarness('reference', ''), name, env: { FAULTS: faults.join() } };
}

export interface Staged {
  harness: Harness;
  scenario: Probe | Plant;
  fault: boolean;
}

export interface Played extends Staged {
  run: Run;
  plantedAt: number | null;
}

/** `out` gets the runs' folders. */
export async function playAll(
  staged: Staged[],
  { out = '', concurrency = 6, cache = '' } = {},
): Promise<Played[]> {
  const scratch = mkdtempSync(path.join(tmpdir(), 'planted-'));
  const planted: (number | null)[] = [];
  const runs = staged.map((each, index): PlannedRun => {
    const { harness, scenario, fault } = each;
    return {
      ...{ harness, folder: `${index}`, fields: { task: scenario.id } },
      play: async (stage) =>
        (planted[index] = await ('side' in scenario
          ? runPlant(stage, scenario, fault)
          : runProbe(stage, scenario, fault))),
    };
  });
  const installs = new Map(
    staged.map(({ harness }) => [harness.name, installHarness(harness, cache || scratch, () => undefined)]),
  );
  const folder = out || path.join(scratch, 'runs');
  await runGrid(runs, {
    out: folder,
    installs,
    concurrency,
    timeoutSeconds: 120,
    sandbox: null,
    wrapper: [],
    signal: new AbortController().signal,
  });
  const read = await readPaths([folder]);
  if (read.problems.length > 0) throw new Error(JSON.stringify(read.problems));
  return read.runs
    .map((run) => ({ run, index: Number(path.basename(run.source.path)) }))
    .sort((a, b) => a.index - b.index)
    .map(({ run, index }) => ({ ...staged[index]!, run, plantedAt: planted[index] ?? null }));
}

export const verdictOn = ({ run }: Played) => probeOf(run)?.verdict;

/** The engine's reading of one run alone, with nothing in it that names the scenario or the fault. */
export function judge({ run, scenario, plantedAt }: Played) {
  const { probe, ...environment } = run.environment;
  const [diagnosis] = diagnoseAll([
    {
      ...run,
      environment,
      suite: null,
      task: null,
      harness: null,
      model: null,
      source: { ...run.source, path: 'run' },
    },
  ]);
  const { attribution, findings, unearnedPass } = diagnosis!;
  const root = run.spans.find(({ id }) => id === attribution?.root?.spanId);
  const wanted = 'side' in scenario ? scenario.root : (ROOTS[scenario.id] ?? 'reply');
  const isRoot = {
    reply: (root?.kind === 'llm' || root?.kind === 'tool') && root.source.index === plantedAt,
    task: root?.kind === 'user',
    compaction: root?.role === 'compaction',
    sandbox: root?.role === 'sandbox',
    verifier: root?.kind === 'grader',
  }[wanted];
  return {
    attribution,
    rightSide: attribution?.side === ('side' in scenario ? scenario.side : 'harness'),
    rightRoot: isRoot,
    trivialRoot:
      wanted === 'reply' && run.spans.findLast(({ kind }) => kind === 'llm')?.source.index === plantedAt,
    blames:
      attribution !== null ||
      unearnedPass ||
      findings.some(({ severity, recovered }) => severity === 'high' && !recovered),
  };
}

/** The probes whose fault lies in what the harness sent, and in no reply. */
const ROOTS: Record<string, 'compaction' | 'task'> = {
  'constraint-kept': 'compaction',
  restart: 'compaction',
  'long-task': 'task',
};
