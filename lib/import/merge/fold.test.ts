import { expect, it } from 'vitest';
import { createRun } from '@/lib/trace/run';
import { createScrubber } from '../finish/scrub';
import { foldRecords } from './fold';

it('keeps the id of its row on a run that is stored under an earlier id', () => {
  const row = createRun({ id: 'row', source: { path: 'results.csv', format: 'outcomes' }, task: 'sort' });
  expect(foldRecords('earlier', [{ run: row }], createScrubber())).toMatchObject({
    id: 'earlier',
    aliases: ['row'],
  });
});
