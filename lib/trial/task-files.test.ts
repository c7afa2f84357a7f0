import {
  chmodSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '@/test/temporary-folder';
import { copyTaskFiles, digestTaskFiles } from './task-files';

function task() {
  const top = temporaryFolder();
  const at = (name) => path.join(top, 'start', name);
  mkdirSync(at('src'), { recursive: true });
  writeFileSync(at('src/run.sh'), 'echo 1\n');
  writeFileSync(at('../common.txt'), 'shared\n');
  symlinkSync('src/run.sh', at('inside'));
  symlinkSync('../common.txt', at('outside'));
  symlinkSync('..', at('above'));
  return at;
}

it.each([
  ['a text of the same length', (at) => writeFileSync(at('src/run.sh'), 'echo 2\n')],
  ['a new, hidden file', (at) => writeFileSync(at('.env'), '')],
  ['a new, empty folder', (at) => mkdirSync(at('out'))],
  ['a name', (at) => renameSync(at('src'), at('lib'))],
  ['the right to run', (at) => chmodSync(at('src/run.sh'), 0o755)],
  ['a file that a link leads to', (at) => writeFileSync(at('../common.txt'), 'other\n')],
])('notices %s', (_, change) => {
  const at = task();
  const before = digestTaskFiles(at(''));
  change(at);
  expect(digestTaskFiles(at(''))).not.toBe(before);
});

it('takes no notice of place, times or caches', () => {
  const at = task();
  utimesSync(at('src/run.sh'), 1, 1);
  mkdirSync(at('src/__pycache__'));
  writeFileSync(at('src/__pycache__/run.pyc'), 'x');
  expect(digestTaskFiles(at(''))).toBe(digestTaskFiles(task()('')));
});

it('makes a copy through which the original cannot be changed', () => {
  const [at, copy] = [task(), temporaryFolder()];
  copyTaskFiles(at(''), copy);
  expect(readlinkSync(path.join(copy, 'inside'))).toBe('src/run.sh');
  expect(readFileSync(path.join(copy, 'outside'), 'utf8')).toBe('shared\n');
  for (const link of ['inside', 'outside']) writeFileSync(path.join(copy, link), 'changed');
  expect(digestTaskFiles(at(''))).toBe(digestTaskFiles(task()('')));
});
