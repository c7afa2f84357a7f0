// Each case of misreading gives its right value, and the server makes the same runs of it as the command line.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { sum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { tarOf } from '@/lib/export/tar';
import { db } from '@/lib/store/connection';
import { loadRuns } from '@/lib/store/run-load';
import { countToolCalls, type Run } from '@/lib/trace/run';
import { corpusPath, corpusTable, withoutCorpus } from '@/test/corpus';
import { onEachDatabase, uploadAndWork } from '@/test/store';

/** The recorder had erased the counts before it wrote this case's files. Its own test replays the stream. */
const ERASED = 'reading/capture-null-usage';

const CASES = corpusTable('../cases/cases.tsv').filter(
  ({ path }) => path.startsWith('reading/') && path !== ERASED,
);
const casePath = (...parts) => corpusPath('../cases', ...parts);

function figureOf(runs: Run[], name: string) {
  if (name === 'toolCalls') return sum(runs, countToolCalls);
  if (name === 'input') return sum(runs, ({ tokens }) => tokens.input);
  return runs.filter(({ outcome }) => name === 'runs' || outcome === name).length;
}

async function tarOfFolder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const files = entries.map(({ parentPath, name }) => ({
    path: path.relative(path.dirname(folder), path.join(parentPath, name)),
    file: new Blob([readFileSync(path.join(parentPath, name))]),
  }));
  return new Uint8Array(await tarOf(files).arrayBuffer());
}

/** Less the paths, which start elsewhere in an upload. */
const comparable = (runs: Run[]) =>
  runs
    .map(({ source, gradedBy, earlierGrades, ...run }) => ({ ...run, grades: earlierGrades.length }))
    .sort((a, b) => a.id.localeCompare(b.id));

describe.skipIf(withoutCorpus)('the cases of misreading', () => {
  onEachDatabase((context) => {
    async function stored() {
      const rows = await db().run.findMany({ where: { projectId: context.projectId, retriedAs: null } });
      return [
        ...(
          await loadRuns(
            context.projectId,
            rows.map(({ id }) => id),
          )
        ).values(),
      ];
    }
    const send = (file) =>
      uploadAndWork(
        { projectId: context.projectId, name: path.basename(file) },
        readFileSync(casePath('reading', file)),
      );

    it.each(CASES)('$path gives $expect, read in memory and uploaded alike', async (row) => {
      const { runs, problems } = await readPaths([casePath(row.path)]);
      expect(problems).toEqual([]);
      for (const [name, value] of row.expect
        .split(' ')
        .filter(Boolean)
        .map((pair) => pair.split('=')))
        expect(figureOf(runs, name), name).toBe(Number(value));
      await uploadAndWork({ projectId: context.projectId }, await tarOfFolder(casePath(row.path)));
      expect(comparable(await stored())).toEqual(comparable(runs));
    });

    it('counts that a capture lacks are unknown', async () => {
      expect((await readPaths([casePath(ERASED)])).runs).toMatchObject([
        { tokens: { input: null, output: 10 } },
      ]);
    });

    it('ten nights, uploaded one by one, score 90 %', async () => {
      for (let night = 0; night < 10; night++) await send(`nightly-tables/night${night}.csv`);
      const runs = await stored();
      expect([runs.length, figureOf(runs, 'passed')]).toEqual([100, 90]);
    });

    it('a table with one more row adds one run', async () => {
      await send('appended-table/1/results.csv');
      expect(await send('appended-table/2/results.csv')).toMatchObject({ runs: 3, added: 1 });
    });

    it('a Collector file that has grown is one run', async () => {
      await send('otlp-grown/early.jsonl');
      await send('otlp-grown/whole.jsonl');
      expect((await stored()).map(({ spans, tokens }) => [spans.length, tokens.input])).toEqual([[23, 1870]]);
    });
  });
});
