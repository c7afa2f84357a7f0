import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it, vi } from 'vitest';
import { answersLedger, LEDGER_QUESTION } from '@/test/answering-judge';
import { withJudge } from '@/test/judge-panel';
import { ledgerBundle, ODD_LINE } from '@/test/odd-runs';
import { temporaryFolder } from '@/test/temporary-folder';
import { runProgram } from './program';

const context = withJudge();
let place: (name: string) => string;

beforeEach(() => {
  const folder = temporaryFolder();
  place = (name) => path.join(folder, name);
  context.judge.script = answersLedger;
  writeFileSync(place('runs.jsonl'), ledgerBundle());
  writeFileSync(
    place('judge.json'),
    JSON.stringify({ judges: [context.judge.endpoint({ keyVariable: undefined })], budget: { tokens: 1e6 } }),
  );
});

/** In this process, whose event loop also serves the scripted endpoint. */
async function ask(question: string, ...options: string[]) {
  const out = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(console, 'error').mockReturnValue();
  const judge = ['--judge', place('judge.json'), '--judge-cache', place('cache')];
  await runProgram(['node', 'faultline', 'ask', question, place('runs.jsonl'), ...judge, ...options]);
  const result = { code: process.exitCode ?? 0, text: out.mock.calls.map(([line]) => String(line)).join('') };
  process.exitCode = 0;
  vi.restoreAllMocks();
  return result;
}

it('prints each answer with its quote, and the rates', async () => {
  const { code, text } = await ask(LEDGER_QUESTION);
  expect(code).toBe(0);
  expect(text).toMatch(new RegExp(`^yes  north .*\n.*\n  s2: “${ODD_LINE}”`, 'm'));
  expect(text).toMatch(/75% +\d+% to \d+% +3 +1 +0 +0\n$/);
});

it('estimates without sending or writing anything', async () => {
  const { text } = await ask(LEDGER_QUESTION, '--estimate', '--json', '--out', place('out.jsonl'));
  expect(JSON.parse(text)).toMatchObject({ runs: 4 });
  expect([context.judge.asked, existsSync(place('out.jsonl'))]).toEqual([[], false]);
});

it('counts a run that got no answer apart, and goes on from its file', async () => {
  context.judge.script = (asked) =>
    asked.told[0]!.includes('account east') ? { stop: 'refusal' } : answersLedger(asked);
  const { code, text } = await ask(LEDGER_QUESTION, '--json', '--out', place('out.jsonl'));
  expect(code).toBe(1);
  expect(JSON.parse(text).rates.all).toMatchObject({ yes: 3, no: 0, unanswered: 1, rate: { value: 1 } });
  const left = await ask(LEDGER_QUESTION, '--estimate', '--json', '--out', place('out.jsonl'));
  expect(JSON.parse(left.text)).toMatchObject({ runs: 1 });
});

it('sends nothing where the question is blank, or a path stands in its place', async () => {
  for (const question of [' ', place('runs.jsonl')]) expect((await ask(question)).code).toBe(2);
  expect(context.judge.asked).toEqual([]);
});
