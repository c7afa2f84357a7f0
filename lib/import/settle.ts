import { sort } from 'd3-array';
import type { TracedAnalysis } from '@/lib/analysis/carried';
import type { Review } from '@/lib/review/verdict';
import { joinNamings, knownNames, NO_NAMING, withNames, type Naming } from '@/lib/trace/names';
import { findRetries } from '@/lib/trace/retries';
import type { Run } from '@/lib/trace/run';
import { createScrubber, type Scrubber } from './finish/scrub';
import type { Problem } from './importer';
import { foldRecords } from './merge/fold';
import { namingAfter } from './merge/naming';
import {
  displaced,
  findHome,
  hasSameSteps,
  idsToFind,
  isBare,
  keyOf,
  speaksOf,
  type Holder,
  type RecordKey,
  type RunRecord,
} from './merge/record';
import {
  inTable,
  openingOf,
  placeTable,
  repeats,
  rivalNotice,
  tableName,
  TABLES_COMPARED,
  type KnownTable,
  type PendingRecord,
  type Table,
} from './outcomes/tables';
import type { ImportEvent, ImportOptions } from './pipeline';

export interface Imported {
  runs: Run[];
  problems: Problem[];
  /** What to know of files that were not refused. Only where there is something. */
  notices?: Problem[];
  /** By the id of a retry, the attempts that it replaced, which are not in `runs`. Only where there are some. */
  lostAttempts?: Map<string, Run[]>;
  /** By run id. Only where an exported bundle carried some. */
  reviews?: Map<string, Review[]>;
  /** Only where an exported bundle carried some. */
  analyses?: TracedAnalysis[];
}

/** Gathers an import in memory, with each attempt as one run. `options` are those that it was made with. */
export function settle(events: Iterable<ImportEvent>, options: ImportOptions = {}): Imported {
  const attempts = new Attempts(createScrubber(options.redactPatterns), joinNamings(options));
  const problems: Problem[] = [];
  const notices: Problem[] = [];
  const analyses: TracedAnalysis[] = [];
  const tables = new Tables();
  const placed = ({ table, ...record }: PendingRecord): RunRecord => {
    if (!table) return record;
    const known = tables.place(table);
    const row = inTable(record, known.id);
    known.rowIds.push(row.run.id);
    return row;
  };

  for (const event of events) {
    if (event.type === 'problem') problems.push(event.problem);
    else if (event.type === 'notice') notices.push(event.notice);
    else if (event.type === 'run') {
      attempts.add(placed(event), event.outcome && placed(event.outcome), event.reviews);
      for (const analysis of event.analyses ?? []) analyses.push(analysis);
    }
  }
  for (const { rival, rowIds, ...table } of tables.all.values()) {
    if (rival && attempts.knownAs(rowIds).some(isBare))
      notices.push({ path: table.path, message: rivalNotice(rival.path, repeats(table, rival)) });
  }

  const runs = [...attempts.all].map((attempt) => attempts.runOf(attempt));
  const reviews = new Map(
    [...attempts.all].flatMap(({ id, reviews }) => (reviews.length ? [[id, reviews]] : [])),
  );
  const retries = findRetries(runs);
  const lostAttempts = new Map<string, Run[]>();
  for (const [lost, { id }] of retries) lostAttempts.set(id, [...(lostAttempts.get(id) ?? []), lost]);
  return {
    runs: runs.filter((run) => !retries.has(run)),
    problems,
    ...(notices.length > 0 && { notices }),
    ...(lostAttempts.size > 0 && { lostAttempts }),
    ...(reviews.size > 0 && { reviews }),
    ...(analyses.length > 0 && { analyses }),
  };
}

interface PlacedTable extends KnownTable {
  arrival: number;
  rival: KnownTable | null;
  rowIds: string[];
}

class Tables {
  readonly all = new Map<Table, PlacedTable>();
  private readonly latest = new Map<string, PlacedTable[]>();

  place(table: Table): PlacedTable {
    const known = this.all.get(table);
    if (known) return known;
    const keys = [`path ${table.path}`, `name ${tableName(table.path)}`, `opening ${openingOf(table)}`];
    const alike = sort(new Set(keys.flatMap((key) => this.latest.get(key) ?? [])), ({ arrival }) => arrival);
    const placed = {
      ...table,
      ...placeTable(table, {}, alike),
      labels: {},
      arrival: this.all.size,
      rowIds: [],
    };
    this.all.set(table, placed);
    for (const key of keys)
      this.latest.set(key, [...(this.latest.get(key) ?? []), placed].slice(-TABLES_COMPARED));
    return placed;
  }
}

interface Attempt extends Holder, Naming {
  knownAs: string[];
  records: (RunRecord & RecordKey & { arrival: number })[];
  reviews: Review[];
}

class Attempts {
  readonly all = new Set<Attempt>();
  private readonly byId = new Map<string, Set<Attempt>>();
  private arrivals = 0;

  constructor(
    private readonly scrub: Scrubber,
    private readonly asked: Naming,
  ) {}

  add(record: RunRecord, outcome: RunRecord | undefined, reviews: Review[] = []): void {
    const found = this.knownAs(idsToFind(record, outcome));
    const same = found.filter(
      (attempt) => speaksOf(record, attempt) ?? hasSameSteps(record, attempt.records),
    );
    const place = findHome(record, outcome, found, same);
    if (place === 'displaced') return this.add(displaced(record), outcome, reviews);

    const home = place.home ?? { ...record.run, ...NO_NAMING, knownAs: [], records: [], reviews: [] };
    const sourceNames = knownNames((field) => home[field]);
    const naming = namingAfter(place.home && { ...home, sourceNames }, record, outcome);
    Object.assign(home, joinNamings(...place.absorbed, naming));
    const own = [record, outcome ?? []]
      .flat()
      .map((one) => ({ ...one, ...keyOf(one), arrival: this.arrivals++ }));
    home.records = [...home.records, ...place.absorbed.flatMap(({ records }) => records), ...own];
    home.records.sort((a, b) => a.arrival - b.arrival);
    home.knownAs = [...new Set(home.records.flatMap(({ ids }) => ids))];
    // Reviews are only ever added to, so the longest history is the latest.
    for (const history of [...place.absorbed.map((other) => other.reviews), reviews])
      if (history.length > home.reviews.length) home.reviews = history;
    for (const other of place.absorbed) this.all.delete(other);
    this.all.add(home);
    for (const known of home.knownAs)
      this.byId.set(known, (this.byId.get(known) ?? new Set<Attempt>()).add(home));
  }

  knownAs(ids: readonly string[]): Attempt[] {
    const found = new Set(ids.flatMap((id) => [...(this.byId.get(id) ?? [])]));
    return [...found].filter((attempt) => this.all.has(attempt));
  }

  runOf(attempt: Attempt): Run {
    return withNames(foldRecords(attempt.id, attempt.records, this.scrub), joinNamings(attempt, this.asked));
  }
}
