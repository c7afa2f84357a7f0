import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { openBundle } from '@/lib/bundle/open';
import { readPaths } from '@/lib/bundle/read-paths';
import { jsonLines } from '@/test/import-files';
import { runProgram } from './program';
import { archiveOf, FileChanged } from './upload-parcels';
import { Watched } from './upload-watch';

let folder: string;

function write(files: Record<string, string | Buffer | object>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    const isBytes = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(path.join(folder, name), isBytes ? content : JSON.stringify(content));
  }
}

const chat = (content: string) => [{ role: 'user', content }];
const line = (sessionId: string, uuid: string, rest = {}) =>
  jsonLines([{ type: 'user', sessionId, uuid, message: { role: 'user', content: uuid }, ...rest }]);
const trial = (name: string) => ({ task: { path: 'tasks/sort' }, trial_name: name });

beforeEach(() => void (folder = mkdtempSync(path.join(tmpdir(), 'upload-'))));
afterEach(() => rmSync(folder, { recursive: true }));

describe('the command', () => {
  /** Stands in for the bundle routes, and reads each body as the server does. */
  let server: ReturnType<typeof createServer>;
  let port: number;
  let received: { query: Record<string, string>; key?: string; files: string[]; result: object }[];
  let refusal: { status: number; body: string } | null;
  let output: string[];
  let errors: string[];

  const listen = (on: number) => once(server.listen(on, '127.0.0.1'), 'listening');
  const upload = async (...args: string[]) => {
    await runProgram(['node', 'faultline', 'upload', '--server', `http://127.0.0.1:${port}`, ...args]);
    return process.exitCode ?? 0;
  };

  beforeEach(async () => {
    [received, refusal, output, errors] = [[], null, [], []];
    server = createServer(async (request, response) => {
      const url = new URL(request.url!, 'http://127.0.0.1');
      if (refusal) return void response.writeHead(refusal.status).end(refusal.body);
      if (request.method === 'GET')
        return void response.end(JSON.stringify(received[Number(path.basename(url.pathname))].result));
      const blob = path.join(folder, 'server', url.searchParams.get('name')!);
      write({ [path.relative(folder, blob)]: await buffer(request) });
      const bundle = await openBundle(blob);
      await bundle.close();
      const { runs, problems, notices } = await readPaths([blob]);
      const id = received.push({
        query: Object.fromEntries(url.searchParams),
        key: request.headers.authorization,
        files: bundle.files.map((file) => file.path),
        result: { status: 'done', runs: runs.length, added: runs.length, problems, notices },
      });
      response.writeHead(202).end(JSON.stringify({ id: String(id - 1) }));
    });
    await listen(0);
    port = (server.address() as AddressInfo).port;
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => output.push(String(text).trim()) > 0);
    vi.spyOn(process.stderr, 'write').mockImplementation((text) => errors.push(String(text)) > 0);
    vi.spyOn(console, 'error').mockImplementation((text) => errors.push(text));
  });

  afterEach(() => {
    server.close();
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    process.exitCode = undefined;
  });

  test('sends a folder as one archive, with its labels, project and key', async () => {
    vi.stubEnv('FAULTLINE_API_KEY', 'a-key-for-this-test');
    write({ 'job/a.json': chat('A'), 'job/ü/b.json': chat('B'), 'job/empty.txt': '', 'job/.git/HEAD': 'x' });
    expect(await upload(path.join(folder, 'job'), '--suite', 'a & b', '--project', 'p')).toBe(0);
    expect(received).toMatchObject([
      {
        query: { name: 'job.tar.gz', suite: 'a & b', project: 'p' },
        key: 'Bearer a-key-for-this-test',
        files: ['job/a.json', 'job/empty.txt', 'job/ü/b.json'],
      },
    ]);
    expect(output).toEqual(['job.tar.gz: 2 runs, 2 new']);
  });

  test('sends a session with the subagent that is named beside it', async () => {
    write({
      's.jsonl': line('s', 'u'),
      'agent-a.jsonl': line('s', 'v', { isSidechain: true, agentId: 'a' }),
    });
    await upload(path.join(folder, 's.jsonl'), path.join(folder, 'agent-a.jsonl'), '--json');
    expect(output.map((text) => JSON.parse(text))).toMatchObject([
      { id: '0', status: 'done', runs: 1, problems: [] },
    ]);
  });

  test('names a refused file, sends the rest, and exits with 1', async () => {
    write({ 'notes.txt': 'hello', 'a.json': chat('A') });
    expect(await upload(path.join(folder, 'notes.txt'), path.join(folder, 'a.json'))).toBe(1);
    expect(errors[0]).toMatch(/^notes\.txt: It looks like plain text/);
    expect(output).toEqual(['notes.txt: 0 runs, 0 new, 1 file not read in full', 'a.json: 1 run, 1 new']);
  });

  test('prints a notice apart from refusals, and exits with 0', async () => {
    write({ 'a.json': [...chat('A'), { role: 'assistant', content: 'B', said: 'Many words. '.repeat(90) }] });
    expect(await upload(path.join(folder, 'a.json'))).toBe(0);
    expect(errors).toEqual([expect.stringMatching(/^Notice: a\.json: Most of its text/)]);
    expect(output).toEqual(['a.json: 1 run, 1 new, 1 notice']);
  });

  test.each([[['missing.json']], [['.', '--server', 'nowhere']], [['.', '--interval', '0']]])(
    'exits with 2 on the wrong call %j',
    async ([name, ...rest]) => {
      expect(await upload(path.join(folder, name), ...rest)).toBe(2);
      expect(received).toEqual([]);
    },
  );

  test.each([
    [401, '{"error":"No."}', /needs its key in FAULTLINE_API_KEY/],
    [404, '{"error":"There is no such project."}', /There is no such project/],
    [413, '<html>', /a\.json: It is too large/],
    [200, '<html>', /not as a Faultline server does/],
  ])('says what an answer of %i means', async (status, body, message) => {
    refusal = { status, body };
    write({ 'a.json': chat('A') });
    expect(await upload(path.join(folder, 'a.json'))).toBe(1);
    expect(errors.join()).toMatch(message);
  });

  test('--watch outlasts a server that is away, and sends the last change when it is stopped', async () => {
    write({ 'job/a.json': chat('A') });
    await once(server.close(), 'close');
    const listeners = new Map<unknown, () => void>();
    vi.spyOn(process, 'once').mockImplementation(
      (signal, listener) => (listeners.set(signal, listener), process),
    );
    const watching = upload(path.join(folder, 'job'), '--watch', '--interval', '0.02');
    await vi.waitFor(() => expect(errors.join()).toMatch(/Could not reach.*Trying again/), 120_000);
    await listen(port);
    await vi.waitFor(() => expect(output).toHaveLength(1), 120_000);
    write({ 'job/b.json': chat('B') });
    listeners.get('SIGINT')!();
    expect(await watching).toBe(0);
    expect(received.map(({ files }) => files)).toEqual([['job/a.json'], ['job/b.json']]);
  });
});

