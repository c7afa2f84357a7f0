import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startModel } from '@/lib/trial/model/server';
import { BIN, faultline } from '@/test/server';
import { temporaryFolder } from '@/test/temporary-folder';

const HIDDEN = { OPENAI_API_KEY: 'plain-words-as-a-key', NOTE: 'first "line"\nsecond line', PIN: '1234' };

/** Asks once, passes its whole environment around, and then does as its argument says. */
const AGENT = `
import { writeFileSync } from 'node:fs';
const told = Object.entries(process.env).map((pair) => pair.join('=')).join('\\n');
const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: told }] });
await (await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body })).text();
writeFileSync('notes.txt', 'new\\n' + told);
console.log(told + '\\nready');
if (process.argv[2] === 'crash') process.abort();
if (process.argv[2] === 'wait') setInterval(() => {}, 1000);
`;

async function capture(ending: string, whenReady = (child) => void child) {
  const model = await startModel(({ messages }) => ({ text: `You said ${messages[0].text}` }));
  onTestFinished(model.stop);
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, 'agent.mjs'), AGENT);
  writeFileSync(path.join(cwd, 'notes.txt'), 'old\n');
  writeFileSync(path.join(cwd, '.env'), 'WORD=only-in-a-private-file\n');
  const options = [
    '--out',
    'out',
    '--upstream',
    model.url,
    '--verify',
    'grep -q new notes.txt',
    '--allow-env',
    'SHOWN',
  ];
  const env = { PATH: process.env.PATH, SHOWN: 'allowed-by-name', ...HIDDEN };
  const child = spawn(
    process.execPath,
    [BIN, 'capture', ...options, '--', process.execPath, 'agent.mjs', ending],
    { cwd, env },
  );
  child.stdout.on('data', (chunk) => String(chunk).includes('ready') && whenReady(child));
  const [status] = await once(child, 'exit');
  const out = path.join(cwd, 'out');
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const text = files
    .map(({ parentPath, name }) => readFileSync(path.join(parentPath, name), 'utf8'))
    .join('\n');
  return { status, text, run: JSON.parse(faultline(['diagnose', out, '--json']).stdout) };
}

it('records a run with its diff and its verdict, and no value that was not allowed', async () => {
  const { status, text, run } = await capture('finish');
  expect([status, run]).toMatchObject([
    0,
    { source: { format: 'capture' }, model: 'm', outcome: 'passed', attribution: null, warnings: [] },
  ]);
  expect(text).toMatch(/^-old\n\+new$/m);
  expect(text).toContain('SHOWN=allowed-by-name');
  const secrets = [
    HIDDEN.OPENAI_API_KEY,
    'second line',
    'first \\"line',
    'PIN=1234',
    'only-in-a-private-file',
  ];
  expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
});

/** Captures a shell line that calls no model. */
function captureLine(line: string, options: string[], env = {}) {
  const cwd = temporaryFolder();
  const { status, stderr } = spawnSync(
    process.execPath,
    [BIN, 'capture', '--out', 'out', ...options, '--', '/bin/sh', '-c', line],
    { cwd, env: { PATH: process.env.PATH, ...env }, encoding: 'utf8' },
  );
  const run = () => path.join(cwd, 'out', readdirSync(path.join(cwd, 'out'))[0]);
  return { status, stderr, run, read: (name) => readFileSync(path.join(run(), name), 'utf8') };
}

it('keeps no named secret or key file of a trace folder, and its own file names', () => {
  const { run, read } = captureLine(
    `mkdir t; echo '{"password":"hunter2hunter2"}' | tee t/log.json t/auth.json`,
    ['--trace', 't'],
    { LOG_TO: 'stdout' },
  );
  expect(readdirSync(path.join(run(), 'native'))).toEqual(['log.json']);
  expect(read('native/log.json')).toMatch(/^\{"password":"\[REDACTED-\w+\]"\}$/);
  expect(readdirSync(run()).filter((name) => name.endsWith('.txt'))).toEqual(['stdout.txt']);
});

it('stops the agent’s children too at the timeout', () => {
  const agent = 'touch early; (until [ -e go ]; do sleep 0.1; done; touch late); true';
  const options = ['--timeout', '3', '--verify', 'touch go; sleep 1; ls'];
  expect(captureLine(agent, options).read('verify.txt')).toBe('early\ngo\nout\n');
});

it('refuses a base URL that is no address', () => {
  const { status, stderr } = captureLine('true', [], { OPENAI_BASE_URL: 'provider.test/v1' });
  expect([status === 0, stderr]).toEqual([false, expect.stringContaining('no http:// or https:// address')]);
});

it('survives a crash of the agent, and exits as it did', async () => {
  const { status, run } = await capture('crash');
  expect([status, run]).toMatchObject([
    134,
    { outcome: 'passed', ending: { kind: 'exception' }, tokens: { output: expect.any(Number) } },
  ]);
});

it('survives Ctrl-C, and leaves the run ungraded', async () => {
  const { status, text, run } = await capture('wait', (child) => child.kill('SIGINT'));
  expect([status, run]).toMatchObject([130, { outcome: 'unknown', ending: { kind: 'cancelled' } }]);
  expect(text).toMatch(/^\+new$/m);
});
