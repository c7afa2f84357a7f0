import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { parcelsOf } from '@/lib/cli/upload-parcels';
import { temporaryFolder } from '@/test/temporary-folder';
import { namerOf } from './path-names';
import { readPaths } from './read-paths';

const namesOf = (...paths: string[]) => paths.map(namerOf(paths));

it('names paths by no more folders than tell them apart', () => {
  expect(namesOf('/a/one.csv', '/b/two.csv', '/a/one.csv')).toEqual(['one.csv', 'two.csv', 'one.csv']);
  expect(namesOf('/x/a/job/r.csv', '/x/b/job/r.csv')).toEqual(['a/job/r.csv', 'b/job/r.csv']);
  expect(namesOf('/', '/bundle')).toEqual(['bundle', 'bundle']);
});

it('keeps apart equal tables of one name that are given from two folders', async () => {
  const top = temporaryFolder();
  const tables = ['monday', 'tuesday'].map((night) => path.join(top, night, 'results.csv'));
  for (const table of tables) {
    mkdirSync(path.dirname(table));
    writeFileSync(table, 'task,score\na,1\n');
  }
  const { runs } = await readPaths(tables);
  expect(runs.map(({ source }) => source.path)).toEqual(['monday/results.csv', 'tuesday/results.csv']);
  expect(parcelsOf(tables, () => undefined).map(({ name }) => name)).toEqual([
    'monday-results.csv.tar.gz',
    'tuesday-results.csv.tar.gz',
  ]);
});
