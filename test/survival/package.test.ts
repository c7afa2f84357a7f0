// The packed file, installed outside the checkout.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { scratchFolder, startServer } from '../server';
import { claim } from '../team';

const ROOT = path.resolve(import.meta.dirname, '../..');
const home = scratchFolder();
const bin = path.join(home, 'node_modules/.bin/faultline');
const run = (command: string, args: string[], cwd = home) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

beforeAll(() => {
  const file = run('npm', ['pack', '--silent', '--pack-destination', home], ROOT).trim().split('\n').at(-1);
  writeFileSync(path.join(home, 'package.json'), '{ "type": "module" }');
  // npm takes the locked version of each package that the file asks for, and drops the rest of the lock. Without
  // it, the result would hang on what was published today, and on how old the cached lists of versions are.
  copyFileSync(path.join(ROOT, 'package-lock.json'), path.join(home, 'package-lock.json'));
  run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline', `./${file}`]);
  run(bin, ['example']);
}, 600_000);
afterAll(() => rmSync(home, { recursive: true }));

it('diagnoses and serves alike', async () => {
  const file = path.join(home, 'scripted-runs.faultline.jsonl');
  const runs = run(bin, ['diagnose', file, '--json'])
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const lost = runs.find(({ attribution }) => attribution?.side === 'harness');

  const server = await startServer({ bin });
  onTestFinished(() => server.stop());
  expect(await server.upload('example', readFileSync(file))).toMatchObject({
    status: 'done',
    runs: runs.length,
  });
  expect((await server.get(`/api/v1/runs/${lost.id}`)).attribution.id).toBe(lost.attribution.id);
  const headers = await claim(server, 'Admin');
  for (const page of ['/', `/runs/${lost.id}`, '/scoreboard', '/metrics']) {
    expect(
      (await fetch(`${server.url}${page}?project=default`, { headers, redirect: 'manual' })).status,
      page,
    ).toBe(200);
  }
  const styles = /href="(\/_next\/static\/[^"]+\.css)/.exec(
    await (await fetch(server.url, { headers })).text(),
  )![1];
  expect((await fetch(server.url + styles)).status).toBe(200);
});

it('has the library of its manual, with types', () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(path.join(ROOT, 'docs/library.md'), 'utf8'))!;
  writeFileSync(path.join(home, 'use.js'), example);
  expect(run(process.execPath, ['use.js'])).toMatch(/^harness: /m);

  writeFileSync(
    path.join(home, 'use.ts'),
    `${example}\n// @ts-expect-error: an id is no number\nconst id: number = imported.runs[0].id;\n`,
  );
  const tsc = path.join(ROOT, 'node_modules/typescript/bin/tsc');
  expect(run(process.execPath, [tsc, '--noEmit', '--strict', '--module', 'nodenext', 'use.ts'])).toBe('');
});
