import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { withJudge } from '@/test/judge-panel';
import { ledgerBundle, ODD_RULE } from '@/test/odd-runs';
import { calls, JUDGE_ENV, refusal } from '@/test/scripted-judge';
import { runProgram } from './program';

const context = withJudge();
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), 'faultline-test-'));
  vi.stubEnv('SCRIPTED_JUDGE_KEY', JUDGE_ENV.SCRIPTED_JUDGE_KEY);
});
afterEach(() => {
  rmSync(folder, { recursive: true });
  vi.unstubAllEnvs();
});

function file(name: string, content: unknown) {
  writeFileSync(path.join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return path.join(folder, name);
}

function judgeOptions(tokens = 1e6) {
  const config = { judges: [context.judge.endpoint()], budget: { tokens }, concurrency: 1 };
  return ['--judge', file('judge.json', config), '--judge-cache', path.join(folder, 'cache')];
}

/** In this process, whose event loop also serves the scripted endpoint. */
async function call(command: string, ...options: string[]) {
  const out = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const errors = vi.spyOn(console, 'error').mockReturnValue();
  await runProgram(['node', 'faultline', command, file('runs.jsonl', ledgerBundle()), '--json', ...options]);
  const result = {
    code: process.exitCode ?? 0,
    lines: out.mock.calls.map(([line]) => JSON.parse(String(line))),
    errors: errors.mock.calls.join('\n'),
  };
  process.exitCode = 0;
  vi.restoreAllMocks();
  return {
    ...result,
    blamed: result.lines.filter(({ attribution }) => attribution?.side === 'environment').length,
  };
}

it('applies a file of rules, and names the field of a wrong one', async () => {
  expect((await call('diagnose')).blamed).toBe(0);
  expect((await call('diagnose', '--rules', file('rules.json', { rules: [ODD_RULE] }))).blamed).toBe(2);
  expect(
    await call('diagnose', '--rules', file('bad.json', { rules: [{ ...ODD_RULE, pattern: '(' }] })),
  ).toMatchObject({
    code: 2,
    errors: expect.stringContaining('bad.json: rules.0.pattern: missing closing )'),
  });
});

it('estimates with no request and no key', async () => {
  vi.stubEnv('SCRIPTED_JUDGE_KEY', '');
  expect(await call('diagnose', ...judgeOptions(), '--estimate')).toMatchObject({
    code: 0,
    lines: [{ runs: 3, requests: 12 }],
  });
  expect(context.judge.asked).toEqual([]);
  expect((await call('diagnose', '--estimate')).code).toBe(2);
});

it('prints every run when the budget stops the judge, and goes on from its cache', async () => {
  context.judge.first({ ...calls('read_steps'), usage: { prompt_tokens: 15_000, completion_tokens: 1 } });
  const stopped = await call('diagnose', ...judgeOptions(20_000));
  expect([stopped.code, stopped.lines.length, stopped.blamed]).toEqual([1, 4, 0]);
  expect(stopped.errors).toMatch(/^Judging 3 runs.*could pass the budget/s);
  expect(await call('diagnose', ...judgeOptions())).toMatchObject({ code: 0, blamed: 2 });
  expect(context.judge.asked).toHaveLength(3 * 2);
  const cached = readdirSync(path.join(folder, 'cache')).map((name) =>
    readFileSync(path.join(folder, 'cache', name), 'utf8'),
  );
  expect(cached).toHaveLength(6);
});

it('says what one request needs, where the budget is less than that', async () => {
  const { code, errors } = await call('diagnose', ...judgeOptions(5000));
  expect([code, context.judge.asked]).toEqual([1, []]);
  expect(errors).toMatch(/at worst it takes [\d.]+K tokens.*Raise the budget/s);
  expect(errors).not.toContain('goes on from here');
});

it('starts from a model’s name, and goes on past a run that the provider rejects', async () => {
  vi.stubEnv('OPENAI_BASE_URL', `${context.judge.origin}/v1`);
  vi.stubEnv('OPENAI_API_KEY', JUDGE_ENV.SCRIPTED_JUDGE_KEY);
  const cache = ['--judge-cache', path.join(folder, 'cache')];
  expect((await call('diagnose', '--judge', 'judge.jsno', ...cache)).code).toBe(2);
  expect(context.judge.asked).toEqual([]);

  const { script } = context.judge;
  context.judge.script = (asked) =>
    asked.last.includes('north') ? refusal(413, 'Too large.') : script(asked);
  const result = await call('diagnose', '--judge', 'small-1.5', ...cache);
  expect([result.code, result.lines.length, result.blamed]).toEqual([1, 4, 1]);
  expect(result.errors).toContain(`sent to small-1.5 at ${new URL(context.judge.origin).host}`);
  expect(result.errors).toMatch(/north: rejected \(small-1\.5: .*Too large/);
  expect(context.judge.asked[0]!.headers.authorization).toContain(JUDGE_ENV.SCRIPTED_JUDGE_KEY);
});

it('measures the judge on the labelled runs alone', async () => {
  const labels = ['--labels', file('labels.tsv', 'id\tside\nnorth\tenvironment\n')];
  const [without, judged] = [await call('eval', ...labels), await call('eval', ...labels, ...judgeOptions())];
  expect([without, judged].map(({ lines }) => lines[0].sides.accuracy.value)).toEqual([0, 1]);
  expect(context.judge.asked).toHaveLength(2);
});
