import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { answerAnalysis } from '@/lib/analysis/question';
import { crashedRuns } from '@/test/crashed-runs';
import { investigating } from '@/test/investigator';
import { ledgerBundle, ledgerDiagnosis } from '@/test/odd-runs';
import { folderCasebook } from './folder-casebook';
import { runProgram } from './program';
import { readRuns } from './read-runs';

let [folder, runs, out] = ['', '', ''];

beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), 'faultline-test-'));
  [runs, out] = [path.join(folder, 'runs.jsonl'), path.join(folder, 'opinions.jsonl')];
  writeFileSync(runs, ledgerBundle());
});
afterEach(() => {
  rmSync(folder, { recursive: true });
  process.exitCode = 0;
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const reopen = async () => folderCasebook(await readRuns([runs]), { out });

async function submit(runId: string, { investigator = 'reader', ...rest }: Record<string, string> = {}) {
  const casebook = await reopen();
  const submission = { ...ledgerDiagnosis(runId), ...rest };
  const { isError } = await investigating([], { casebook, investigator }).call(
    'submit_diagnosis',
    submission,
  );
  expect(isError).toBe(false);
}

async function run(...words: string[]) {
  const printed = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const errors = vi.spyOn(console, 'error').mockReturnValue();
  await runProgram(['node', 'faultline', ...words]);
  const text = printed.mock.calls.map(([line]) => String(line)).join('');
  const result = { code: process.exitCode ?? 0, text, errors: errors.mock.calls.join('\n') };
  process.exitCode = 0;
  vi.restoreAllMocks();
  return result;
}

async function diagnose(...options: string[]) {
  const { text, ...result } = await run('diagnose', runs, '--json', '--opinions', out, ...options);
  const reports = text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  const judged = reports.filter(({ attribution }) => attribution?.basis === 'judged');
  return {
    ...result,
    judged: judged
      .map(({ id, attribution }) => `${id} ${attribution.investigator} ${attribution.mode}`)
      .sort(),
  };
}

const edit = (file: string, change: (text: string) => string | Buffer) =>
  writeFileSync(file, change(readFileSync(file, 'utf8')));

it('applies what several writers added at once, under other names too', async () => {
  await Promise.all([submit('north', { investigator: 'one' }), submit('south', { investigator: 'two' })]);
  const judged = ['north one service-failure', 'south two service-failure'];
  expect(await diagnose('--model', 'renamed')).toEqual({ code: 0, errors: '', judged });
  expect((await run('diagnose', runs, '--opinions', out)).text).toMatch(/two/);
  const [plain, judgedScores] = [
    await run('scores', runs, '--json'),
    await run('scores', runs, '--json', '--opinions', out),
  ];
  expect(judgedScores.text).not.toBe(plain.text);
  expect((await run('gate', runs, runs, '--opinions', out)).errors).toBe('');
});

it('may lie beside the runs, and says what it is when it is given as one', async () => {
  await submit('north');
  await submit('south');
  expect(await run('diagnose', folder, '--opinions', out)).toMatchObject({ code: 0, errors: '' });
  expect((await run('diagnose', out)).errors).toContain('give it to --opinions');
});

it('lets a later line, and a later file, replace an earlier one', async () => {
  await submit('north');
  const earlier = path.join(folder, 'earlier.jsonl');
  writeFileSync(earlier, readFileSync(out));
  await submit('north', { side: 'undetermined' });
  expect((await diagnose()).judged).toEqual([]);
  expect((await diagnose('--opinions', earlier)).judged).toHaveLength(1);
});

it('keeps questions and their answers for the next session', async () => {
  const casebook = await reopen();
  const question = (await casebook.questions.ask({
    text: 'Did it lag?',
    filter: { task: ['north'] },
    saved: false,
    asker: 'reader',
  }))!;
  await casebook.record(
    'north',
    answerAnalysis(question, 'reader', { answer: 'unclear', quote: null, why: 'Unsaid.' }),
  );
  const { questions } = await reopen();
  expect(await questions.list()).toMatchObject([question]);
  expect(await questions.rates(question)).toEqual(await casebook.questions.rates(question));
});

it('redacts a question with the user’s own patterns too', async () => {
  const patterns = path.join(folder, 'patterns.txt');
  writeFileSync(patterns, String.raw`ACCT-\d+`);
  vi.stubEnv('FAULTLINE_REDACT_FILE', patterns);
  const { questions } = await reopen();
  await questions.ask({ text: 'Did it read ACCT-77120?', filter: {}, saved: false, asker: 'reader' });
  expect(readFileSync(out, 'utf8')).toContain('Did it read [REDACTED');
});

it('redacts what an investigator writes before it is kept', async () => {
  const key = ['ghp', '_', 'a1B2c3D4e5'.repeat(3), 'f6G7h8'].join('');
  await submit('north', { summary: `It used ${key}.` });
  expect(readFileSync(out, 'utf8')).not.toContain(key);
});

it.each([
  ['"basis":"judged"', '"basis":"recorded"', 'basis is "judged"'],
  ['"confidence":0.6', '"confidence":0.95', 'confidence is 0.75 at most'],
  ['"check":"judge"', '"check":"harness-crash"', 'check'],
  ['"kind":"opinion"', '"kind":"rule"', 'analysis.kind'],
  ['"body":{"side":"environment"', '"body":{"side":"model"', 'not the side'],
  ['"text":"balance: 40"},"why"', '"text":"made up"},"why"', 'word for word'],
  ['"text":"balance: 40"},"message"', '"text":"made up"},"message"', 'word for word'],
  ['"role":"root","spanId":"', '"role":"root","spanId":"no-', 'a span that the run does not have'],
])('leaves out a line in which %s became %s', async (from, to, words) => {
  await submit('north');
  await submit('south');
  edit(out, (text) => text.replace(from, to));
  const { errors, ...rest } = await diagnose();
  expect(rest).toEqual({ code: 1, judged: ['south reader service-failure'] });
  expect(errors).toContain('Left out line 1: ');
  expect(errors).toContain(words);
});

it.each([
  ['a byte order mark and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['no last line end', (text: string) => text.trimEnd()],
])('reads a file with %s, and adds to it', async (_, change) => {
  await submit('north');
  edit(out, change);
  await submit('south');
  expect(await diagnose()).toMatchObject({ code: 0, errors: '', judged: { length: 2 } });
});

it('loses only the line that was cut', async () => {
  await submit('north');
  edit(out, (text) => text.slice(0, -40));
  vi.spyOn(console, 'error').mockReturnValue();
  await submit('south');
  vi.restoreAllMocks();
  expect(await diagnose()).toEqual({
    code: 1,
    errors: `${out}: Left out line 1: it is not JSON, or was cut short.`,
    judged: ['south reader service-failure'],
  });
});

it('gives notice of a run that has changed or was not read, until a later line is about it', async () => {
  await submit('north');
  await submit('south');
  edit(runs, (text) =>
    text.replace('The balance is 40.', 'It is 41.').replace('"id":"south"', '"id":"away"'),
  );
  const { errors, ...rest } = await diagnose();
  expect(rest).toEqual({ code: 0, judged: [] });
  expect(errors).toMatch(
    /line 2 \(run south\): the run is not among.*\n.*line 1 \(run north\): .* has changed/,
  );
  vi.spyOn(console, 'error').mockReturnValue();
  await submit('north');
  vi.restoreAllMocks();
  expect((await diagnose()).errors).not.toContain('has changed');
});

it('refuses a file of another kind or version, and never adds to one', async () => {
  writeFileSync(out, ledgerBundle());
  expect(await diagnose()).toMatchObject({
    code: 2,
    errors: expect.stringContaining('not a file of opinions'),
  });
  await expect(reopen()).rejects.toThrow('not a file of opinions');
  writeFileSync(out, '{"faultlineOpinions":2}');
  expect(await diagnose()).toMatchObject({ code: 2, errors: expect.stringContaining('is of version 2') });
});

it('shows a group in diagnose, and does not let the gate take it for a new cause', async () => {
  const baseline = path.join(folder, 'baseline.jsonl');
  writeFileSync(baseline, crashedRuns(2).replaceAll('crash-', 'earlier-'));
  writeFileSync(runs, crashedRuns(2));
  const group = { name: 'No tool calls', repair: 'Default to none.', runIds: ['crash-0', 'crash-1'] };
  await investigating([], { casebook: await reopen() }).call('group_runs', group);
  expect((await run('diagnose', runs, '--opinions', out)).text).toMatch(
    /No tool calls \(grouped by reader\)[^]*Default to none[^]*Largest causes\s+2\s+harness\s+No tool calls/,
  );
  const { text } = await run('gate', baseline, runs, '--opinions', out, '--any-new-cause', '--json');
  expect(JSON.parse(text).newCauses).toEqual([]);
});
