import { expect, it } from 'vitest';
import { importTexts } from '@/test/import-files';

const read = (rows, header = 'task,score') => importTexts({ 'results.csv': `${header}\n${rows}\n` });
const tasks = (rows) => read(rows).runs.map(({ task }) => task);

it.each(['a,1\nb,0\nTotal,1', 'a,1\nb,0\nMean,0.5', 'a,1\nb,1\nsum,2'])(
  'passes over the total in %j',
  (rows) => {
    expect(tasks(rows)).toEqual(['a', 'b']);
    expect(read(rows).notices).toBeUndefined();
  },
);

it.each(['a,0\nsum,1', 'a,pass\nsum,pass', 'sum,1'])('keeps the task named sum in %j', (rows) => {
  expect(tasks(rows)).toContain('sum');
});

it('says so where a row could be either', () => {
  expect(read('a,1\nsum,1')).toMatchObject({
    runs: [{ task: 'a' }],
    notices: [{ message: expect.stringContaining('line 3') }],
  });
});

it('does not pass a 1 where the table says that it is out of 10', () => {
  expect(read('a,1,10\nb,0,10', 'task,score,max_score').runs).toMatchObject([
    { outcome: 'unknown', score: 1 },
    { outcome: 'unknown', score: 0 },
  ]);
});
