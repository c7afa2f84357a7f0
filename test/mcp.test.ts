// `faultline mcp` and `/api/mcp`, as the official client meets them. Who may call what is in access.test.ts.
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { METHOD } from '@/lib/investigate/instructions';
import { overHttp, overStdio } from './mcp-client';
import { faultline, launch, startServer, type Server } from './server';
import { accountOf, claim, keyOf, sessionFrom } from './team';
import { temporaryFolder } from './temporary-folder';
import { callEveryTool, DIAGNOSIS, MEAN_RUNS } from './tool-calls';

describe('on paths', () => {
  function folderOfRuns() {
    const cwd = temporaryFolder();
    const runs = path.join(cwd, 'runs');
    mkdirSync(runs);
    writeFileSync(path.join(runs, 'mean.jsonl'), MEAN_RUNS);
    return { cwd, runs, out: path.join(cwd, 'opinions.jsonl') };
  }

  function attributionIn(runs: string, opinions: string) {
    const lines = faultline(['diagnose', runs, '--json', '--opinions', opinions]).stdout.trim().split('\n');
    return lines.map((line) => JSON.parse(line)).find(({ id }) => id === DIAGNOSIS.runId).attribution;
  }

  it.each(['legacy', 'auto'] as const)('serves every tool to a %s client, under its name', async (era) => {
    const { runs, out } = folderOfRuns();
    await callEveryTool(await overStdio([runs, '--out', out], { era }));
    expect(attributionIn(runs, out)).toMatchObject({ basis: 'judged', investigator: 'test-agent' });
  });

  it('goes on from an earlier file, and only adds to it', async () => {
    const { runs, out } = folderOfRuns();
    await (await overStdio([runs, '--out', out])).call('submit_diagnosis', DIAGNOSIS);
    const before = readFileSync(out, 'utf8');
    const { call } = await overStdio([runs, '--out', out, '--name', 'second reader']);
    expect((await call('list_runs')).text).toContain(DIAGNOSIS.summary);
    await call('submit_diagnosis', DIAGNOSIS);
    expect(readFileSync(out, 'utf8').startsWith(before)).toBe(true);
    expect(attributionIn(runs, out).investigator).toBe('second reader');
  });

  it('keeps a diagnosis with no --out, says where, and reads that folder again without complaint', async () => {
    const { cwd } = folderOfRuns();
    const { call } = await overStdio(['.'], { cwd });
    await call('list_runs');
    expect(readdirSync(cwd)).toEqual(['runs']);
    const kept = path.join(cwd, 'faultline-opinions.jsonl');
    expect((await call('submit_diagnosis', DIAGNOSIS)).text).toContain(kept);
    expect(faultline(['diagnose', cwd, '--opinions', kept])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(DIAGNOSIS.summary),
    });
  });

  it('takes nothing that it keeps among the runs for a trace', async () => {
    const { runs } = folderOfRuns();
    const out = path.join(runs, 'kept.jsonl');
    const quiet = { status: 0, stderr: '' };
    expect(faultline(['mcp', runs, '--out', out])).toMatchObject(quiet);
    expect(faultline(['diagnose', runs, '--json'])).toMatchObject(quiet);

    writeFileSync(out, '');
    expect(faultline(['diagnose', runs, '--json', '--opinions', path.relative('.', out)])).toMatchObject(
      quiet,
    );
    await callEveryTool(await overStdio([runs, '--out', out]));
    expect(readdirSync(runs)).toContain('kept.rules.json');
    expect(faultline(['diagnose', runs, '--json'])).toMatchObject(quiet);
  });

  it('tells the agent once which files were refused, as data', async () => {
    const { runs } = folderOfRuns();
    writeFileSync(path.join(runs, 'torn.json'), '{"steps": [');
    const out = path.join(runs, 'opinions.jsonl');
    writeFileSync(out, '');
    const { call } = await overStdio([runs, '--out', out]);
    expect((await call('list_runs')).text).toMatch(/Not read\nruns\/torn\.json: .*\nEND DATA \w+\n.*1 file/);
    expect((await call('list_runs')).text).not.toContain('torn.json');
  });

  it('tells the agent why where the reading fails', async () => {
    const { runs, out } = folderOfRuns();
    const { call } = await overStdio([runs, '--out', out, '--score', 'quality']);
    expect(await call('list_runs')).toEqual({ isError: true, text: expect.stringContaining('quality') });
  });

  it('writes only the protocol to standard output, and ends with its input', async () => {
    const { runs, out } = folderOfRuns();
    writeFileSync(path.join(runs, 'torn.json'), '{"steps": [');
    const { child, exited } = launch(['mcp', runs, '--out', out]);
    const errors = text(child.stderr);
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk).includes('"id":2') && child.stdin.end());
    const hello = {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'raw', version: '1' },
    };
    for (const request of [
      { id: 1, method: 'initialize', params: hello },
      { id: 2, method: 'tools/call', params: { name: 'list_runs' } },
    ])
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`);
    expect(await exited).toEqual([1, null]);
    const replies = output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(replies).toMatchObject([{ result: { instructions: METHOD } }, { result: { isError: false } }]);
    expect(await errors).toContain('torn.json');
  });

  it('refuses a wrong call before it serves, and leaves a file of another kind as it is', () => {
    const { cwd, runs, out } = folderOfRuns();
    const trace = path.join(runs, 'mean.jsonl');
    const calls: [string[], string][] = [
      [[], 'Give the paths of runs'],
      [[path.join(cwd, 'none'), '--out', out], 'no such file or folder'],
      [[runs, '--out', path.join(cwd, 'none', 'out.jsonl')], 'its folder does not exist'],
      [[runs, '--out', runs], 'is a folder, where a file is needed'],
      [[runs, '--out', trace], 'not a file of opinions'],
      [[runs, '--out', out, '--rules', trace], 'mean.jsonl'],
      [[runs, '--out', out, '--name', 'Judge'], 'built-in judge'],
      [[runs, '--server', 'http://127.0.0.1:0'], 'one or the other'],
      [['--server', 'http://127.0.0.1:0', '--out', out], '--out is for paths'],
    ];
    for (const [args, message] of calls) {
      const { status, stdout, stderr } = faultline(['mcp', ...args]);
      expect({ failed: status !== 0, stdout, stderr }).toEqual({
        failed: true,
        stdout: '',
        stderr: expect.stringContaining(message),
      });
    }
    expect([readFileSync(trace, 'utf8'), existsSync(out)]).toEqual([MEAN_RUNS, false]);
  });
});

describe('on an instance', () => {
  let server: Server;
  let admin: object;
  let unclaimed: { status: number; foreign: number };
  let projects = 0;

  beforeAll(async () => {
    server = await startServer();
    const ask = (headers: object) =>
      fetch(`${server.url}/api/mcp`, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
          ...headers,
        },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
      }).then(({ status }) => status);
    unclaimed = { status: await ask({}), foreign: await ask({ origin: 'https://other.example' }) };
    admin = await claim(server, 'Ada');
  });
  afterAll(() => server.stop());

  /** A project of its own with the runs, and an engineer's key to it. */
  async function project() {
    const { id } = (await server.call('POST', '/api/v1/projects', { name: `Night ${++projects}` }, admin))
      .body;
    const key = await keyOf(server, admin, 'engineer', id);
    const env = { FAULTLINE_API_KEY: key.authorization.slice('Bearer '.length) };
    const file = path.join(temporaryFolder(), 'mean.jsonl');
    writeFileSync(file, MEAN_RUNS);
    await launch(['upload', file, '--server', server.url, '--project', id], env).exited;
    const run = async () =>
      (await server.call('GET', `/api/v1/runs/${DIAGNOSIS.runId}?project=${id}`, undefined, key)).body;
    return { id, key, env, run, investigator: async () => (await run()).attribution.investigator };
  }

  it('needs no key while there are no accounts, and takes no call from another site’s page', () => {
    expect(unclaimed).toEqual({ status: 200, foreign: 403 });
  });

  it.each(['legacy', 'auto'] as const)(
    'serves every tool to a %s client, in its key’s project',
    async (era) => {
      const { key, run } = await project();
      await callEveryTool(await overHttp(server, key, { era }));
      expect(await run()).toMatchObject({
        attribution: { basis: 'judged', investigator: 'test-agent (Ada)' },
        reviews: [],
      });
    },
  );

  it.each(['legacy', 'auto'] as const)('serves every tool through the bridge to a %s client', async (era) => {
    const { env, investigator } = await project();
    await callEveryTool(await overStdio(['--server', server.url], { era, env }));
    expect(await investigator()).toBe('test-agent (Ada)');
  });

  it('lets no agent pose as the judge, or as someone else’s', async () => {
    const { id, key, investigator } = await project();
    const nameOf = async (headers: object, name: string) => {
      const query = `?name=${encodeURIComponent(name)}`;
      await (await overHttp(server, headers, { query })).call('submit_diagnosis', DIAGNOSIS);
      return investigator();
    };
    expect(await nameOf(key, 'judge')).toBe('coding agent (Ada)');
    expect(await nameOf(key, 'codex (Ben)')).toBe('codex Ben (Ada)');

    const { token } = (
      await server.call('POST', `/api/v1/invitations?project=${id}`, { role: 'engineer' }, admin)
    ).body;
    const namesake = await sessionFrom(server, '/api/v1/join', {
      token,
      account: { ...accountOf('Ben'), name: 'Ada' },
    });
    expect(await nameOf(await keyOf(server, namesake, 'engineer', id), 'codex')).toBe(
      'codex (ben@example.test)',
    );
  });

  it('has the bridge say why it cannot connect', async () => {
    const { env } = await project();
    await expect(overStdio(['--server', server.url])).rejects.toThrow('needs its key in FAULTLINE_API_KEY');
    await expect(
      overStdio(['--project', 'default'], { env: { ...env, FAULTLINE_SERVER: server.url } }),
    ).rejects.toThrow('This key opens another project');
    await expect(overStdio(['--server', `${server.url}/runs`], { env })).rejects.toThrow('Check --server');

    const deaf = createServer((socket) => socket.once('data', () => socket.destroy())).listen(0, '127.0.0.1');
    onTestFinished(() => void deaf.close());
    await once(deaf, 'listening');
    await expect(overStdio(['--server', `http://127.0.0.1:${deaf.address().port}`])).rejects.toThrow(
      'Could not reach',
    );
  });
});
