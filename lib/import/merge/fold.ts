// Makes one run of all the records of one attempt: the furthest trace, under the grade that counts.
import { greatest } from 'd3-array';
import { gradingOf, isFurther, stepsOf } from '@/lib/trace/identity';
import { RUN_NAMES, type ArtifactRole, type Run } from '@/lib/trace/run';
import type { Scrubber } from '../finish/scrub';
import { numberRepeats } from '../finish/tree';
import { AMBIGUOUS } from '../outcomes/join';
import { weighGrades } from './grades';
import { joinParts } from './parts';
import { isOutcome, type RunRecord } from './record';

const GRADING_ROLES = new Set<ArtifactRole>(['result', 'reward', 'verifier-output']);

/** `records` are in the order in which they came. They are left as they were. */
export function foldRecords(id: string, records: readonly RunRecord[], scrub: Scrubber): Run {
  if (records.length === 1 && records[0]?.run.id === id) return records[0].run;
  const joined = joinParts(records, scrub);
  const { counting, earlier, overruled } = weighGrades(joined);
  const trace = chooseTrace(joined, counting);
  // With no trace, only its rows' ids lead from their table to an export of the run.
  const ids = records.flatMap(({ run }) =>
    isOutcome(run) === isOutcome(trace) ? [run.id, ...run.aliases] : [],
  );
  const run = counting && !haveOneGrade(counting, trace) ? withGrade(trace, counting) : trace;
  // A retry's log holds the samples that it took over, and says what the job came to in the end.
  const last = greatest(records, (record) => record.run.slot?.at)?.run ?? run;
  // A correction may give no more than the run's id and its grade.
  const rows = records.flatMap((record) => (isOutcome(record.run) && !record.isCopy ? record.run : []));
  const corrected = rows.filter(({ sourceId }) => sourceId !== null && sourceId === counting?.sourceId);
  return {
    ...corrected.reduceRight(withFactsOf, run),
    reported: run.reported ?? rows.findLast(({ reported }) => reported)?.reported ?? null,
    ...(last.slot?.at !== run.slot?.at && { slot: last.slot, reported: last.reported }),
    id,
    aliases: [...new Set(ids)].filter((alias) => alias !== id),
    earlierGrades: earlier,
    warnings: run.warnings.concat(
      overruled.map(
        ({ source, outcome }) => `${source.path} says that it ${outcome}. The run's own grade counts.`,
      ),
    ),
  };
}

/** The record that tells most of what the agent did. Of two that tell as much, the one whose grade counts. */
function chooseTrace(records: readonly RunRecord[], counting: Run | null): Run {
  const runs = records
    .toSorted((a, b) => Number(a.isCopy ?? 0) - Number(b.isCopy ?? 0))
    .map(({ run }) => run);
  const traces = runs.filter((run) => !isOutcome(run));
  const furthest = (traces.length > 0 ? traces : [counting ?? [], runs].flat().slice(0, 1)).reduce(
    (best, run) => (isBetter(run, best) ? run : best),
  );
  const isRegrade =
    counting !== null &&
    traces.includes(counting) &&
    counting.readerVersion === furthest.readerVersion &&
    stepsOf(counting).length >= stepsOf(furthest).length &&
    !haveOneGrade(counting, furthest);
  return isRegrade ? counting : furthest;
}

function withNamesOf(run: Run, other: Run): Run {
  const named = { ...run };
  for (const name of RUN_NAMES) named[name] ??= other[name];
  return named;
}

function withFactsOf(run: Run, row: Run): Run {
  const filled = withNamesOf(run, row);
  if (!isOutcome(run)) return filled;
  for (const figure of ['startedAt', 'endedAt', 'costUsd'] as const) filled[figure] ??= row[figure];
  if (run.tokens.input === null && run.tokens.output === null) filled.tokens = row.tokens;
  return filled;
}

function haveOneGrade(a: Run, b: Run): boolean {
  const [first, second] = [a, b].map(({ outcome, score, scores, gradedAt }) =>
    JSON.stringify([outcome, score, scores, gradedAt]),
  );
  return first === second;
}

/** A newer reader's is better, even with fewer steps, unless the other was read from a later state of the run. */
function isBetter(run: Run, than: Run): boolean {
  if (run.readerVersion === than.readerVersion) return isFurther(run, than);
  const [older, newer] = run.readerVersion < than.readerVersion ? [run, than] : [than, run];
  const wentOn = stepsOf(older).length > stepsOf(newer).length && (older.endedAt ?? 0) > (newer.endedAt ?? 0);
  return run === (wentOn ? older : newer);
}

/** The trace with another record's grade, with what that grader did and wrote, and with the names that it lacks. */
function withGrade(trace: Run, graded: Run): Run {
  const isRow = isOutcome(graded);
  const grading = isRow ? graded.spans : gradingOf(graded);
  const written = isRow ? graded.artifacts : graded.artifacts.filter(({ role }) => GRADING_ROLES.has(role));
  const keepsOwn = isRow && trace.outcome === 'unknown';
  const steps = keepsOwn ? trace.spans : stepsOf(trace);
  const kept = trace.artifacts.filter(({ role }) => keepsOwn || !GRADING_ROLES.has(role));
  const taken = new Set(steps.map(({ id }) => id));
  const added = grading.filter(({ id }) => !taken.has(id));
  const ids = new Set([...taken, ...added.map(({ id }) => id)]);
  const held = (id: string | null): string | null => (id !== null && ids.has(id) ? id : null);
  const artifacts = kept.concat(written).map((artifact) => ({ ...artifact, spanId: held(artifact.spanId) }));
  numberRepeats(artifacts, 'path');
  const regraded = new Set(graded.scores.map(({ name }) => name));

  return {
    ...withNamesOf(trace, graded),
    outcome: graded.outcome,
    score: graded.score,
    scores: graded.scores.concat(keepsOwn ? trace.scores.filter(({ name }) => !regraded.has(name)) : []),
    scoreName: graded.scoreName,
    gradedAt: graded.gradedAt,
    gradedBy: isRow ? graded.source : graded.gradedBy,
    reported: graded.reported ?? trace.reported,
    ending: trace.ending.kind === 'unknown' && graded.ending.kind !== 'open' ? graded.ending : trace.ending,
    spans: steps.concat(added.map((span) => ({ ...span, parentId: held(span.parentId) }))),
    artifacts,
    warnings: [...new Set(trace.warnings.concat(isRow ? graded.warnings : []))].filter(
      (text) => text !== AMBIGUOUS,
    ),
  };
}
