import { formatCount, plural } from '@/lib/words/figures';
import type { Board } from '../board';
import { configurationName, suiteName, taskName } from '../names';
import { SUSPICIONS, taskRows, type Suspicion, type TaskRow } from '../suspect-tasks';
import { narrow, ofCell, type Terms } from '../run-set';
import type { TaskMean } from '../task-means';
import type { Figure, TableCell } from './figure';
import { opening } from './opening';
import { listText, MOST_ROWS, percent, runsCell, shareCell, shortNames } from './wording';

const MOST_TASKS = 100;

const SUSPICION_PHRASES: Record<Suspicion, string> = {
  'grader fault': 'with a grader fault',
  'task defect': 'with a task defect',
  'never passed': 'never passed',
  flaky: 'flaky',
};

const tally = ({ runs }: TaskMean): string =>
  `${runs.filter((run) => run.outcome === 'passed').length}/${runs.length}`;

/** The mark's shade is the score, and its text the passes. With partial credit the two differ. */
function scoreCell(own: TaskMean | undefined): TableCell {
  return own ? { text: `${percent(own.mean)} (${tally(own)})`, value: own.mean, unit: '%' } : shareCell(null);
}

function taskTerms({ suite, task, runs }: TaskRow): Terms {
  return task === null ? { id: runs.map(({ id }) => id) } : { suite: [suite], task: [task] };
}

export function taskGrid(board: Board): Figure {
  const tasks = taskRows(board.cells);
  const [shown, cells] = [tasks.slice(0, MOST_TASKS), board.cells.slice(0, MOST_ROWS)];
  const name = shortNames(board.cells);
  const columns = cells.map((cell) => ({ cell, all: ofCell(board, cell) }));
  const cut = [
    shown.length < tasks.length && ` The chart shows the first ${MOST_TASKS} tasks; the table has all.`,
    cells.length < board.cells.length && ` Only the ${MOST_ROWS} best configurations have a column.`,
  ].filter(Boolean);
  return {
    id: 'tasks',
    title: 'Score by task and configuration',
    definition: 'Suspect tasks',
    finding: tasksFinding(tasks),
    note: `Suspect tasks come first, then the hardest.${cut.join('')}`,
    plot: {
      kind: 'grid',
      dense: true,
      rows: shown.map(({ task, suspicions }) => ({ label: taskName(task), note: suspicions.join(', ') })),
      columns: cells.map(name),
      marks: shown.flatMap((task, row) =>
        columns.flatMap(({ cell, all }, column) => {
          const own = cell.means.get(task.key);
          if (!own) return [];
          const text = tally(own);
          const title = `${taskName(task.task)}, ${configurationName(cell)}: ${percent(own.mean)}, ${text} passed`;
          return [
            { row, column, value: own.mean, text, title, ...opening(narrow(all, taskTerms(task), own.runs)) },
          ];
        }),
      ),
    },
    table: {
      columns: ['Task', 'Suite', 'Suspect', 'Runs', 'Mean over configurations', ...cells.map(name)],
      rows: tasks.map((task) => [
        taskName(task.task),
        suiteName(task.suite),
        task.suspicions.join(', '),
        runsCell(narrow(board, taskTerms(task), task.runs)),
        shareCell(task.mean),
        ...cells.map((cell) => scoreCell(cell.means.get(task.key))),
      ]),
    },
  };
}

function tasksFinding(tasks: readonly TaskRow[]): string {
  const suspects = tasks.filter(({ suspicions }) => suspicions.length > 0).length;
  if (suspects === 0)
    return `No task looks suspect; the hardest, ${taskName(tasks[0]?.task ?? null)}, scores ${percent(tasks[0]?.mean ?? null)} as a mean over the configurations that ran it.`;
  const reasons = SUSPICIONS.flatMap((suspicion) => {
    const count = tasks.filter(({ suspicions }) => suspicions.includes(suspicion)).length;
    return count > 0 ? [`${formatCount(count)} ${SUSPICION_PHRASES[suspicion]}`] : [];
  });
  return `${formatCount(suspects)} of ${plural(tasks.length, 'task')} ${suspects === 1 ? 'deserves' : 'deserve'} a look: ${listText(reasons)}.`;
}
