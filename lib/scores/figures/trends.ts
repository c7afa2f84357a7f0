import { sort, sum } from 'd3-array';
import { plural } from '@/lib/words/figures';
import type { Board } from '../board';
import type { Cell } from '../cells';
import { configurationName, harnessName, modelName } from '../names';
import { clarity, trendOverTime, trendOverVersions, type Trend, type TrendPoint } from '../trend';
import type { Figure, Mark, Table } from './figure';
import { opening } from './opening';
import { trendFinding } from './trend-finding';
import {
  countCell,
  cutNote,
  MOST_ROWS,
  percent,
  runsCell,
  scoreRange,
  shareCell,
  shortNames,
  withoutPlot,
} from './wording';

/** More lines than this cannot be told apart. */
const MOST_LINES = 6;

export function scoreOverTime(board: Board): Figure {
  const head = { id: 'time', title: 'Score over time', definition: 'Trend' };
  const trends = mostChangedFirst(
    board.cells.map((cell) => trendOverTime(board, cell)).filter(({ points }) => points.length > 0),
  );
  if (trends.length === 0) return withoutPlot(head, 'No run says when it started.');
  const name = shortNames(board.cells);
  const shown = trends.slice(0, MOST_LINES);
  const undated = sum(board.runs, (run) => Number(run.startedAt === null));
  return {
    ...head,
    finding: trendFinding(trends, name, 'day'),
    note: `One point a day (UTC), with its 95% interval. Days can differ in their tasks, so any two are compared on those that they share.${undated > 0 ? ` Left out for having no start time: ${plural(undated, 'run')}.` : ''}${shownNote(trends)}`,
    plot: {
      kind: 'lines',
      series: shown.map(({ cell, points }) => ({
        label: name(cell),
        points: points.map((point) => {
          const { value, low, high } = point.score;
          return {
            x: Date.parse(point.label),
            label: point.label,
            value,
            low,
            high,
            ...markOf(cell, point),
          };
        }),
      })),
    },
    table: trendTable(trends, 'Day'),
  };
}

export function scoreOverVersions(board: Board): Figure {
  const head = { id: 'versions', title: 'Score over harness versions', definition: 'Trend' };
  const trends = mostChangedFirst(
    board.cells.map((cell) => trendOverVersions(board, cell)).filter(({ points }) => points.length > 1),
  );
  if (trends.length === 0)
    return withoutPlot(head, 'No configuration ran under two versions of its harness.');
  const name = shortNames(board.cells);
  const rows = trends.slice(0, MOST_LINES).flatMap(({ cell, points }) =>
    points.map((point) => ({
      label: `${name(cell)} · ${point.label}`,
      text: percent(point.score.value),
      interval: point.score,
      paint: 'accent' as const,
      ...markOf(cell, point),
    })),
  );
  return {
    ...head,
    finding: trendFinding(trends, name, 'version'),
    note: `Oldest version first, with 95% intervals.${cutNote(rows.length) || shownNote(trends)}`,
    plot: { kind: 'intervals', axis: 'score', rows: rows.slice(0, MOST_ROWS) },
    table: trendTable(trends, 'Version'),
  };
}

function markOf(cell: Cell, point: TrendPoint): Mark {
  const { label, score } = point;
  const title = `${configurationName(cell)}, ${label}: ${percent(score.value)} (${scoreRange(score)}) on ${plural(score.tasks, 'task')}`;
  return { title, ...opening(point) };
}

/** Then those that only have a line to show. */
function mostChangedFirst(trends: Trend[]): Trend[] {
  return sort(
    trends,
    ({ fall, rise }) => -Math.max(...[fall, rise].map((change) => (change ? clarity(change) : 0))),
    ({ points }) => -points.length,
  );
}

function shownNote({ length }: readonly Trend[]): string {
  return length > MOST_LINES
    ? ` The chart shows the ${MOST_LINES} configurations that changed most; the table has all.`
    : '';
}

function trendTable(trends: readonly Trend[], step: string): Table {
  return {
    columns: ['Harness', 'Model', step, 'Tasks', 'Runs', 'Score', 'Low', 'High'],
    rows: trends.flatMap(({ cell, points }) =>
      points.map((point) => [
        harnessName(cell.harness),
        modelName(cell.model),
        point.label,
        countCell(point.score.tasks),
        runsCell(point),
        shareCell(point.score.value, point),
        shareCell(point.score.low),
        shareCell(point.score.high),
      ]),
    ),
  };
}
