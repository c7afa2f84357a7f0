import { expect, it } from 'vitest';
import { trials } from '@/test/scored-runs';
import { buildBoard } from '../board';
import { cellText } from './figure';
import { heatMap } from './heat-map';

const cell = (harness: string, model: string, passes: number, tasks = 60) =>
  trials('P '.repeat(passes) + 'M '.repeat(tasks - passes), { harness, model });
const mapOf = (...cells) => heatMap(buildBoard(cells.flat()));
const outlines = ({ plot }) =>
  Object.fromEntries(
    plot.marks.map(({ row, column, outline }) => [
      `${plot.rows[row].label} ${plot.columns[column]}`,
      outline,
    ]),
  );

it('outlines each model’s best harness and its ties, however far the model is from the top', () => {
  const map = mapOf(
    ...[cell('a', 'strong', 58), cell('b', 'strong', 30)],
    ...[cell('a', 'weak', 2), cell('b', 'weak', 25), cell('c', 'weak', 24)],
  );
  expect(outlines(map)).toEqual({
    'strong a': 'top',
    'strong b': undefined,
    'weak a': undefined,
    'weak b': 'top',
    'weak c': 'tied',
  });
  expect(map.plot.marks.filter(({ text }) => text.includes('★'))).toMatchObject([{ text: '★ 96.7%' }]);
  expect(map.table.rows.map((row) => row.map(cellText)).find(([harness]) => harness === 'c')).toEqual(
    expect.arrayContaining(['Tied with b · weak', 'Behind a · strong']),
  );
  expect(map.remarks).toEqual([]);
});

it('compares the models where each ran under one harness', () => {
  expect(outlines(mapOf(cell('a', 'x', 58), cell('a', 'y', 57), cell('a', 'z', 9)))).toEqual({
    'x a': 'top',
    'y a': 'tied',
    'z a': undefined,
  });
});

it('shows the shared tasks that tie two far scores, and opens their runs', () => {
  const { plot, remarks } = mapOf(cell('few', 'm', 9, 10), cell('all', 'm', 10));
  expect(plot.marks[1]).toMatchObject({ text: '16.7%†', outline: 'tied' });
  expect(remarks).toMatchObject([
    {
      text: '† all (16.7% on 60 tasks): tied with few (90.0% on 10 tasks) on 10 shared tasks, 100.0% against 90.0%.',
      runs: 20,
    },
  ]);
});

it('does not let a cell that shares no task pass for one that is behind', () => {
  const { remarks } = mapOf(cell('a', 'm', 2, 2), trials('M', { harness: 'b', model: 'm', task: 'other' }));
  expect(remarks).toEqual([{ text: '† b (0.0% on 1 task): no task shared with a (100.0% on 2 tasks).' }]);
});
