import { describe, expect, it } from 'vitest';
import { bundleFiles, importTexts } from '@/test/import-files';
import { MAX_BROKEN_LINES, MAX_RECORDS } from './limits';
import { filesWithProblems, listedProblems, MOST_PROBLEMS } from './problems';
import { checkLines, checkRows } from './source/line-limits';

const CONVERSATION = '{"messages":[{"role":"user","content":"Hi"},{"role":"assistant","content":"Hello"}]}\n';

describe('a file with one line too many', () => {
  it.each(
    [
      [
        'a.jsonl',
        `${CONVERSATION}${'{}\n'.repeat(MAX_RECORDS)}`,
        /limit of 5,000,000 lines\. Split it into smaller files\.$/,
      ],
      ['a.csv', `task,score\n${'a,1\n'.repeat(MAX_RECORDS + 1)}`, /limit of 5,000,000 rows/],
    ].map(([path, text, message]) => ({ path, text, message })),
  )('is refused whole, and alone: $path', ({ path, text, message }) => {
    const { runs, problems } = importTexts({ [path]: text, 'b.jsonl': CONVERSATION });
    expect(problems).toEqual([{ path, message: expect.stringMatching(message) }]);
    expect(runs.map(({ source }) => source.path)).toEqual(['b.jsonl']);
  });

  it('is told from one at the limit, and from a cell of many lines', () => {
    expect(() => checkLines(bundleFiles({ a: '{}\r\n'.repeat(MAX_RECORDS) })[0])).not.toThrow();
    expect(() => checkRows(`task,note\na,"${'b\n'.repeat(MAX_RECORDS + 1)}"\n`)).not.toThrow();
  });
});

it('refuses a file whose last broken line is one too many', () => {
  const { problems } = importTexts({ 'a.jsonl': CONVERSATION + '{"a":}\n'.repeat(MAX_BROKEN_LINES + 1) });
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('limit of 100,000')]);
});

describe('bad records', () => {
  it('are one file, whose first few are named and the rest counted', () => {
    const { runs, problems } = importTexts({ 'a.jsonl': CONVERSATION + '{"x":1}\n'.repeat(50) });
    expect([runs.length, problems.length, filesWithProblems(problems)]).toEqual([1, 21, '1 file']);
    expect(problems.at(-1).message).toBe('Besides these, 30 more of its records were left out.');
  });

  it('that an upload does not list are not counted as files', () => {
    const problems = Array.from({ length: MOST_PROBLEMS.upload + 15 }, (_, at) => ({
      path: `${Math.floor(at / 10)}`,
      message: 'Bad.',
    }));
    const listed = listedProblems(problems, 'job.zip');
    expect(listed.at(-1)).toEqual({ path: 'job.zip', message: '15 more problems in 2 files: not listed.' });
    expect(filesWithProblems(listed)).toBe('at least 500 files');
  });
});
