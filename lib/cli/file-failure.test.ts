import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '@/test/temporary-folder';
import { fileFailure } from './file-failure';

const refusal = (code: string, file?: string) => Object.assign(new Error(code), { code, path: file });

function thrownBy(work: () => unknown) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

it.each([
  ['EACCES', 'no permission'],
  ['EROFS', 'read-only'],
  ['ENOSPC', 'disk is full'],
  ['EDQUOT', 'quota'],
])('gives the cause of %s, the folder, and the option that moves it', (code, cause) => {
  const folder = temporaryFolder();
  const sentence = fileFailure(refusal(code, path.join(folder, 'data', 'lock')), {
    '--out': '/elsewhere',
    '--data': path.join(folder, 'data'),
  });
  for (const part of [cause, folder, 'with --data.']) expect(sentence).toContain(part);
  expect(sentence).not.toContain(code);
});

it('names the places of a command where a write does not say which one is full', () =>
  expect(fileFailure(refusal('ENOSPC'), { '--out': '/runs' })).toContain('with --out.'));

it('tells a missing folder, a file in a folder’s place and a folder in a file’s', () => {
  const folder = temporaryFolder();
  const [file, astray] = [path.join(folder, 'file'), path.join(folder, 'no', 'report.html')];
  writeFileSync(file, '');
  const said = (work) => fileFailure(thrownBy(work), { '--out': astray });
  expect(said(() => writeFileSync(astray, ''))).toContain('its folder does not exist');
  expect(said(() => mkdirSync(file, { recursive: true }))).toContain(`${file} is a file`);
  expect(said(() => writeFileSync(folder, ''))).toContain(`${folder} is a folder`);
});

it('leaves other errors as they are', () => {
  expect(fileFailure(refusal('EACCES'))).toBeNull();
  expect(fileFailure(refusal('ENOENT', '/no/input.json'))).toBeNull();
});
