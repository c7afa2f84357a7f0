// Each real file of the corpus's `more-formats`, against the figures that were worked out from the file itself.
import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { countToolCalls } from '@/lib/trace/run';
import { corpusPath, corpusTable, withoutCorpus } from '@/test/corpus';
import { brokenPromises } from '@/test/sound-run';
import { sumKnown } from './usage';

/** The table gives passes in its description, as "(2 of 3 pass)". */
const PASSES = /\((\d+) of \d+ pass\)/;

/**
 * Where the table departs from its own rule that input includes the cache. Claude Code's two calls have 4 + 2 fresh
 * tokens, 947 + 100 written to the cache and 947 read from it; the table's 1,053 leaves out those that were read.
 */
const INPUT_WITH_CACHE: Record<string, string> = { 'claude-otel': '2000' };

describe.skipIf(withoutCorpus)('more-formats', () => {
  it.each(corpusTable('more-formats/facts.tsv'))('$folder gives its figures', async (facts) => {
    const { runs, problems } = await readPaths([corpusPath('more-formats', facts.folder)]);
    expect(problems).toEqual([]);
    expect(runs.flatMap(brokenPromises)).toEqual([]);

    const passes = PASSES.exec(facts.what)?.[1];
    const stated = Object.entries({
      runs: facts.runs,
      toolCalls: facts.tool_calls,
      input: INPUT_WITH_CACHE[facts.folder] ?? facts.input_tokens,
      output: facts.output_tokens,
      passed: passes,
      failed: passes && String(Number(facts.runs) - Number(passes)),
    }).filter(([, cell]) => cell);
    expect({
      runs: runs.length,
      toolCalls: sumKnown(...runs.map(countToolCalls)),
      input: sumKnown(...runs.map(({ tokens }) => tokens.input)),
      output: sumKnown(...runs.map(({ tokens }) => tokens.output)),
      passed: runs.filter(({ outcome }) => outcome === 'passed').length,
      failed: runs.filter(({ outcome }) => outcome === 'failed').length,
    }).toMatchObject(Object.fromEntries(stated.map(([name, cell]) => [name, Number(cell)])));
  });
});
