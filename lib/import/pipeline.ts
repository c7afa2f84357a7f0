// Files in, runs and problems out, one run at a time.
import { objectionTo, type TracedAnalysis } from '@/lib/analysis/carried';
import { scrubAnalysis } from '@/lib/analysis/scrub';
import type { Review } from '@/lib/review/verdict';
import { knownNames, type Naming } from '@/lib/trace/names';
import type { RunLabels } from '@/lib/trace/run';
import { traceDigest } from '@/lib/trace/trace-digest';
import { errorMessage } from '@/lib/words/errors';
import { plural } from '@/lib/words/figures';
import { createScrubber, type Scrubber } from './finish/scrub';
import { finishRun } from './finish/run';
import { FILE_IMPORTERS, FOLDER_IMPORTERS } from './formats';
import { Harvest } from './harvest';
import type { BundleFile, Problem } from './importer';
import { OutcomeJoin, type JoinedReading, type PlacedDraft } from './outcomes/join';
import type { PendingRecord } from './outcomes/tables';
import { whatWeRead } from './refusal';
import type { CachedFile } from './source/file';
import { buildTrees } from './source/folder';
import { surveyUnits } from './survey';
import { UnitReader, type Importers, type Remark } from './units';
import { neighbourWarnings } from './unread/neighbours';

export interface ImportOptions {
  /** Names for what the source leaves out, and names in place of the source's. `settle` applies them. */
  labels?: RunLabels;
  corrections?: RunLabels;
  /** Redacted as well as the built-in patterns. */
  redactPatterns?: RegExp[];
  /** In place of the lists in formats.ts. */
  importers?: Importers;
}

/** What a file says of one run. settle.ts, or the store, makes one run of all that is said of it. */
export interface RunEvent extends PendingRecord {
  type: 'run';
  /** The row or report of this bundle that is about the run. */
  outcome?: PendingRecord;
  /** Those that an exported bundle carried. */
  reviews?: Review[];
  analyses?: TracedAnalysis[];
}

export type ImportEvent =
  | RunEvent
  | { type: 'problem'; problem: Problem }
  | { type: 'notice'; notice: Problem }
  | { type: 'progress'; done: number; total: number };

export function* importFiles(files: BundleFile[], options: ImportOptions = {}): Generator<ImportEvent> {
  const importers = options.importers ?? { folders: FOLDER_IMPORTERS, files: FILE_IMPORTERS };
  const scrub = createScrubber(options.redactPatterns);
  const inUse = new Set<CachedFile>();
  const reader = new UnitReader(importers, inUse);
  const tops = buildTrees(files, inUse);
  const units = tops.flatMap((top) => reader.findUnits(top));
  // A file is met twice, in the survey and when it is read.
  const total = units.length + units.filter(({ kind }) => kind === 'file').length;
  let done = 0;

  yield { type: 'progress', done, total };
  for (const { path, notice } of files)
    if (notice) yield remarkEvent({ problem: { path, message: notice }, isNotice: true }, scrub);
  const surveying = surveyUnits(units, reader, new OutcomeJoin(scrub));
  let step = surveying.next();
  for (; !step.done; step = surveying.next()) yield { type: 'progress', done: ++done, total };
  const survey = step.value;

  const harvest = new Harvest();
  const neighbours = neighbourWarnings(units, survey.strangers());
  for (const unit of units) {
    for (const reading of survey.readingsOf(unit)) {
      harvest.note(
        unit,
        'draft' in reading ? { draft: reading.draft, format: reading.source.format } : reading,
      );
      if ('draft' in reading)
        yield* withAnalyses(finish(withWarnings(reading, neighbours.get(unit)), scrub), reading, scrub);
      else if (!reading.isOfUnread) yield remarkEvent(reading, scrub);
    }
    if (survey.isUsed(unit)) harvest.note(unit, null);
    reader.release();
    yield { type: 'progress', done: ++done, total };
  }

  for (const problem of harvest.refusals(tops, survey.strangers(), whatWeRead(importers)))
    yield remarkEvent({ problem }, scrub);
  for (const problem of harvest.notices(survey.strangers()))
    yield remarkEvent({ problem, isNotice: true }, scrub);
}

type DraftReading = Exclude<JoinedReading, Remark>;

function withWarnings(reading: DraftReading, warnings: string[] = []): DraftReading {
  const { draft } = reading;
  if (warnings.length === 0 || draft.source) return reading;
  return { ...reading, draft: { ...draft, warnings: warnings.concat(draft.warnings ?? []) } };
}

function finish(reading: DraftReading, scrub: Scrubber): ImportEvent {
  const recordOf = ({ draft, source, table, standsFor }: PlacedDraft): PendingRecord => {
    return {
      run: finishRun(draft, source, scrub),
      naming: draft.naming && scrubbed(draft.naming, scrub),
      isCopy: draft.isCopy ?? draft.source !== undefined,
      isRegrade: draft.isRegrade,
      pairing: draft.pairing,
      raw: draft.raw,
      table,
      standsFor,
    };
  };
  try {
    const reviews = reading.draft.reviews?.map(scrub.review);
    return {
      type: 'run',
      ...recordOf(reading),
      outcome: reading.outcome && recordOf(reading.outcome),
      ...(reviews?.length && { reviews }),
    };
  } catch (error) {
    return remarkEvent({ problem: { path: reading.source.path, message: errorMessage(error) } }, scrub);
  }
}

/** Adds those of an exported run's analyses that hold up against it. The run comes in whatever is wrong with them. */
function* withAnalyses(
  event: ImportEvent,
  { draft, source }: DraftReading,
  scrub: Scrubber,
): Generator<ImportEvent> {
  const { analyses: given = [] } = draft;
  if (event.type !== 'run' || given.length === 0) {
    yield event;
    return;
  }
  const { run } = event;
  const trace = traceDigest(run);
  const analyses = given.flatMap((each) =>
    each && !objectionTo(each, run)
      ? { runId: run.id, trace, analysis: scrubAnalysis(each, (text) => scrub.text(text)) }
      : [],
  );
  yield { ...event, analyses };
  if (analyses.length === given.length) return;
  const message = `Left out ${plural(given.length - analyses.length, 'analysis', 'analyses')} of run ${run.id}, for breaking the schema or misquoting the run.`;
  yield remarkEvent({ problem: { path: source.path, message }, isNotice: true }, scrub);
}

function scrubbed({ labels, corrections }: Naming, scrub: Scrubber): Naming {
  const clean = (names: RunLabels): RunLabels => knownNames((field) => scrub.text(names[field] ?? ''));
  return { labels: clean(labels), corrections: clean(corrections) };
}

function remarkEvent({ problem: { path, message }, isNotice }: Remark, scrub: Scrubber): ImportEvent {
  const clean = { path: scrub.text(path), message: scrub.text(message) };
  return isNotice ? { type: 'notice', notice: clean } : { type: 'problem', problem: clean };
}
