import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { TOOLS } from '@/lib/investigate/tools/all';
import { ROLES } from '@/lib/team/roles';
import { ACCESS, TOOL_ACCESS } from './access-table';
import { crashedRuns } from './crashed-runs';
import { overHttp } from './mcp-client';
import { startServer, type Server } from './server';
import { addMember, claim, keyOf } from './team';

const RUN = 'crash-0';
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
    (file) => `${folder}/${file.replaceAll('\\', '/')}`,
  );

let server: Server;
let attribution;
const callers: Record<string, { headers: object; role: string | null }> = {
  'no sign-in': { headers: {}, role: null },
};

beforeAll(async () => {
  server = await startServer();
  await server.upload('runs', crashedRuns(2));
  ({ attribution } = await server.get(`/api/v1/runs/${RUN}`));
  const admin = await claim(server, 'Admin');
  for (const role of ROLES) {
    callers[role] = { role, headers: role === 'admin' ? admin : await addMember(server, admin, role, role) };
    callers[`${role}’s key`] = { role, headers: await keyOf(server, admin, role) };
  }
  await server.call('POST', '/api/v1/projects', { name: 'Other' }, admin);
  callers['another project’s key'] = { role: 'known', headers: await keyOf(server, admin, 'admin', 'other') };
  callers['another project’s admin'] = {
    role: 'known',
    headers: await addMember(server, admin, 'Outsider', 'admin', 'other'),
  };
  callers['a wrong key'] = { role: null, headers: { authorization: `Bearer fl_${'x'.repeat(40)}` } };
});
afterAll(() => server.stop());

async function attempt(
  { method, path }: { method: string; path: string },
  headers: object,
  query = '?project=default',
) {
  const address = path.replace('/[[...view]]', '').replace('[...path]', 'none').replace('[id]', RUN) + query;
  const isRead = method === 'PAGE' || method === 'GET';
  const response = await fetch(server.url + address, {
    method: isRead ? 'GET' : method,
    headers,
    body: isRead ? undefined : '{}',
    redirect: 'manual',
  });
  expect(response.status, `${method} ${path}`).toBeLessThan(500);
  const turnedAway =
    path !== '/set-up' &&
    /^\/(sign-in|no-access|review\?closed)/.test(response.headers.get('location') ?? '');
  return {
    admitted: !turnedAway && ![401, 403].includes(response.status),
    status: response.status,
    text: await response.text(),
  };
}

