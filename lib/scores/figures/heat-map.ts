import { group, rollup, rollups } from 'd3-array';
import { formatCount, plural } from '@/lib/words/figures';
import { OTHER_FACTOR, type Factor } from '../additive-fit';
import type { Board } from '../board';
import type { Cell } from '../cells';
import { configurationName, harnessName, modelName } from '../names';
import { rankCells, type Ranked, type Standing } from '../standings';
import { average } from '../task-means';
import { sharedTasks } from '../paired';
import { narrow, ofCell, ofPairs } from '../run-set';
import type { Figure, GridPlot, TableCell } from './figure';
import { opening } from './opening';
import { countCell, percent, pointsCell, runsCell, scoreRange, shareCell, shortNames } from './wording';

/** Past this many, the longer list of names goes across the page, where there is more room. */
const MOST_MODEL_ROWS = 24;

/** More would bury the map. The table has every comparison. */
const MOST_REMARKS = 6;

/** A cell against the top score of all, and against its model's, which is the same where no model ran twice. */
interface Placed {
  cell: Cell;
  overall: Ranked;
  local: Ranked;
}

const STANDINGS: Record<Standing, string> = {
  top: 'Highest score',
  tied: 'Tied with',
  behind: 'Behind',
  ahead: 'Ahead of',
  apart: 'No task shared with',
};

export function heatMap(board: Board): Figure {
  const ranked = rankCells(board.cells);
  const models = [...group(board.cells, (cell) => cell.model).values()];
  const byModel = models.length > 1 && models.length < board.cells.length;
  const local = new Map((byModel ? models.flatMap(rankCells) : ranked).map((own) => [own.cell, own]));
  const placed = ranked.map((overall) => ({
    cell: overall.cell,
    overall,
    local: local.get(overall.cell) ?? overall,
  }));
  const name = shortNames(board.cells);
  const against = (standing: Ranked): TableCell[] => {
    const { difference } = standing;
    const { from, to, both } = runsOf(board, standing);
    return [
      standingText(standing, name),
      ...(difference
        ? [
            countCell(difference.tasks),
            shareCell(difference.to, to),
            shareCell(difference.from, from),
            pointsCell(difference.value, both),
          ]
        : [null, null, null, null].map((nothing) => shareCell(nothing))),
    ];
  };
  const againstColumns = (which: string): string[] => [
    `Against ${which}`,
    `Tasks shared with ${which}`,
    'Own score on them',
    `Score of ${which} on them`,
    `Points against ${which}`,
  ];
  return {
    id: 'scores',
    title: 'Score by harness and model',
    definition: 'Raw score',
    finding: standingsFinding(ranked),
    remarks: remarks(board, placed, name),
    note: `Raw score with its 95% interval.${byModel ? ' Outlines compare the harnesses of one model, and ★ is the top score of all.' : ''} A run that was never graded counts as 0.`,
    plot: grid(board, placed, byModel),
    table: {
      columns: [
        'Harness',
        'Model',
        'Score',
        'Low',
        'High',
        'Tasks',
        'Runs',
        'Never graded',
        'Score of graded runs',
        ...(byModel ? againstColumns('the model’s best') : []),
        ...againstColumns('the top'),
      ],
      rows: placed.map(({ cell, overall, local }) => {
        const all = ofCell(board, cell);
        return [
          harnessName(cell.harness),
          modelName(cell.model),
          shareCell(cell.raw.value, all),
          shareCell(cell.raw.low),
          shareCell(cell.raw.high),
          countCell(cell.raw.tasks),
          runsCell(all),
          runsCell(narrow(all, { outcome: ['errored'] })),
          shareCell(cell.gradedOnly),
          ...(byModel ? against(local) : []),
          ...against(overall),
        ];
      }),
    },
  };
}

const runsOf = (board: Board, { top, cell }: Ranked): ReturnType<typeof ofPairs> =>
  ofPairs(ofCell(board, top), ofCell(board, cell), sharedTasks(top.means, cell.means));

function standingText({ standing, top }: Ranked, name: (cell: Cell) => string): string {
  return standing === 'top' ? STANDINGS.top : `${STANDINGS[standing]} ${name(top)}`;
}

