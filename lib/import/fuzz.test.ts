// Every reader, on damaged copies of real traces. PROPERTY_RUNS and PROPERTY_SEED make the search longer.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { atifText } from '@/lib/export/atif';
import { withoutCorpus } from '@/test/corpus';
import { CORPORA, samplesByFormat, sizeOf, type Sample } from '@/test/corpus-samples';
import { bundleFiles, importTexts } from '@/test/import-files';
import { mutate, mutations } from '@/test/mutate';
import { OWN_SAMPLES } from '@/test/own-samples';
import { brokenPromises } from '@/test/sound-run';
import { FILE_IMPORTERS } from './formats';

/** What the engine says of a slip in our code, where a reader should have said what is wrong with the file. */
const PROGRAMMING_ERROR =
  /Cannot (?:read|convert|destructure|use|set|create|mix)|is not (?:a function|iterable)|call stack|Invalid (?:array length|string length|time value|count value)|BigInt|out of range/;

/** Larger samples are slow to damage, and are left out where the format has a smaller one. */
const SAMPLE_BYTES = 60_000;

function fuzz(samples: Sample[]) {
  const choices = fc.noBias(fc.nat(samples.length - 1));
  fc.assert(
    fc.property(choices, mutations, (choice, changes) => {
      const files = { ...samples[choice] };
      const paths = Object.keys(files);
      const structured = paths.filter((path) => /\.jsonl?$/.test(path));
      for (const change of changes) {
        const among =
          structured.length > 0 && change.kind !== 'cut' && change.kind !== 'flip' ? structured : paths;
        const path = among[(change.choice >> 8) % among.length];
        files[path] = mutate(files[path], change);
      }
      const { runs, problems } = importTexts(files);
      expect(runs.length + problems.length).toBeGreaterThan(0);
      expect(problems.filter(({ message }) => PROGRAMMING_ERROR.test(message))).toEqual([]);
      for (const run of runs) {
        expect(brokenPromises(run)).toEqual([]);
        expect(JSON.parse(atifText(run)).steps).not.toEqual([]);
      }
      expect({}).not.toHaveProperty('polluted');
    }),
    { endOnFailure: true },
  );
}

function smallOnes(samples: Sample[]) {
  const bySize = samples.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  return bySize.filter((sample, rank) => rank === 0 || sizeOf(sample) <= SAMPLE_BYTES);
}

const corpusSamples = withoutCorpus ? [] : await samplesByFormat(CORPORA.filter((name) => name !== 'grid'));

const ownSamples = Object.entries(OWN_SAMPLES).flatMap(([format, samples]) =>
  samples.map((contents) => {
    const files = Object.fromEntries(bundleFiles(contents).map((file) => [file.path, file.read()]));
    return [format, Object.keys(files).at(-1), files] as const;
  }),
);

describe('a damaged file gives sound runs or a problem', () => {
  it.each(ownSamples)('%s: %s', (format, _, files) => {
    const { runs, problems } = importTexts(files);
    // An exported run keeps the format that it was first read from.
    expect([runs[0].source.format, problems]).toEqual([format === 'faultline' ? 'test' : format, []]);
    fuzz([files]);
  });

  const isWorthIt = ([format, samples]) =>
    !Object.hasOwn(OWN_SAMPLES, format) || samples.some((sample) => sizeOf(sample) <= SAMPLE_BYTES);
  it.each(corpusSamples.filter(isWorthIt))('%s', (_, samples) => fuzz(smallOnes(samples)));

  it.skipIf(withoutCorpus)('has a sample of every format', () => {
    const fuzzed = new Set([...ownSamples, ...corpusSamples].map(([format]) => format));
    expect(FILE_IMPORTERS.map(({ format }) => format).filter((format) => !fuzzed.has(format))).toEqual([]);
  });
});
