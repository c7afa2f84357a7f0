// Runs of `faultline trial` that measure the harness or the grader, and not an agent: probes, and the do-nothing model.
import { group, mean } from 'd3-array';
import { probeResultSchema, type ProbeResult } from '@/lib/import/capture/record';
import { tryParseJson } from '@/lib/import/json';
import type { RunKind } from '@/lib/review/run-filter';
import type { Run } from '@/lib/trace/run';
import type { ScoredRun } from './scored-run';

export const PROBE_SUITE = 'faultline-probes';
export const DO_NOTHING = 'do-nothing';

export function probeOf({ environment }: Pick<Run, 'environment'>): ProbeResult | undefined {
  return environment.probe === undefined
    ? undefined
    : probeResultSchema.safeParse(tryParseJson(environment.probe)).data;
}

export function kindOf({ probe, model }: ScoredRun): RunKind {
  if (probe) return 'probe';
  return model === DO_NOTHING ? 'floor' : 'agent';
}

/** They stay out of an agent's scores, unless there is nothing else to score. */
export function agentRuns(runs: readonly ScoredRun[]): readonly ScoredRun[] {
  const kinds = group(runs, kindOf);
  return kinds.get('agent') ?? kinds.get('floor') ?? runs;
}

export interface CardCell extends Pick<ProbeResult, 'verdict' | 'why'> {
  probe: string;
  /** The run that shows the verdict. */
  runId: string;
  /** Of the repeats that got a verdict. */
  failed: number;
  repeats: number;
}

export interface CardColumn {
  harness: string | null;
  version: string | null;
  cells: CardCell[];
  passed: number;
  applicable: number;
  /** Null where no probe applies. */
  reliability: number | null;
}

/** One column for each version of each harness, the newest run first. A probe that fails in any repeat has failed. */
export function reportCard(runs: readonly ScoredRun[]): CardColumn[] {
  const probed = runs.filter(({ probe }) => probe).sort((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0));
  return [
    ...group(probed, ({ harness, harnessVersion }) => JSON.stringify([harness, harnessVersion])).values(),
  ].map((own) => {
    const cells = [...group(own, ({ probe }) => probe?.id ?? '')].flatMap(
      ([probe, played]) => cellOf(probe, played) ?? [],
    );
    const graded = cells.filter(({ verdict }) => verdict !== 'not applicable');
    return {
      ...{ harness: own[0]?.harness ?? null, version: own[0]?.harnessVersion ?? null, cells },
      passed: graded.filter(({ verdict }) => verdict === 'pass').length,
      applicable: graded.length,
      reliability: mean(graded, ({ verdict }) => Number(verdict === 'pass')) ?? null,
    };
  });
}

/** Where the control fails too, the fault is not what made the difference. */
function cellOf(probe: string, played: readonly ScoredRun[]): CardCell | null {
  const withVerdict = (control: boolean, verdict: string): ScoredRun[] =>
    played.filter((run) => run.probe?.control === control && run.probe.verdict === verdict);
  const [failed, passed, broken] = [
    withVerdict(false, 'fail'),
    withVerdict(false, 'pass'),
    withVerdict(true, 'fail'),
  ];
  const shown = broken[0] ?? failed[0] ?? passed[0] ?? withVerdict(false, 'not applicable')[0];
  if (!shown?.probe) return null;
  const verdict = shown.probe.control ? 'not applicable' : shown.probe.verdict;
  return {
    probe,
    verdict,
    why: shown.probe.why,
    runId: shown.id,
    failed: failed.length,
    repeats: failed.length + passed.length,
  };
}
