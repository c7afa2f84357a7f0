// Which of an attempt's grades counts, and which it has replaced.
import { stepsOf } from '@/lib/trace/identity';
import type { EarlierGrade, Run } from '@/lib/trace/run';
import { isOutcome, type RunRecord } from './record';

export interface Grades {
  /** Null where no record has a grade. */
  counting: Run | null;
  earlier: EarlierGrade[];
  /** The outcomes that say otherwise than the run's own grader, and do not count. */
  overruled: Run[];
}

const isDecided = ({ outcome }: Pick<Run, 'outcome'>): boolean =>
  outcome === 'passed' || outcome === 'failed';

const hasGrade = (run: Run): boolean =>
  run.outcome !== 'unknown' || run.score !== null || run.scores.length > 0 || run.gradedAt !== null;

const isOwn = (run: Run): boolean => !isOutcome(run) && run.gradedBy === null;

/**
 * The run's own grade outranks a table's, which outranks figures with no pass mark.
 * `records` are in the order in which they came.
 */
export function weighGrades(records: readonly RunRecord[]): Grades {
  const graded = news(records).filter((run) => hasGrade(run) && !isToldInFull(run, records));
  const own = byNewestReader(graded.filter(isOwn)).sort(byLateness);
  const given = byNewestReader(graded.filter((run) => !isOwn(run))).sort(byLateness);
  const [lastOwn, lastGiven] = [own.at(-1), given.at(-1)];
  // A run that the first version stored does not say whether its grade came from a table.
  const mayBeGiven =
    lastOwn?.readerVersion === 1 && records.some(({ run }) => isOwn(run) && run.readerVersion > 1);
  if (lastGiven && (!lastOwn || lastOwn.outcome === 'unknown' || mayBeGiven))
    return { counting: lastGiven, earlier: historyOf(given), overruled: [] };
  const disagrees = lastGiven && isDecided(lastGiven) && lastGiven.outcome !== lastOwn?.outcome;
  return { counting: lastOwn ?? null, earlier: historyOf(own), overruled: disagrees ? [lastGiven] : [] };
}

/** A line of a summary adds nothing to the report that it sums up, which may also tell a failure from an error. */
function isToldInFull(line: Run, records: readonly RunRecord[]): boolean {
  const isItsReport = ({ source, spans, outcome }: Run): boolean =>
    source.format === line.source.format &&
    spans.length > 0 &&
    (outcome === line.outcome || (outcome === 'failed' && line.outcome === 'errored'));
  return isOutcome(line) && line.spans.length === 0 && records.some(({ run }) => isItsReport(run));
}

/** What an older reader made of a grade is a mistake, not history. */
function byNewestReader(runs: readonly Run[]): Run[] {
  const newest = runs.reduce((version, { readerVersion }) => Math.max(version, readerVersion), 0);
  return runs.filter(({ readerVersion }) => readerVersion === newest);
}

/** The runs of the records, less the copies that repeat another's figure. A suite's pass mark may have set their outcome. */
function news(records: readonly RunRecord[]): Run[] {
  const originals = records.filter(({ isCopy }) => !isCopy).map(({ run }) => run);
  const repeats = (copy: Run, { outcome, score, scores }: Run): boolean =>
    copy.score === null
      ? copy.outcome === outcome || !isDecided(copy)
      : copy.score === score || scores.some(({ value }) => value === copy.score);
  return records
    .filter(({ run, isCopy }) => !isCopy || !originals.some((original) => repeats(run, original)))
    .map(({ run }) => run);
}

/** Where nothing tells two grades apart, the sort leaves them in the order in which they came. */
function byLateness(a: Run, b: Run): number {
  const replaced = (run: Run, by: Run): number =>
    Number(by.earlierGrades.some((grade) => isSame(grade, run)));
  const inTime = a.gradedAt !== null && b.gradedAt !== null ? a.gradedAt - b.gradedAt : 0;
  if (isOutcome(a) || isOutcome(b)) return inTime || Number(isDecided(a)) - Number(isDecided(b));
  return (
    inTime ||
    replaced(b, a) - replaced(a, b) ||
    Number(isDecided(a)) - Number(isDecided(b)) ||
    stepsOf(a).length - stepsOf(b).length ||
    Number(a.gradedAt !== null) - Number(b.gradedAt !== null)
  );
}

/** A grade that is given again counts where it was last given. */
function historyOf(runs: readonly Run[]): EarlierGrade[] {
  const grades = runs.flatMap(({ earlierGrades, outcome, score, gradedAt, gradedBy, source }) => [
    ...earlierGrades,
    { outcome, score, gradedAt, path: (gradedBy ?? source).path },
  ]);
  if (runs.length === 1) return grades.slice(0, -1);
  return grades
    .filter((grade, at) => !grades.slice(at + 1).some((later) => isSame(grade, later)))
    .slice(0, -1);
}

type Grade = Omit<EarlierGrade, 'path'>;

function isSame(a: Grade, b: Grade): boolean {
  const atOneTime = a.gradedAt === null || b.gradedAt === null || a.gradedAt === b.gradedAt;
  return a.outcome === b.outcome && a.score === b.score && atOneTime;
}
