import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { grows } from '@/test/growth';
import { countToolCalls } from '@/lib/trace/run';
import { corpusPath, corpusTable, withoutCorpus } from '@/test/corpus';
import { importTexts } from '@/test/import-files';

const FORMATS = ['claude-code', 'codex', 'gemini-cli', 'pi', 'opencode'];

describe.skipIf(withoutCorpus).each(FORMATS)('the public %s sessions', (format) => {
  const samples = corpusTable('formats/facts.tsv').filter(
    (row) => row.path.startsWith(`${format}/`) && row.runs,
  );

  test('give the figures of facts.tsv', async () => {
    const { runs, problems } = await readPaths([corpusPath('formats', format)]);
    expect(problems).toEqual([]);
    expect(samples.length).toBeGreaterThan(1);
    for (const facts of samples) {
      const own = runs.filter((run) => run.source.path.endsWith(facts.path.slice(format.length + 1)));
      expect(
        own.map((run) => run.source.format),
        facts.path,
      ).toEqual([format]);
      expect(countToolCalls(own[0]), facts.path).toBe(Number(facts.tool_calls));
      expect(own[0].tokens.input, facts.path).toBe(Number(facts.input_tokens));
      if (facts.output_tokens) expect(own[0].tokens.output, facts.path).toBe(Number(facts.output_tokens));
      expect(own[0].spans.filter((span) => 'orphanResult' in span.attributes)).toEqual([]);
    }
  });

  test('are a later state of their own beginnings', () => {
    for (const { path } of samples) {
      if (!path.endsWith('.jsonl')) continue;
      const lines = readFileSync(corpusPath('formats', path), 'utf8').trimEnd().split('\n');
      const [whole] = importTexts({ 'session.jsonl': lines.join('\n') }).runs;
      for (const share of [0.5, 0.7]) {
        const [start] = importTexts({
          'session.jsonl': lines.slice(0, lines.length * share).join('\n'),
        }).runs;
        expect(grows(start, whole), path).toBe(true);
      }
    }
  });
});