describe('an archive', () => {
  const packed = (location: string) =>
    buffer(archiveOf('a', [{ location, path: 'a', size: 0, modifiedAt: 0 }]).open());

  test('is the same for a copy of the same files', async () => {
    write({ a: randomBytes(300_000) });
    cpSync(path.join(folder, 'a'), path.join(folder, 'b'));
    expect((await packed(path.join(folder, 'a'))).equals(await packed(path.join(folder, 'b')))).toBe(true);
  });

  test('fails, and does not hang, where a file has gone', async () => {
    await expect(packed(path.join(folder, 'gone'))).rejects.toBeInstanceOf(FileChanged);
  });
});

describe('a watched folder', () => {
  const watch = (name = 'job') => {
    const watched = new Watched(path.join(folder, name));
    const next = (mayWait = false) => {
      const batch = watched.look(mayWait);
      batch?.settle();
      return batch?.paths.toSorted() ?? [];
    };
    next();
    return next;
  };

  test("sends a changed trial whole, with its job's config and its task, and no other trial", () => {
    write({
      'job/config.json': { job_name: 'job' },
      'job/one/config.json': trial('one'),
      'job/two/config.json': trial('two'),
      'job/tasks/sort/task.toml': '',
      'job/tasks/sort/instruction.md': 'Sort it.',
    });
    const next = watch();
    expect(next()).toEqual([]);
    write({ 'job/two/verifier/reward.txt': '1', 'job/progress.log': 'half way' });
    expect(next()).toEqual([
      'job/config.json',
      'job/tasks/sort/instruction.md',
      'job/tasks/sort/task.toml',
      'job/two/config.json',
      'job/two/verifier/reward.txt',
    ]);
  });

  test('does not send a side file of a job by itself, which the server would refuse', () => {
    write({ 'job/one/config.json': trial('one') });
    const next = watch();
    write({ 'job/billing.json': { spent: 3 } });
    expect([next(), next()]).toEqual([[], []]);
  });

  test.each(['job', 'job/s.jsonl'])(
    'at %s sends a session and its subagents together, whichever changed',
    (name) => {
      write({ 'job/s.jsonl': line('s', 'u'), 'job/other.jsonl': line('other', 'w') });
      const next = watch(name);
      const family = ['s.jsonl', 's/subagents/agent-a.jsonl'].map((file) =>
        name === 'job' ? `job/${file}` : file,
      );
      write({ 'job/s/subagents/agent-a.jsonl': line('s', 'v', { isSidechain: true, agentId: 'a' }) });
      expect(next()).toEqual(family);
      appendFileSync(path.join(folder, 'job/s.jsonl'), line('s', 'x'));
      expect(next()).toEqual(family);
    },
  );

  test('waits for a file to be still, but not for ever', () => {
    write({ 'job/s.jsonl': line('s', 'u') });
    const next = watch();
    const grow = (step: number) => {
      appendFileSync(path.join(folder, 'job/s.jsonl'), line('s', `u${step}`));
      return next(true).length;
    };
    expect([grow(0), next(true).length]).toEqual([0, 1]);
    expect([1, 2, 3, 4, 5, 6].map(grow)).toEqual([0, 0, 0, 0, 0, 1]);
  });
});
