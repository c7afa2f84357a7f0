// A table of outcomes, one run a row: CSV, TSV, JSON Lines or a JSON list of flat objects. It needs a column for the
// task (or the run's id) and one for the score; columns.ts lists the others. An empty score is a run never graded.
import { groups } from 'd3-array';
import type { FileImporter, RunDraft, SourceFile } from '../importer';
import { asTime } from '../time';
import { countIn, decimalIn, endingIn, isBlank } from './cells';
import type { Row } from './columns';
import { delimitedRows, findHeader } from './delimited';
import { graderOf, type Grade } from './grading';
import { namedScoresOf } from './named-scores';
import { holdsOutcomeRecords, recordRows } from './records';
import { withoutTotals } from './totals';

type Reject = (place: string, cause: string) => void;

const RUN_ID = /^[\w-]{1,64}$/;

const REPLY_COLUMN = /^(?:model[ _]?)?(?:completion|response)s?$/i;

export const outcomesTable: FileImporter = {
  format: 'outcomes',
  title: 'Table of outcomes (CSV, TSV, JSON Lines)',
  grades: true,
  detect: (file) => holdsOutcomeRecords(file) || findHeader(file.head()) !== null,
  read(file, context) {
    const rejected: string[] = [];
    const reject: Reject = (place, cause) => rejected.push(`${place}: ${cause}`);
    const rows = withoutTotals(rowsOf(file, reject), ({ place }, name) =>
      context.notify({
        path: file.path,
        message: `"${name}" on ${place} was taken for a total, not a task. Name its model or trial to keep it.`,
      }),
    );
    const drafts = draftsOf(rows, reject);
    if (rejected.length > 0) {
      const count = rejected.length === 1 ? '' : `${rejected.length} rows, first `;
      context.report({ path: file.path, message: `Left out ${count}${rejected[0]}.` });
    } else if (drafts.length === 0) throw new Error('it has a header and no rows.');
    const reply = rows.flatMap(({ named }) => named.find(isReply) ?? [])[0];
    if (reply === undefined) return drafts;
    const message = `It was read as a table of outcomes, so the model's text (under ${reply}) went unread.`;
    context.notify({ path: file.path, message });
    return drafts.map((draft) => ({
      ...draft,
      warnings: [...(draft.warnings ?? []), `${file.name}: ${message}`],
    }));
  },
};

function rowsOf(file: SourceFile, reject: Reject): Row[] {
  const header = holdsOutcomeRecords(file) ? null : findHeader(file.head());
  return header ? delimitedRows(file.text(), header, reject) : recordRows(file, reject);
}

/** A table may also count tokens under these names. */
function isReply([name, cell]: [string, string]): boolean {
  return REPLY_COLUMN.test(name) && !isBlank(cell) && countIn(cell) === null;
}

function draftsOf(rows: readonly Row[], reject: Reject): RunDraft[] {
  const gradeOf = graderOf(rows);
  // Many tables mean by "run" the whole batch.
  const namesOf = ({ task, harness, model, trial }: Row): string =>
    JSON.stringify([task, harness, model, trial]);
  const runIdsAreBatches =
    rows.every(({ task }) => task !== undefined) &&
    groups(rows, ({ runId }) => runId).some(([runId, some]) => runId && new Set(some.map(namesOf)).size > 1);
  const drafts: RunDraft[] = [];
  for (const row of rows) {
    const grade = row.task || row.runId || row.faultlineId ? gradeOf(row) : 'it names no task';
    if (typeof grade === 'string') reject(row.place, grade);
    else
      drafts.push(draftOf(runIdsAreBatches ? { ...row, job: row.job || row.runId, runId: '' } : row, grade));
  }
  return drafts;
}

const EARLIEST_TIME = Date.UTC(1971, 0);

/** A small number is a spreadsheet's count of days, or a year: not seconds since 1970. */
function timeIn(cell: string | undefined): number | null {
  const time = asTime(cell);
  return time !== null && time >= EARLIEST_TIME ? time : null;
}

/** A row's number changes where another is put above it. */
const ROW_NUMBER = /^(?:#|no\.?|index|row|rank|unnamed: 0)$/i;

function otherCellsOf({ named, scoreName, seconds = '', endedAt = '' }: Row): RunDraft['otherCells'] {
  return [...named, ...Object.entries({ seconds, endedAt })]
    .filter(([name, cell]) => name !== scoreName && !ROW_NUMBER.test(name) && !isBlank(cell))
    .map(([name, cell]) => [name, decimalIn(cell) ?? cell]);
}

function draftOf(row: Row, grade: Grade): RunDraft {
  const name = (cell: string | undefined): string | null =>
    cell && !/^(?:n\/a|null|nan|-)$/i.test(cell) ? cell : null;
  const startedAt = timeIn(row.startedAt);
  const seconds = decimalIn(row.seconds);
  const hasUnreadTime = startedAt === null && !isBlank(row.startedAt);
  return {
    ...grade,
    ...(!row.faultlineId && namedScoresOf(row, grade)),
    ...(RUN_ID.test(row.faultlineId ?? '') && {
      id: row.faultlineId,
      isCopy: true,
      score: decimalIn(row.score),
    }),
    sourceId: name(row.runId),
    suite: name(row.suite),
    job: name(row.job),
    task: row.task || null,
    taskText: name(row.taskText),
    taskRevision: name(row.taskRevision),
    harness: name(row.harness),
    harnessVersion: name(row.harnessVersion),
    model: name(row.model),
    // A column with gaps comes out of a data frame as floats.
    trial: name(row.trial?.replace(/^(\d+)[.,]0+$/, '$1')),
    ending: endingIn(row.ended),
    startedAt,
    endedAt:
      timeIn(row.endedAt) ??
      (startedAt !== null && seconds !== null ? startedAt + Math.round(seconds * 1e3) : null),
    tokens: {
      input: countIn(row.inputTokens),
      cached: countIn(row.cachedTokens),
      output: countIn(row.outputTokens),
    },
    costUsd: decimalIn(row.cost),
    otherCells: otherCellsOf(row),
    warnings: [
      ...(grade.warnings ?? []),
      ...(hasUnreadTime
        ? [`The start time "${row.startedAt}" was not read. Write it as 2025-12-31T23:59:00Z.`]
        : []),
    ],
  };
}
