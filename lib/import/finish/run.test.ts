import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fieldText } from '@/lib/trace/quote';
import { createSpan } from '@/lib/trace/span';
import { brokenPromises } from '@/test/sound-run';
import { finishRun } from './run';
import { createScrubber } from './scrub';

const SOURCE = { path: 'a.json', format: 'test' };
const span = (id, parentId = null, fields = {}) =>
  createSpan({ id, parentId, kind: 'llm', name: 'n', source: { file: 'a.json', index: 0 }, ...fields });
const finish = (draft, patterns?) => finishRun(draft, SOURCE, createScrubber(patterns));
const linksOf = (run) => run.spans.map(({ id, parentId }) => `${id}<${parentId}`);

describe('the tree', () => {
  it('keeps repeated ids, orphans and cycles, and says what changed', () => {
    const run = finish({
      spans: [
        span('a'),
        span('a'),
        span('a~2'),
        span('o', 'gone'),
        span('x', 'y'),
        span('y', 'x'),
        span('s', 's'),
      ],
    });
    expect(linksOf(run)).toEqual(['a<null', 'a~3<null', 'a~2<null', 'o<null', 'x<null', 'y<x', 's<null']);
    expect(run.warnings.map((warning) => warning.split(' ', 3).join(' '))).toEqual([
      '1 span repeated',
      '1 span named',
      '2 spans closed',
    ]);
  });

  it('may be a chain of 100,000 spans', () => {
    const spans = Array.from({ length: 100_000 }, (_, at) =>
      span(`s${at}`, at < 99_999 ? `s${at + 1}` : null),
    );
    expect(
      finish({ sourceId: 'deep', spans }).spans.filter(({ parentId }) => parentId === null),
    ).toHaveLength(1);
  });

  it('is a forest of every span, whatever the links', () => {
    const id = fc.constantFrom('a', 'b', 'c', 'a~2', '\0', '\ud800');
    fc.assert(
      fc.property(fc.array(fc.tuple(id, fc.option(id))), (links) => {
        const run = finish({ spans: links.map(([own, parent]) => span(own, parent)) });
        expect(run.spans).toHaveLength(links.length);
        expect(brokenPromises(run)).toEqual([]);
        expect(finish(run)).toEqual(run);
      }),
    );
  });

  it("keeps its shape when a user's pattern matches the ids", () => {
    const [top, other, child] = finish({ spans: [span('id-1'), span('id-2'), span('id-3', 'id-2')] }, [
      /id-\d/,
    ]).spans;
    expect(child.parentId).toBe(other.id);
    expect(other.id).not.toBe(top.id);
  });
});

describe('derived fields', () => {
  const spans = [
    span('u', null, { kind: 'user', input: 'Fix it', startedAt: 1000 }),
    span('a', null, { model: 'big', usage: { input: 10, cached: null, output: 2, costUsd: 0.5 } }),
    span('b', null, {
      model: 'small',
      agent: 'helper',
      usage: { input: 5, cached: null, output: 1, costUsd: null },
    }),
    span('c', null, { model: 'small', agent: 'helper', endedAt: 9000 }),
  ];

  it('come from the spans, and what no span states stays unknown', () => {
    expect(finish({ spans })).toMatchObject({
      tokens: { input: 15, cached: null, output: 3 },
      costUsd: 0.5,
      startedAt: 1000,
      endedAt: 9000,
      model: 'big',
      taskText: 'Fix it',
    });
  });

  it("give way to the draft's own, null included", () => {
    const run = finish({ spans, costUsd: null, taskText: '' });
    expect(run).toMatchObject({ costUsd: null, taskText: '' });
  });
});

describe('text', () => {
  it('has U+FFFD for NUL and lone surrogates, in keys too', () => {
    const run = finish({ task: 'a\0b', environment: { 'k\ud83d': '🙂\ude42' } });
    expect(run).toMatchObject({ task: 'a\ufffdb', environment: { 'k\ufffd': '🙂\ufffd' } });
  });

  it('has the escapes of JSON written out, so that a quote holds no NUL', () => {
    const input = String.raw`{"a":"caf\u00e9 \ud83d\ude42 \u0000 \ud800 \\u00e9 \u0022","n":12345678901234567890}`;
    const [finished] = finish({ spans: [span('a', null, { input })] }).spans;
    expect(finished.input).toContain('café 🙂');
    expect(finished.input).toContain('12345678901234567890');
    expect(fieldText(finished, 'input/a')).toBe('café 🙂 \ufffd \ufffd \\u00e9 "');
  });

  it('keeps the escapes of source code', () => {
    const output = String.raw`{ print("\u00e9") }`;
    expect(finish({ spans: [span('a', null, { output })] }).spans[0].output).toBe(output);
  });

  it("is redacted everywhere, though never in an image or the model's own words for things", () => {
    const images = [{ mimeType: 'image/png', base64: 'failedAA' }];
    const fields = {
      input: 'failed',
      output: 'failed',
      reasoning: 'failed',
      error: 'failed',
      attributes: { failed: 'failed' },
      images,
    };
    const run = finish(
      {
        outcome: 'failed',
        task: 'failed',
        model: 'failed',
        ending: { kind: 'exception', name: 'failed' },
        spans: [span('a', null, fields)],
        artifacts: [{ path: 'failed', role: 'file', spanId: 'a', text: 'failed' }],
        tools: [{ name: 'failed', description: 'failed', parameters: '"failed"' }],
        environment: { a: 'failed' },
        warnings: ['failed'],
      },
      [/failed/],
    );
    expect(JSON.stringify(run).match(/"\w+":"failed\w*"|failed/g)).toEqual([
      '"outcome":"failed"',
      '"base64":"failedAA"',
    ]);
  });
});
