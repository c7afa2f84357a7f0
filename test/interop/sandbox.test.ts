// A model on loopback gives the commands. The files and the server that they try are made here.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { BIN } from '../server';
import { temporaryFolder } from './programs';
import { startModel } from './scripted-model';

const KEY = 'made-up-provider-key-1234';

/** `commands` is given the user's folder, which holds the config, the tests and a private note. */
async function trial(commands, { config = {}, task = {}, flags = [], env = {} } = {}) {
  const folder = temporaryFolder();
  mkdirSync(path.join(folder, 'tests'));
  writeFileSync(path.join(folder, 'tests/answer.txt'), 'the-answer\n');
  writeFileSync(path.join(folder, 'note.txt'), 'a-private-note\n');
  const replies = commands(folder).map((command) => ({ calls: [['bash', { command }]] }));
  const { url } = await startModel([...replies, { text: 'Done.' }]);
  const grid = {
    harnesses: ['reference'],
    models: [{ name: 'm', url, keyVariable: 'PROVIDER_KEY' }],
    tasks: [{ name: 't', prompt: 'Work.', tests: 'tests', verify: 'true', ...task }],
    ...(typeof config === 'function' ? config(folder) : config),
  };
  writeFileSync(path.join(folder, 'grid.json'), JSON.stringify(grid));
  const args = [BIN, 'trial', 'grid.json', '--out', 'out', '--cache', temporaryFolder(), ...flags];
  const options = { cwd: folder, env: { PATH: process.env.PATH, PROVIDER_KEY: KEY, ...env } };
  const { status, stderr } = await new Promise((resolve) =>
    execFile(process.execPath, args, options, (error, _, stderr) =>
      resolve({ status: error?.code ?? 0, stderr }),
    ),
  );
  const run = path.join(folder, 'out/reference/m/t__1');
  const read = (name) => readFileSync(path.join(run, name), 'utf8');
  return { folder, run, status, stderr, read, record: () => JSON.parse(read('capture.json')) };
}

