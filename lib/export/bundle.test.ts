import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { importFiles } from '@/lib/import/pipeline';
import { bundleFiles, importTexts, jsonLines } from '@/test/import-files';
import { aReview } from '@/test/reviews';
import { aRun } from '@/test/run-builder';
import { bundleLine } from './bundle';
import { bundleJsonSchema } from './bundle-schema';

const readDoc = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');

it('gives back the same runs, with their reviews', () => {
  const run = aRun({
    environment: { image: 'debian' },
    tools: [{ name: 'bash', description: null, parameters: '{}' }],
  })
    .user('Fix it', { images: [{ mimeType: 'image/png', base64: 'AAAA' }] })
    .says('Looking', {
      usage: { input: 9, cached: null, output: 2, costUsd: 0.1 },
      startedAt: 1_700_000_000_000.25,
    })
    .shell('make', 'no rule', 2, { parentId: 's1' })
    .artifact('diff', '+a')
    .failed();
  const review = aReview('u1', 'harness', { rootSpanId: 's2', note: 'The wrapper ate it', blind: true });
  const other = aRun({ id: 'run-2' }).passed();
  const events = [...importFiles(bundleFiles({ export: bundleLine(run, [review]) + bundleLine(other) }))];
  expect(events.filter(({ type }) => type !== 'progress')).toEqual([
    { type: 'run', run, isCopy: true, reviews: [review] },
    { type: 'run', run: other, isCopy: true },
  ]);
});

it('names the line and the field that it refuses, and reads the rest', () => {
  const lines = [
    { faultline: 1, run: { spans: [{ id: 'a', kind: 'robot', name: 'a' }] } },
    { faultline: 2, run: {} },
    { faultline: 1, run: { id: '../x' } },
  ];
  const { runs, problems } = importTexts({
    export: jsonLines([...lines, { faultline: 1, run: { task: 't' } }]),
  });
  expect(runs.map(({ task }) => task)).toEqual(['t']);
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('run 1: run.spans.0.kind'),
    expect.stringContaining('run 2: it is of version 2'),
    expect.stringContaining('run 3: run.id'),
  ]);
});

it("reads the manual's example", () => {
  const { runs, problems } = importTexts({ example: /```json\n([^]*?)```/.exec(readDoc('bundle.md'))[1] });
  expect(problems).toEqual([]);
  expect(runs).toMatchObject([
    { outcome: 'failed', taskText: 'Make the tests pass.', tokens: { input: 900, output: 40 } },
  ]);
});

it('is described by the published schema (npx tsx scripts/bundle-schema.ts writes it)', () => {
  expect(JSON.parse(readDoc('bundle.schema.json'))).toEqual(bundleJsonSchema());
});