it('has every route and page in its table, and there is no server action', () => {
  const found = filesIn('app').flatMap((file) => {
    const [, path, kind] = /^app(.*)\/(route|page)\.[jt]sx?$/.exec(file) ?? [];
    if (kind !== 'route') return kind ? [`PAGE ${path || '/'}`] : [];
    return [
      ...readFileSync(file, 'utf8').matchAll(/\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b(?= ?[=:(,}])/g),
    ].map(([method]) => `${method} ${path}`);
  });
  expect(found.sort()).toEqual(ACCESS.map(({ method, path }) => `${method} ${path}`).sort());
  const sources = ['app', 'components', 'lib'].flatMap(filesIn).filter((file) => /\.tsx?$/.test(file));
  expect(sources.filter((file) => /['"]use server['"]/.test(readFileSync(file, 'utf8')))).toEqual([]);
});

it('admits each caller to what the table gives them, and to nothing else', { timeout: 600_000 }, async () => {
  const ranks = [null, 'known', ...ROLES];
  const wrong = [];
  for (const entry of ACCESS) {
    for (const [name, { headers, role }] of Object.entries(callers)) {
      const { admitted, status } = await attempt(entry, headers);
      if (admitted !== ranks.indexOf(role) >= ranks.indexOf(entry.least))
        wrong.push(`${entry.method} ${entry.path}, ${name}: ${status}`);
    }
  }
  expect(wrong).toEqual([]);
});

/** With a tool's own input wrong or right, only the guards refuse in these words. */
const CLOSED = /^This needs the \w+ role|a blind queue is waiting/;
const TOOL_INPUT = { runId: RUN, pattern: 'KeyError' };

it('admits each caller to the tools that the table gives them, and to no other', async () => {
  expect(TOOLS.map(({ name }) => name).sort()).toEqual(TOOL_ACCESS.map(({ tool }) => tool).sort());
  const wrong = [];
  for (const [name, { headers, role }] of Object.entries(callers)) {
    const connecting = overHttp(server, headers, { query: '?project=default' });
    if (!ROLES.includes(role)) {
      await expect(connecting, name).rejects.toMatchObject({ status: role ? 403 : 401 });
      continue;
    }
    const { call } = await connecting;
    for (const { tool, least } of TOOL_ACCESS) {
      const admitted = !CLOSED.test((await call(tool, TOOL_INPUT)).text);
      if (admitted !== ROLES.indexOf(role) >= ROLES.indexOf(least)) wrong.push(`${tool}, ${name}`);
    }
  }
  expect(wrong).toEqual([]);
});

it('shows another project’s key nothing of this one, by any tool', async () => {
  const { call } = await overHttp(server, callers['another project’s key'].headers);
  expect(await call('brief', TOOL_INPUT)).toMatchObject({
    text: expect.stringContaining('No run has this id'),
  });
  for (const { tool } of TOOL_ACCESS) {
    for (const input of [TOOL_INPUT, { pattern: 'KeyError' }])
      expect((await call(tool, input)).text, tool).not.toMatch(/quill|crash-1/);
  }
});

it('finds no run of one project through another', async () => {
  for (const entry of ACCESS.filter(({ path }) => path.includes('runs/[id]'))) {
    const { status } = await attempt(entry, callers['another project’s admin'].headers, '?project=other');
    expect([400, 404], entry.path).toContain(status);
  }
});

it('tells a blind reviewer nothing of a verdict, by any route, until they have answered', async () => {
  const { headers } = callers.admin;
  const { members } = (await server.call('GET', '/api/v1/members', undefined, headers)).body;
  const assignees = members.filter(({ role }) => role === 'admin' || role === 'reviewer').map(({ id }) => id);
  await server.call(
    'POST',
    '/api/v1/queues',
    { name: 'Blind', blind: true, assignees, reviewsPerRun: 2, filter: { id: RUN } },
    headers,
  );
  const answer = { decision: 'override', side: 'owner', note: 'A note that gives it away' };
  await server.call('POST', `/api/v1/runs/${RUN}/reviews`, answer, callers.reviewer.headers);
  const asEngineer = async (method, route, body?) =>
    (await server.call(method, route, body, callers.engineer.headers)).body;
  const route = `/api/v1/groups/${(await asEngineer('GET', '/api/v1/proposals')).pending[0].kin}/proposal`;
  const { id } = await asEngineer('GET', route);
  expect(await asEngineer('POST', route, { id, answer: 'accept' })).toEqual({ runs: 1 });

  const secrets = [attribution.id, attribution.repair, attribution.cause.signature, answer.note];
  const wrong = [];
  for (const entry of ACCESS.filter(({ least }) => ROLES.includes(least))) {
    const { admitted, text } = await attempt(entry, headers);
    if (admitted !== entry.blind || secrets.some((secret) => text.includes(secret)))
      wrong.push(`${entry.method} ${entry.path}`);
  }
  const agent = await overHttp(server, callers['admin’s key'].headers);
  const open = TOOL_ACCESS.filter(({ blind }) => blind).map(({ tool }) => tool);
  expect((await agent.names()).sort()).toEqual(open.sort());
  for (const { tool, blind } of TOOL_ACCESS) {
    const { text } = await agent.call(tool, TOOL_INPUT);
    if (CLOSED.test(text) === blind || secrets.some((secret) => text.includes(secret))) wrong.push(tool);
  }
  // Nor does its kin, which follows that review's proposal.
  expect((await attempt({ method: 'GET', path: '/api/v1/runs/crash-1' }, headers)).text).not.toContain(
    'owner","mode',
  );
  expect(wrong).toEqual([]);

  await server.call('POST', `/api/v1/runs/${RUN}/reviews`, answer, headers);
  const { text } = await attempt({ method: 'GET', path: '/api/v1/runs/[id]' }, headers);
  expect(secrets.filter((secret) => !text.includes(secret))).toEqual([]);
});