/** With the two rates that it rests on. */
function comparisonText(ranked: Ranked, name: (cell: Cell) => string): string {
  const { difference } = ranked;
  const rates =
    difference &&
    ` on ${plural(difference.tasks, 'shared task')}, ${percent(difference.to)} against ${percent(difference.from)}`;
  return `${standingText(ranked, name)}${rates ?? ''}`;
}

/** It is not behind, by other figures than the two scores that the map shows. */
function restsOnSharedTasks({ cell, top, standing, difference }: Ranked): boolean {
  return (
    standing !== 'behind' && difference !== null && difference.tasks < Math.max(cell.raw.tasks, top.raw.tasks)
  );
}

const standingsOf = ({ local, overall }: Placed): Ranked[] =>
  local.top === overall.top ? [local] : [local, overall];

/** The widest gaps first, since those are the hardest to believe. */
function remarks(board: Board, placed: readonly Placed[], name: (cell: Cell) => string): Figure['remarks'] {
  const gap = ({ cell, top }: Ranked): number => top.raw.value - cell.raw.value;
  const all = placed
    .flatMap(standingsOf)
    .filter(restsOnSharedTasks)
    .sort((a, b) => gap(b) - gap(a));
  const scored = (cell: Cell): string =>
    `${name(cell)} (${percent(cell.raw.value)} on ${plural(cell.raw.tasks, 'task')})`;
  const shown = all.slice(0, MOST_REMARKS).map((ranked) => ({
    text: `† ${scored(ranked.cell)}: ${comparisonText(ranked, scored).replace(/^./, (first) => first.toLowerCase())}.`,
    ...opening(runsOf(board, ranked).both),
  }));
  return all.length > shown.length
    ? [...shown, { text: `† The table has ${formatCount(all.length - shown.length)} more.` }]
    : shown;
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

function grid(board: Board, placed: readonly Placed[], byModel: boolean): GridPlot {
  const levels = { harness: bestFirst(board.cells, 'harness'), model: bestFirst(board.cells, 'model') };
  const turned = levels.model.length > Math.max(MOST_MODEL_ROWS, levels.harness.length);
  const [down, across]: [Factor, Factor] = turned ? ['harness', 'model'] : ['model', 'harness'];
  const names = { harness: harnessName, model: modelName };
  return {
    kind: 'grid',
    rows: levels[down].map((level) => ({ label: names[down](level) })),
    columns: levels[across].map(names[across]),
    outlines: { top: byModel ? 'The model’s best score' : 'Top score', tied: 'Tied with it' },
    marks: placed.map((place) => {
      const { cell, local, overall } = place;
      const compared = [
        ...(byModel && local.standing === 'top' ? [`The best score of ${modelName(cell.model)}`] : []),
        ...standingsOf(place)
          .filter(({ standing }) => standing !== 'top')
          .map((ranked) => comparisonText(ranked, configurationName)),
        ...(overall.standing === 'top' && placed.length > 1 ? ['The top score of all'] : []),
      ];
      return {
        row: levels[down].indexOf(cell[down]),
        column: levels[across].indexOf(cell[across]),
        value: cell.raw.value,
        text: `${byModel && overall.standing === 'top' ? '★ ' : ''}${percent(cell.raw.value)}${standingsOf(place).some(restsOnSharedTasks) ? '†' : ''}`,
        detail: scoreRange(cell.raw),
        ...(placed.length > 1 &&
          (local.standing === 'top' || local.standing === 'tied') && { outline: local.standing }),
        title: `${[`${configurationName(cell)}: ${percent(cell.raw.value)} (${scoreRange(cell.raw)}), ${plural(cell.runs.length, 'run')}`, ...compared].join('. ')}.`,
        ...opening(ofCell(board, cell)),
      };
    }),
  };
}

/** By how its cells do beside the others of their row or column, so that a lucky partner does not lift a name. */
function bestFirst(cells: readonly Cell[], factor: Factor): (string | null)[] {
  const other = OTHER_FACTOR[factor];
  const usual = rollup(
    cells,
    (own) => average(own, (cell) => cell.raw.value),
    (cell) => cell[other],
  );
  const lead = (cell: Cell): number => cell.raw.value - (usual.get(cell[other]) ?? 0);
  return rollups(
    cells,
    (own) => average(own, lead),
    (cell) => cell[factor],
  )
    .sort(([, a], [, b]) => b - a)
    .map(([level]) => level);
}