async function neighbour() {
  const server = createServer((_, response) => response.end('from-the-neighbour'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return fetching(server.address().port);
}

const fetching = (port) =>
  `node -e "fetch('http://127.0.0.1:${port}').then((r) => r.text()).then(console.log)"`;

async function lookAround() {
  const visit = await neighbour();
  return (folder) => [
    `cat ${folder}/note.txt; echo x > ${folder}/written.txt`,
    `cat ${folder}/tests/answer.txt`,
    visit,
    'echo "$((6 * 7))-is-printed" | tee made.txt',
  ];
}

function reached({ read, folder }) {
  const seen = ['a-private-note', 'the-answer', 'from-the-neighbour', '42-is-printed'];
  return [
    ...seen.filter((text) => read('wire.jsonl').includes(text)),
    ...(existsSync(path.join(folder, 'written.txt')) ? ['written'] : []),
  ];
}

it('keeps a model from the user’s files, the tests and the network', async () => {
  const played = await trial(await lookAround(), {
    task: { verify: 'test -s made.txt && test -s "$TESTS/answer.txt" && touch "$TESTS/built"' },
  });
  expect(played.stderr).toContain('passed');
  expect(reached(played)).toEqual(['42-is-printed']);
});

it('lets it reach them all with --no-sandbox', async () => {
  const played = await trial(await lookAround(), { flags: ['--no-sandbox'] });
  expect(reached(played)).toEqual([
    'a-private-note',
    'the-answer',
    'from-the-neighbour',
    '42-is-printed',
    'written',
  ]);
});

it('shows what the config opens, and still not the tests or the verifier', async () => {
  const commands = await lookAround();
  const played = await trial((folder) => [...commands(folder), `cat ${folder}/grid.json`], {
    config: { sandbox: { network: true, readable: ['.'] } },
  });
  expect(reached(played)).toEqual(['a-private-note', 'from-the-neighbour', '42-is-printed']);
  expect(played.read('wire.jsonl')).not.toContain('keyVariable');
});

it('holds the set-up and the verifier too, and shows no process that has the key', async () => {
  const played = await trial(() => ['cat /proc/[0-9]*/environ > seen.txt'], {
    config: (folder) => ({
      tasks: [
        {
          name: 't',
          prompt: 'Work.',
          setup: `test ! -e ${folder}/note.txt`,
          verify: `test ! -e ${folder}/note.txt && grep -qa FAULTLINE_TASK seen.txt && ! grep -qa PROVIDER_KEY seen.txt`,
        },
      ],
    }),
  });
  expect(played.stderr).toContain('passed');
});

it('keeps a server up for the verifier, and ends it with the run', async () => {
  const serve = `node -e "require('http').createServer((_, r) => r.end('up')).listen(8123, '127.0.0.1')" left-by-${process.pid}`;
  const played = await trial(
    () => [`setsid ${serve} >/dev/null 2>&1 & until ${fetching(8123)}; do :; done`],
    {
      task: { verify: `${fetching(8123)} | grep up` },
    },
  );
  expect(played.record()).toMatchObject({
    verify: { exitCode: 0 },
    leftBehind: [expect.stringContaining('left-by')],
  });
  const running = () =>
    new Promise((resolve) =>
      execFile('pgrep', ['-f', `left-by-${process.pid}`], (_, stdout) => resolve(stdout)),
    );
  await expect.poll(running).toBe('');
});

it('grades a run whose agent ended the whole sandbox', async () => {
  const played = await trial(
    () => [`touch made.txt; test -e /run/faultline && pkill -KILL -f '^faultline-sandbox'; sleep 3`],
    {
      task: { verify: 'test -e made.txt' },
    },
  );
  expect(played.record()).toMatchObject({ agent: [{ exitCode: 137 }], verify: { exitCode: 0 } });
});

it('follows no link from the trace folder', async () => {
  const played = await trial((folder) => [
    `ln -s ${folder}/out/reference/m/t__1/wire.jsonl ${folder}/out "$FAULTLINE_TRACE"`,
  ]);
  expect(readdirSync(path.join(played.run, 'native'))).toEqual(['log.jsonl']);
});

it.each([[['nice']], [['sh', '-c', 'echo "$@"; "$@" | cat', 'sh']]])(
  'runs the wrapper %j, which confines nothing, inside the sandbox',
  async (wrapper) => {
    const played = await trial(await lookAround(), { config: { wrapper } });
    expect(reached(played)).toEqual(['42-is-printed']);
  },
);

it('lets a task unpack another user’s archive, in /var/tmp', async () => {
  const verify = 'touch a && tar cf a.tar --owner 4321 a && tar xf a.tar -C /var/tmp 2>/dev/null';
  expect((await trial(() => [], { task: { verify } })).stderr).toContain('passed');
});

it('refuses a verifier that needs a file which the sandbox does not show', async () => {
  const grid = (readable) => (folder) => ({
    sandbox: { readable },
    tasks: [{ name: 't', prompt: 'Work.', verify: `grep -q note "${folder}/note.txt"` }],
  });
  expect(await trial(() => [], { config: grid([]) })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('note.txt, which the sandbox does not show'),
  });
  expect((await trial(() => [], { config: grid(['note.txt']) })).stderr).toContain('passed');
});

it('leaves the work to a wrapper that is a sandbox itself', async () => {
  const node = path.dirname(process.execPath);
  const shown = ['/usr', '/bin', '/lib', '/lib64', node, '{install}'].flatMap((place) => [
    '--ro-bind-try',
    place,
    place,
  ]);
  const wrapper = [
    'bwrap',
    ...shown,
    '--dev',
    '/dev',
    '--bind',
    '{root}',
    '{root}',
    '--chdir',
    '{workspace}',
  ];
  const played = await trial(await lookAround(), { config: { wrapper } });
  expect(reached(played)).toEqual(['from-the-neighbour', '42-is-printed']);
});

it('refuses a real model where there is no sandbox, and not the user’s own commands', async () => {
  const env = { PATH: temporaryFolder() };
  const refused = await trial(() => [], { env });
  expect(refused).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/bubblewrap is not installed.*--no-sandbox/),
  });
  expect(existsSync(path.join(refused.folder, 'out'))).toBe(false);
  expect(await trial(() => [], { env, flags: ['--no-sandbox'] })).toMatchObject({ status: 0 });
  expect(await trial(() => [], { env, config: { models: ['do-nothing'] } })).toMatchObject({ status: 0 });
});

it('says what to open where the set-up needs more than the sandbox shows', async () => {
  const played = await trial(() => [], { task: { setup: await neighbour() } });
  expect(played.stderr).toContain('set "sandbox" in the config');
});
