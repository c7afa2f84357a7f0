import { group, rollup, rollups } from 'd3-array';
import { plural } from '@/lib/words/figures';
import { OTHER_FACTOR, type Factor } from '../additive-fit';
import type { Board } from '../board';
import type { Cell } from '../cells';
import { configurationName, harnessName, modelName } from '../names';
import { narrow, ofCell } from '../run-set';
import { rankCells, type Ranked } from '../standings';
import { average } from '../task-means';
import type { Figure, GridPlot } from './figure';
import { opening } from './opening';
import {
  comparisonText,
  needsRemark,
  standingCells,
  standingColumns,
  standingRemarks,
  standingsFinding,
} from './standings';
import { countCell, percent, runsCell, scoreRange, shareCell, shortNames } from './wording';

/** Past this many, the longer list of names goes across the page, where there is more room. */
const MOST_MODEL_ROWS = 24;

/** A cell against the top score of all, and against its model's, which is the same where the grid has one row or one cell a row. */
interface Placed {
  cell: Cell;
  overall: Ranked;
  local: Ranked;
}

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
  return {
    id: 'scores',
    title: 'Score by harness and model',
    definition: 'Raw score',
    finding: standingsFinding(ranked),
    remarks: standingRemarks(board, placed.flatMap(standingsOf)).map((remark) => ({
      ...remark,
      text: `† ${remark.text}`,
    })),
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
        ...(byModel ? standingColumns('the model’s best') : []),
        ...standingColumns('the top'),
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
          ...(byModel ? standingCells(board, local, name) : []),
          ...standingCells(board, overall, name),
        ];
      }),
    },
  };
}

const standingsOf = ({ local, overall }: Placed): Ranked[] =>
  local.top === overall.top ? [local] : [local, overall];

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
        text: `${byModel && overall.standing === 'top' ? '★ ' : ''}${percent(cell.raw.value)}${standingsOf(place).some(needsRemark) ? '†' : ''}`,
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
