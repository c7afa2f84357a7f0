import { group } from 'd3-array';
import { digest } from '@/lib/trace/digest';
import { contentId } from '@/lib/trace/identity';
import type { RunSource } from '@/lib/trace/run';
import { mainModel } from '../finish/derive';
import type { Scrubber } from '../finish/scrub';
import type { RunDraft } from '../importer';
import { rowsDiffer } from '../merge/record';
import type { Reading, Remark, Unit } from '../units';
import { matchOutcomes, type Matching, type MatchKey } from './match';
import { putReportsForRows } from './summaries';
import { identifyRows, type PendingRecord, type Table } from './tables';

export const AMBIGUOUS =
  'Left ungraded: the outcomes in this bundle do not tell this run from other runs of its task. ' +
  'Give each outcome a trial or a run id.';

/** A draft, with the file and the table that it comes from. */
export interface PlacedDraft {
  draft: RunDraft;
  source: RunSource;
  table?: Table;
  standsFor?: PendingRecord['standsFor'];
}

/** A run's draft with the outcome that is about it, or a remark. */
export type JoinedReading = (PlacedDraft & { outcome?: PlacedDraft }) | Remark;

/** Joins a bundle's outcomes to its runs: add both, `match`, then pass each unit's readings through `apply`. */
export class OutcomeJoin {
  private readonly tables = new Map<Unit, PlacedDraft[]>();
  private readonly runs: MatchKey[] = [];
  /** The position of each unit's first run. */
  private readonly offsets = new Map<Unit, number>();
  /** Each outcome, followed by those of later tables that have its id, and so correct it. */
  private outcomes: PlacedDraft[][] = [];
  private joined = new Set<PlacedDraft>();
  private matching: Matching = { outcomeOf: new Map(), ambiguous: new Set() };

  constructor(private readonly scrub: Scrubber) {}

  addOutcomes(unit: Unit, readings: readonly Reading[]): void {
    const drafts = readings.flatMap((reading) => ('draft' in reading ? [placed(reading, unit)] : []));
    this.tables.set(unit, identifyRows(this.scrub.text(unit.path), drafts));
  }

  dropOutcomes(unit: Unit): void {
    this.tables.delete(unit);
  }

  hasOutcomes(): boolean {
    return this.tables.size > 0;
  }

  isTable(unit: Unit): boolean {
    return this.tables.has(unit);
  }

  addRuns(unit: Unit, readings: Iterable<Reading>): void {
    this.offsets.set(unit, this.runs.length);
    for (const reading of readings) {
      if (!('draft' in reading)) continue;
      const { draft } = reading;
      this.runs.push({ ...this.keyOf(draft, unit), fingerprint: fingerprintOf(draft) });
    }
  }

  match(): void {
    putReportsForRows(this.tables);
    // A row that Faultline exported has its run's id, and needs no matching.
    const all = [...this.tables.values()].flat().filter(({ draft }) => !draft.isCopy);
    const rows = group(all, (row) =>
      row.table && !row.standsFor ? row : (row.draft.aliases?.[0] ?? row.draft.id),
    );
    this.outcomes = [...rows.values()].flatMap(statesOfRows);
    const keys = this.outcomes.map((states) =>
      states
        .map(({ draft, source }) => this.keyOf(draft, source))
        .reduce((earlier, later) => ({ ...later, task: later.task ?? earlier.task })),
    );
    this.matching = matchOutcomes(keys, this.runs);
    this.joined = new Set(
      [...this.matching.outcomeOf.values()].flatMap((position) => this.outcomes[position] ?? []),
    );
  }

  /** A table's outcomes that found no run, or another unit's runs with their outcomes. */
  *apply(unit: Unit, readings: Iterable<Reading>): Generator<JoinedReading> {
    const outcomes = this.tables.get(unit);
    for (const outcome of outcomes ?? []) if (!this.joined.has(outcome)) yield outcome;
    let position = this.offsets.get(unit);
    for (const reading of readings) {
      if (!('draft' in reading)) yield reading;
      else if (position !== undefined) yield* this.withOutcome(placed(reading, unit), position++);
      else if (!outcomes) yield placed(reading, unit);
    }
  }

  private withOutcome(run: PlacedDraft, position: number): JoinedReading[] {
    const { draft } = run;
    if (this.matching.ambiguous.has(position))
      return [{ ...run, draft: { ...draft, warnings: [...(draft.warnings ?? []), AMBIGUOUS] } }];
    const [outcome, ...corrections] = this.outcomes[this.matching.outcomeOf.get(position) ?? -1] ?? [];
    return [{ ...run, outcome }, ...corrections];
  }

  private keyOf(draft: RunDraft, { path }: { path: string }): MatchKey {
    return {
      source: { path },
      sourceId: draft.sourceId ?? null,
      suite: draft.suite ?? null,
      task: draft.task ?? null,
      harness: draft.harness ?? null,
      model: draft.model ?? mainModel(draft.spans ?? []),
      trial: draft.trial ?? null,
      outcome: draft.outcome ?? 'unknown',
      score: draft.score ?? null,
      slot: draft.slot ?? null,
    };
  }
}

/** Sorts rows that have one id into the states of each run that they name. */
function statesOfRows(rows: readonly PlacedDraft[]): PlacedDraft[][] {
  const runs: PlacedDraft[][] = [];
  for (const row of rows) {
    const [own, other] = runs.filter(([first = row]) => !rowsDiffer(first.draft, row.draft));
    if (own && !other) own.push(row);
    else runs.push([row]);
  }
  return runs;
}

function placed({ draft, format }: Exclude<Reading, Remark>, { path }: Unit): PlacedDraft {
  return { draft, source: { path, format } };
}

/** The same for the parts and the states of one run. Two runs may claim one id, so how a run opens counts too. */
function fingerprintOf(draft: RunDraft): string {
  const { id, sourceId, task, spans = [] } = draft;
  if (draft.raw) return digest([id, sourceId]);
  if (!id && !sourceId) return digest([task, draft.score, contentId(draft)]);
  const opening = spans.slice(0, spans.findIndex(({ kind }) => kind === 'llm') + 1 || undefined);
  return digest([id, sourceId, task, contentId({ ...draft, spans: opening })]);
}
