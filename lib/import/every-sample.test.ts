// What must hold for every format, checked on every real sample.
import { beforeAll, describe, expect, it } from 'vitest';
import { bundleLine } from '@/lib/export/bundle';
import type { Run } from '@/lib/trace/run';
import { withoutCorpus } from '@/test/corpus';
import { CORPORA, corpusFiles, indexByPath, type Sample } from '@/test/corpus-samples';
import { importTexts } from '@/test/import-files';
import { brokenPromises } from '@/test/sound-run';
import type { Imported } from './settle';

/** Compared as text, which is many times faster than deep equality on 40 MB of spans. */
function pathsThatDiffer(runs: Run[], expected: Run[], view: (run: Run) => unknown = (run) => run) {
  const texts = new Map(runs.map((run) => [run.id, JSON.stringify(view(run))]));
  expect(runs).toHaveLength(expected.length);
  return expected
    .filter((run) => texts.get(run.id) !== JSON.stringify(view(run)))
    .map(({ source }) => source.path);
}

const withoutPath = (run: Run) => ({ ...run, source: run.source.format });

describe.skipIf(withoutCorpus).each(CORPORA)('every sample in %s', (corpus) => {
  let files: Sample;
  let first: Imported;

  beforeAll(async () => {
    files = await corpusFiles(corpus);
    first = importTexts(files);
  });

  it('is read with no problem, into sound runs', () => {
    expect(first.problems).toEqual([]);
    expect(first.runs).not.toHaveLength(0);
    expect(
      first.runs.flatMap((run) => brokenPromises(run).map((broken) => `${run.source.path}: ${broken}`)),
    ).toEqual([]);
  });

  it('adds nothing when it comes twice, in another order and under an extra folder', () => {
    const moved = Object.entries(files).map(([path, bytes]) => [
      `again\\${path.replaceAll('/', '\\')}`,
      bytes,
    ]);
    const twice = importTexts({ ...Object.fromEntries(moved.reverse()), ...files });
    expect(twice.problems).toEqual([]);
    expect(pathsThatDiffer(twice.runs, first.runs, withoutPath)).toEqual([]);
  });

  it('keeps its format and its ids under another name', () => {
    const known = new Set(first.runs.map(({ id, source }) => `${source.format} ${id}`));
    const identify = (sample: Sample) =>
      importTexts(sample).runs.map(({ id, source }) => `${source.format} ${id}`);
    const filesAt = indexByPath(files);
    // Only the name of lm-eval's file tells one evaluation from another with the same answers.
    const sources = first.runs.map(({ source }) => source).filter(({ format }) => format !== 'lm-eval');
    const changed = [...new Set(sources.map(({ path }) => path))].filter((path) => {
      const own = filesAt(path);
      const renamed = identify(
        Object.fromEntries(
          Object.entries(own).map(([at, bytes]) => [`renamed${at.slice(path.length)}`, bytes]),
        ),
      );
      // A file that has lost its companions may be another run, whatever its name.
      return (
        renamed.length === 0 ||
        (!renamed.every((run) => known.has(run)) && renamed.join() !== identify(own).join())
      );
    });
    expect(changed).toEqual([]);
  });

  it('is the same after an export and an import', () => {
    const again = importTexts({ 'export.jsonl': first.runs.map((run) => bundleLine(run)).join('') });
    expect(again.problems).toEqual([]);
    expect(pathsThatDiffer(again.runs, first.runs)).toEqual([]);
  });
});
