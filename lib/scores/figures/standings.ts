// How a cell stands to a higher one, in words and in a table.
import { formatCount, plural } from '@/lib/words/figures';
import type { Board } from '../board';
import type { Cell } from '../cells';
import { sharedTasks } from '../paired';
import { ofCell, ofPairs } from '../run-set';
import type { Ranked, Standing } from '../standings';
import type { Remark, TableCell } from './figure';
import { opening } from './opening';
import { countCell, percent, pointsCell, scoreRange, shareCell, shortNames } from './wording';

/** More would bury the map. Its table has every comparison. */
const MOST_REMARKS = 6;

const STANDINGS: Record<Standing, string> = {
  top: 'Highest score',
  tied: 'Tied with',
  behind: 'Behind',
  ahead: 'Ahead of',
  apart: 'No task shared with',
};

const runsOf = (board: Board, { top, cell }: Ranked): ReturnType<typeof ofPairs> =>
  ofPairs(ofCell(board, top), ofCell(board, cell), sharedTasks(top.means, cell.means));

function standingText({ standing, top }: Ranked, name: (cell: Cell) => string): string {
  return standing === 'top' ? STANDINGS.top : `${STANDINGS[standing]} ${name(top)}`;
}

/** With the two rates that it rests on. */
export function comparisonText(ranked: Ranked, name: (cell: Cell) => string): string {
  const { difference } = ranked;
  const rates =
    difference &&
    ` on ${plural(difference.tasks, 'shared task')}, ${percent(difference.to)} against ${percent(difference.from)}`;
  return `${standingText(ranked, name)}${rates ?? ''}`;
}

/** The two ran different tasks, so their scores do not show why this one is not behind. */
export function needsRemark({ cell, top, standing, difference }: Ranked): boolean {
  if (standing === 'top' || standing === 'behind') return false;
  return (difference?.tasks ?? 0) < Math.max(cell.raw.tasks, top.raw.tasks);
}

/** The widest gaps first, since those are the hardest to believe. */
export function standingRemarks(board: Board, standings: readonly Ranked[]): Remark[] {
  const name = shortNames(board.cells);
  const gap = ({ cell, top }: Ranked): number => top.raw.value - cell.raw.value;
  const all = standings.filter(needsRemark).sort((a, b) => gap(b) - gap(a));
  const scored = (cell: Cell): string =>
    `${name(cell)} (${percent(cell.raw.value)} on ${plural(cell.raw.tasks, 'task')})`;
  const shown = all.slice(0, MOST_REMARKS).map((ranked) => ({
    text: `${scored(ranked.cell)}: ${comparisonText(ranked, scored).replace(/^./, (first) => first.toLowerCase())}.`,
    ...(ranked.difference && opening(runsOf(board, ranked).both)),
  }));
  const more = all.length - shown.length;
  return more > 0 ? [...shown, { text: `The scoreboard’s table has ${formatCount(more)} more.` }] : shown;
}

/** The headings of `standingCells`. `top` says which cell the others are set against. */
export const standingColumns = (top: string): string[] => [
  `Against ${top}`,
  `Tasks shared with ${top}`,
  'Own score on them',
  `Score of ${top} on them`,
  `Lead over ${top}`,
];

export function standingCells(board: Board, ranked: Ranked, name: (cell: Cell) => string): TableCell[] {
  const { difference, cell } = ranked;
  const { from, to, both } = difference ? runsOf(board, ranked) : {};
  return [
    standingText(ranked, name),
    countCell(ranked.standing === 'top' ? cell.raw.tasks : (difference?.tasks ?? 0)),
    shareCell(difference?.to, to),
    shareCell(difference?.from, from),
    pointsCell(difference?.value, both),
  ];
}

export function standingsFinding([top, ...others]: readonly Ranked[]): string {
  if (!top) return 'No run has an outcome.';
  const { raw } = top.cell;
  const name = shortNames([top.cell, ...others.map(({ cell }) => cell)])(top.cell);
  const score = `${percent(raw.value)} (${scoreRange(raw)})`;
  if (others.length === 0) return `${name} scores ${score} on ${plural(raw.tasks, 'task')}.`;

  const count = (standing: Standing): number => others.filter((other) => other.standing === standing).length;
  const rivals = (standing: Standing, all: string): string =>
    count(standing) < others.length ? formatCount(count(standing)) : others.length === 1 ? 'the other' : all;
  const clauses = [
    count('behind') > 0 && `is clearly ahead of ${rivals('behind', 'every other')}`,
    count('tied') > 0 && `cannot be told apart from ${rivals('tied', 'any other')}`,
    count('ahead') > 0 && `trails ${count('ahead')} on shared tasks`,
    count('apart') > 0 && `shares no task with ${count('apart')}`,
  ].filter((clause) => clause !== false);
  return `Of ${formatCount(others.length + 1)} configurations, ${name} scores highest at ${score}; it ${clauses.join(' and ')}.`;
}
