import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { viewRun } from '@/lib/facts/view';
import { investigating } from '@/test/investigator';
import { aRun } from '@/test/run-builder';
import { allPages } from '@/test/tool-pages';
import { verifyQuote } from '../evidence';

const run = aRun({
  taskText: 'Mend the ledger.\nKeep the pennies.',
  tools: [{ name: 'bash', description: 'Runs in a jail.', parameters: null }],
})
  .user('Mend the ledger.')
  .shell('cd books\necho "sum(rows)"', 'one\ntwo\n\u001b[31mdisk\u001b[0m full\nthree\nfour')
  .shell('make', 'disk full')
  .calls('refund', { order: 'A7', cents: 250 }, 'ok')
  .artifact('verifier-output', 'Expected 300 cents.')
  .failed();

const find = async (input: object) =>
  (await investigating([run]).call('search', { runId: run.id, ...input })).text;

describe('search in one run', () => {
  it('keeps to one span, by its id or its number on the page, or to one artifact', async () => {
    for (const within of ['s2', '#3'])
      expect(await find({ pattern: 'disk', within })).toMatch(/span s2[^]*1 matching line/);
    expect(await find({ pattern: 'cents', within: 'verifier-output.txt' })).toMatch(
      /300 cents[^]*1 matching line/,
    );
    expect(await find({ pattern: 'disk', within: 'nowhere' })).toMatch(/^within: no span/);
  });

  it('gives counts alone across runs, if asked', async () => {
    expect(await find({ pattern: 'disk', runId: null, countOnly: true })).toMatch(
      /^Searched 1 run\. It matches in 1: 1 of 1 failed/,
    );
  });

  it.each([
    ['^echo "sum', 'span s1 (bash input)\necho "sum(rows)"\n'],
    ['"cents":250', 'span s3 (refund input)\n{"order":"A7","cents":250}\n'],
    ['^A7$', 'span s3 (refund input)\nA7\n'],
    ['refund', 'span s3 (tool name)\nrefund\n'],
    ['EXPECTED \\d+', 'artifact verifier-output.txt (verifier-output)\nExpected 300 cents.\n'],
    ['pennies', 'task (text)\nKeep the pennies.\n'],
    ['jail', 'tool bash (definition)\nRuns in a jail.\n'],
    ['ledger', '1 matching line.'],
    ['disk full', 'span s1 (bash output; 2 times, also in span s2)\ndisk full\n'],
  ])('finds %s', async (pattern, shown) => {
    expect(await find({ pattern })).toContain(shown);
  });

  it('shows neighbouring lines, and minds case where asked', async () => {
    expect(await find({ pattern: 'disk', context: 1 })).toContain(')\ntwo\ndisk full\nthree\nEND');
    expect(await find({ pattern: 'DISK', matchCase: true })).toMatch(/^No match/);
  });

  it('says how to correct a pattern, and takes it as a phrase', async () => {
    expect(await find({ pattern: 'sum(' })).toMatch(/missing closing \)[^]*"literal": true/);
    expect(await find({ pattern: 'disk(?= full)' })).toContain('no lookaround');
    expect(await find({ pattern: 'two\ndisk', literal: true })).toContain('Search for one line');
    expect(await find({ pattern: 'sum(', literal: true })).toContain('echo "sum(rows)"');
  });

  it('shows each match of a long line once, quotable between the marks of its cuts', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.integer({ min: 100, max: 3000 }), { minLength: 1, maxLength: 12 }),
        async (gaps) => {
          const line = gaps.map((gap, index) => `${'é "x '.repeat(gap)}pin${index}!`).join('');
          const long = aRun().calls('write', { line }, null).failed();
          const pages = await allPages(investigating([long]).casebook, 'search', {
            runId: long.id,
            pattern: 'pin\\d+!',
          });
          expect(pages.join('').match(/pin\d+/g)).toEqual(gaps.map((_, index) => `pin${index}`));
          for (const shown of pages.join('').match(/^.*pin\d.*$/gm)!) {
            const quote = shown.replaceAll('[…]', '');
            expect(verifyQuote(viewRun(long), { spanId: 's0', quote })).toHaveProperty('citation');
          }
        },
      ),
      { numRuns: 15 },
    );
  });
});

describe('search across runs', () => {
  const saying = (id: string, words: string) => aRun({ id }).says(words);

  it('counts the runs that match by outcome, within a filter, and tells no verdict', async () => {
    const { call } = investigating([
      saying('a', 'disk full').failed(),
      saying('b', 'fine').failed(),
      saying('c', 'fine').passed(),
      saying('d', 'disk full').failed({ model: 'other' }),
    ]);
    const { text } = await call('search', { pattern: 'disk', model: 'model' });
    expect(text).toContain('It matches in 1: 0 of 1 passed, 1 of 2 failed.');
    expect(text.match(/run \w \|/g)).toEqual(['run a |']);
    expect(text).not.toMatch(/unexplained|undetermined/);
  });

  it('opens a bounded number of runs in a call, and goes on where it stopped', async () => {
    const ids = Array.from({ length: 1002 }, (_, index) => String(index).padStart(4, '0'));
    const runs = ids.map((id) => aRun({ id, taskText: id }).ungraded());
    const pages = await allPages(investigating(runs).casebook, 'search', { pattern: '0999|1000' });
    expect(pages[0]).toContain('Searched 1,000 runs, with 2 still to search.');
    expect(pages.map((page) => page.match(/run \d+/g))).toEqual([['run 0999'], ['run 1000']]);
  });
});
