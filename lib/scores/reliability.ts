import { group } from 'd3-array';
import { blameOf } from '@/lib/review/blame';
import { isSide, type Blame } from '@/lib/taxonomy/sides';
import { isLost } from '@/lib/trace/run';
import type { ScoredRun } from './scored-run';
import { average, hasOutcome } from './task-means';

export const HARNESS_COMPONENTS = ['set-up', 'loop', 'tools', 'context', 'memory', 'unspecified'] as const;
export type HarnessComponent = (typeof HARNESS_COMPONENTS)[number];

/** A reviewer may give the harness any mode, so the model's context and memory modes are here too. */
export const COMPONENT_MODES: Record<HarnessComponent, readonly string[]> = {
  'set-up': ['harness-setup', 'harness-configuration'],
  loop: ['harness-crash', 'harness-recovery', 'action-dropped'],
  tools: ['mistranslation'],
  context: ['context-overflow', 'context-rationale-erosion', 'state-tracking', 'goal-drift'],
  memory: [
    'missed-write',
    'state-staleness',
    'overgeneralization',
    'memory-rationale-erosion',
    'memory-pollution',
    'memory-redundancy',
    'missed-read',
    'memory-following',
  ],
  unspecified: [],
};

/** `low` counts every unexplained or undetermined failure against the harness, and `high` none. */
export interface Bounds {
  low: number;
  high: number;
}

export interface Reliability {
  harness: string | null;
  models: number;
  /** The runs counted: those with an outcome that the environment did not void. */
  runs: number;
  voided: number;
  /** The lost attempts among `runs` and `voided`. */
  retried: number;
  faults: number;
  unexplained: number;
  undetermined: number;
  /** Each is a mean over the models. Null where the harness has no traced run to count. */
  shares: {
    /** Runs with no harness-side root. */
    sound: Bounds;
    /** Runs with no harness-side finding at all. */
    clean: Bounds;
    /** With `sound.low`, these three add up to 1. */
    unexplained: number;
    undetermined: number;
    faults: number;
    /** Runs whose root is in each component. They add up to `faults`. */
    components: Record<HarnessComponent, number>;
  } | null;
}

export const isVoided = (run: ScoredRun): boolean => isLost(run.outcome) && run.side === 'environment';
export const isHarnessFault = (run: ScoredRun): boolean => run.side === 'harness';

export const isLostAs =
  (blame: Blame) =>
  (run: ScoredRun): boolean =>
    isLost(run.outcome) && blameOf(run) === blame;

/** No side is shown to be at fault, so the harness is not cleared. */
const isOpen = (run: ScoredRun): boolean => isLost(run.outcome) && !isSide(blameOf(run));

const hasHarnessFinding = (run: ScoredRun): boolean =>
  isHarnessFault(run) || run.findings.some(({ side }) => side === 'harness');

export function componentOf(mode: string | null): HarnessComponent {
  return (
    HARNESS_COMPONENTS.find((component) => COMPONENT_MODES[component].includes(mode ?? '')) ?? 'unspecified'
  );
}

/**
 * One for each harness, most reliable first by the lower bound, so that logging less never ranks higher.
 * `runs` are all attempts, the lost ones too: a retry must not hide a fault.
 */
export function harnessReliability(runs: readonly ScoredRun[]): Reliability[] {
  return [...group(runs.filter(hasOutcome), (run) => run.harness)]
    .map(([harness, own]) => reliabilityOf(harness, own))
    .sort(
      (a, b) =>
        (b.shares?.sound.low ?? -1) - (a.shares?.sound.low ?? -1) ||
        String(a.harness).localeCompare(String(b.harness), 'en'),
    );
}

function reliabilityOf(harness: string | null, all: readonly ScoredRun[]): Reliability {
  const runs = all.filter((run) => !isVoided(run));
  const models = [...group(runs, (run) => run.model).values()];
  const share = (holds: (run: ScoredRun) => boolean): number =>
    average(models, (own) => own.filter(holds).length / own.length);
  const without = (fault: (run: ScoredRun) => boolean): Bounds => ({
    low: share((run) => !fault(run) && !isOpen(run)),
    high: share((run) => !fault(run)),
  });
  const components = Object.fromEntries(
    HARNESS_COMPONENTS.map((component) => [
      component,
      share((run) => isHarnessFault(run) && componentOf(run.mode) === component),
    ]),
  ) as Record<HarnessComponent, number>;
  return {
    harness,
    models: models.length,
    runs: runs.length,
    voided: all.length - runs.length,
    retried: all.filter((run) => run.retried).length,
    faults: runs.filter(isHarnessFault).length,
    unexplained: runs.filter(isLostAs('unexplained')).length,
    undetermined: runs.filter(isLostAs('undetermined')).length,
    shares: runs.some((run) => run.traced)
      ? {
          sound: without(isHarnessFault),
          clean: without(hasHarnessFinding),
          unexplained: share(isLostAs('unexplained')),
          undetermined: share(isLostAs('undetermined')),
          faults: share(isHarnessFault),
          components,
        }
      : null,
  };
}
