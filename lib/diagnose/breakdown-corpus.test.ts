import { describe, expect, it } from 'vitest';
import { outlineRun } from '@/lib/trace/outline';
import { durationOf } from '@/lib/trace/span';
import { flattenTree } from '@/lib/trace/tree';
import { withoutCorpus } from '@/test/corpus';
import { CORPORA, corpusFiles } from '@/test/corpus-samples';
import { importTexts } from '@/test/import-files';
import { breakDown } from './breakdown';

describe.skipIf(withoutCorpus)('the breakdown of every run', () => {
  it.each([...new Set([...CORPORA, 'more-formats', 'field'])])(
    'in %s adds up to its time',
    async (corpus) => {
      const { runs } = importTexts(await corpusFiles(corpus));
      expect(runs).not.toHaveLength(0);
      const wrong = runs.map(outlineRun).flatMap((run) => {
        const duration = durationOf(run);
        if (duration === null) return [];
        const rows = breakDown(run, flattenTree(run.spans), []);
        const sum = rows.reduce((total, row) => total + (row.durationMs ?? 0), 0);
        const parallel = rows.find(({ key }) => key === 'parallel')?.durationMs ?? 0;
        const isRight =
          sum <= duration &&
          sum >= duration * 0.999 &&
          rows.every((row) => (row.durationMs ?? 0) >= 0 && row.parallelMs <= parallel);
        return isRight ? [] : [`${run.source.path}: ${sum} of ${duration} ms`];
      });
      expect(wrong).toEqual([]);
    },
  );
});
