import { describe, expect, test } from 'vitest';
import { jsonLines } from '@/test/import-files';
import { importRun, story } from '@/test/span-story';

const text = (words: string) => ({ type: 'text', text: words });

describe('a transcript', () => {
  const ID = '11111111-2222-3333-4444-555555555555';
  const says = (role: string, ...content: object[]) => ({ role, message: { content } });
  const asks = (query: string, before = '') =>
    says('user', text(`${before}<user_query>\n${query}\n</user_query>`));
  const use = (name: string, input: object) => ({ type: 'tool_use', name, input });

  test('has calls whose ends are unknown, and no tokens', () => {
    const run = importRun({
      [`${ID}.jsonl`]: jsonLines([
        asks('Count them', '<attached_files>a.txt</attached_files>\n'),
        says('assistant', text('Reading.\n\n[REDACTED]'), use('Read', { path: 'a.txt' })),
        says('assistant', text('Four.')),
        { type: 'turn_ended', status: 'success' },
      ]),
    });
    expect(story(run)).toEqual([
      'context injected: <attached_files>a.txt</attached_files>',
      'user: Count them',
      'llm: Reading.',
      'tool unknown: {"path":"a.txt"}',
      'llm: Four.',
    ]);
    expect(run).toMatchObject({
      harness: 'cursor',
      sourceId: ID,
      tokens: { input: null },
      ending: { kind: 'finished' },
    });
    expect(run.warnings).toEqual([expect.stringContaining('results')]);
  });

  test.each([
    [{ status: 'error', error: 'Usage limit reached' }, 'exception'],
    [{ status: 'aborted' }, 'cancelled'],
  ])('ends as its turn did: %j', (end, kind) => {
    const lines = [asks('Go'), says('assistant', text('Started')), { type: 'turn_ended', ...end }];
    expect(importRun({ 'a.jsonl': jsonLines(lines) }).ending.kind).toBe(kind);
  });

  test('takes in its subagents', () => {
    const run = importRun({
      [`${ID}/${ID}.jsonl`]: jsonLines([
        asks('Survey'),
        says('assistant', use('Task', { prompt: 'Look', subagent_type: 'explore' })),
      ]),
      [`${ID}/subagents/b.jsonl`]: jsonLines([asks('Look'), says('assistant', text('Fine'))]),
    });
    expect(run.spans[3]).toMatchObject({ kind: 'agent', name: 'explore', parentId: run.spans[2].id });
  });

  test('is read from the older text too', () => {
    const lines = ['user:', '<user_query>', 'Count', '</user_query>', '', 'assistant:', 'Reading.'];
    const call = ['[Tool call] Read', '  path: a.txt', '', '[Tool result] Read', '', 'assistant:', 'Four.'];
    expect(story(importRun({ 'a.txt': [...lines, ...call].join('\n') }))).toEqual([
      'user: Count',
      'llm: Reading.',
      'tool unknown: {"path":"a.txt"}',
      'llm: Four.',
    ]);
  });
});

describe('the stream', () => {
  const says = (words: string, rest = {}) => ({
    type: 'assistant',
    message: { role: 'assistant', content: [text(words)] },
    ...rest,
  });
  const shell = (id: string, result: object) =>
    ['started', 'completed'].map((subtype) => ({
      ...{ type: 'tool_call', subtype, call_id: id, model_call_id: 'm1' },
      tool_call: {
        shellToolCall: { args: { command: id, toolCallId: id }, ...(subtype === 'completed' && { result }) },
      },
    }));
  const done = { type: 'result', subtype: 'success', duration_api_ms: 5, result: 'All of it' };
  const output = (...lines: object[]) =>
    importRun({ 'out.jsonl': jsonLines(lines.map((line) => ({ session_id: 's1', ...line }))) });
  const stream = (...lines: object[]) =>
    output({ type: 'system', subtype: 'init', apiKeySource: 'env', model: 'c1' }, ...lines);

  test('tells how each command ended, and adds the cache to the input', () => {
    const usage = { inputTokens: 10, cacheReadTokens: 60, cacheWriteTokens: 30, outputTokens: 5 };
    const run = stream(
      says('Trying.', { model_call_id: 'm1' }),
      ...shell('a', { success: { exitCode: 0, stdout: 'fine' } }),
      ...shell('b', { failure: { exitCode: 2, stderr: 'no rule' } }),
      ...shell('c', { rejected: { reason: 'Not allowed' } }),
      ...shell('d', { success: { exitCode: 0, stdout: 'serving' }, isBackground: true }),
      says('Done.'),
      { ...done, usage },
    );
    expect(story(run)).toEqual([
      'llm: Trying.',
      'tool: {"command":"a"} → fine',
      'tool error: {"command":"b"} → no rule',
      'tool skipped: {"command":"c"} → {"reason":"Not allowed"}',
      'tool unknown: {"command":"d"} → serving',
      'llm: Done.',
    ]);
    expect(run.spans.map(({ exitCode }) => exitCode)).toEqual([null, 0, 2, null, null, null]);
    expect(run).toMatchObject({
      harness: 'cursor',
      model: 'c1',
      tokens: { input: 100, cached: 60, output: 5 },
      ending: { kind: 'finished' },
    });
  });

  test('has partial output once, and does not finish without its result', () => {
    const pieces = ['Do', 'ne.'].map((piece) => says(piece, { timestamp_ms: 1.8e12 }));
    const run = stream(...pieces, says('Done.'));
    expect([story(run), run.ending.kind]).toEqual([['llm: Done.'], 'unknown']);
  });

  test('may be the result alone', () => {
    expect(output(done)).toMatchObject({ harness: 'cursor', spans: [{ output: 'All of it' }] });
  });
});
