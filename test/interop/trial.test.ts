import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { BIN, faultline } from '../server';
import { temporaryFolder } from './programs';

function configure(change = {}) {
  const folder = temporaryFolder();
  for (const [file, text] of [
    ['start/rows.txt', '2\n3\n'],
    ['tests/sum.txt', '5\n'],
  ]) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }
  // The second task goes on until this file is there.
  const go = path.join(temporaryFolder(), 'go');
  const config = {
    harnesses: ['reference'],
    models: ['scripted', 'do-nothing'],
    trials: 2,
    tasks: [
      {
        name: 'sum',
        prompt: 'Add up {rows}.',
        files: 'start',
        tests: 'tests',
        verify: 'cmp sum.txt "$TESTS/sum.txt"',
        solution: ['test ! -e sum.txt && echo 5 > sum.txt', 'env; ls -R ..'],
      },
      {
        name: 'lax',
        prompt: 'Do something.',
        verify: 'true',
        solution: [`until [ -e ${go} ]; do sleep 0.1; done`],
      },
    ],
    sandbox: { readable: [path.dirname(go)] },
    wrapper: ['env', 'WRAPPED={workspace}'],
    ...change,
  };
  writeFileSync(path.join(folder, 'grid.json'), JSON.stringify(config));
  const out = path.join(folder, 'out');
  return {
    folder,
    out,
    go,
    args: ['trial', path.join(folder, 'grid.json'), '--out', out, '--cache', folder],
  };
}

it('runs a grid in fresh workspaces, resumes it, and shows the floor', async () => {
  const { out, go, args } = configure();
  const first = spawn(process.execPath, [BIN, ...args], { env: { OUTER: 'not-for-the-agent' } });
  first.stderr.on('data', (chunk) => String(chunk).includes('[2/8]') && first.kill('SIGINT'));
  expect(await once(first, 'exit')).toEqual([130, null]);
  writeFileSync(go, '');
  expect(faultline(args)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/already holds [2-7] of the 8 runs/),
  });

  const { cells, floors } = JSON.parse(faultline(['scores', out, '--json']).stdout);
  expect(cells).toMatchObject([{ harness: 'reference', model: 'scripted', runs: 4, raw: { value: 1 } }]);
  expect(floors).toMatchObject([{ harness: 'reference', raw: { value: 0.5 } }]);
  const wire = readFileSync(path.join(out, 'reference/scripted/sum__1/wire.jsonl'), 'utf8');
  expect(
    [/WRAPPED=/, /Add up \{rows\}/, /OUTER|TESTS|tests-|cmp sum/].map((pattern) => pattern.test(wire)),
  ).toEqual([true, true, false]);

  const changed = configure({
    tasks: [{ name: 'lax', prompt: 'Do more.', verify: 'true', solution: [] }],
  }).args.with(3, out);
  expect(faultline(changed)).toMatchObject({ status: 2, stderr: expect.stringContaining('other settings') });
  expect(readdirSync(path.join(out, 'reference/scripted'))).toHaveLength(4);
});

it.each([
  ['files', 'start/rows.txt'],
  ['tests', 'tests/more.txt'],
])('does not resume a grid whose %s have changed', (name, file) => {
  const { folder, args } = configure({ models: ['do-nothing'], trials: 1 });
  expect(faultline(args).status).toBe(0);
  writeFileSync(path.join(folder, file), '7\n');
  expect(faultline(args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`with other ${name}.`),
  });
});

it('stops a run at its timeout', () => {
  const { out, args } = configure({
    harnesses: [{ name: 'idle', command: ['sleep', '600'] }],
    models: ['do-nothing'],
    trials: 1,
    timeoutSeconds: 1,
  });
  faultline(args);
  const runs = faultline(['diagnose', out, '--json']).stdout.trim().split('\n');
  expect(runs.map((line) => JSON.parse(line).ending.kind)).toEqual(['timeout', 'timeout']);
});

it.each([
  [{ harnesses: ['nobody'] }, 'nobody is no file'],
  [{ trails: 3 }, 'trails'],
  [{ sandbox: { readable: ['nowhere'] } }, 'nowhere does not exist'],
  [
    { tasks: [{ name: 't', prompt: '', verify: 'true', files: '.', tests: 'tests', solution: [] }] },
    'inside its files',
  ],
  [{ models: [{ name: 'm', url: 'http://127.0.0.1:9/v1', keyVariable: 'NOT_SET' }] }, 'NOT_SET'],
])('names the file and the cause for %j', (change, cause) => {
  const { status, stderr } = faultline(configure(change).args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(new RegExp(`grid.json: .*${cause}`))]);
});
