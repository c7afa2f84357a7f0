// Faultline's own bundle (docs/bundle.md): what Export writes, and the format to convert any other trace to.
import { BUNDLE_VERSION, bundleLineSchema } from '@/lib/export/bundle-schema';
import { reviewsOn } from '@/lib/review/staleness';
import { joinNamings, knownNames, withNames, type Naming, type RunNames } from '@/lib/trace/names';
import type { RunLabels } from '@/lib/trace/run';
import { createSpan } from '@/lib/trace/span';
import type { FileImporter, RunDraft } from './importer';
import { at, isObject } from './values';

export const faultlineBundle: FileImporter = {
  format: 'faultline',
  title: 'Faultline bundle',
  detect: (file) =>
    file.peek().some((line) => at(line, 'faultline') !== undefined && isObject(at(line, 'run'))),
  *read(file, context) {
    for (const { value, index } of file.records()) {
      const draft = draftOf(value, file.name);
      if (typeof draft === 'string')
        context.report({ path: file.path, message: `Left out run ${index + 1}: ${draft}.` });
      else yield draft;
    }
  },
};

/** The line's run, or what is wrong with it. */
function draftOf(line: unknown, file: string): RunDraft | string {
  const version = at(line, 'faultline');
  if (typeof version === 'number' && version > BUNDLE_VERSION) {
    return `it is of version ${version}, and this Faultline reads version ${BUNDLE_VERSION}`;
  }
  const { data, error } = bundleLineSchema.safeParse(line);
  if (error) return `${error.issues[0]?.path.join('.') || 'the line'}: ${error.issues[0]?.message}`;
  const spans = data.run.spans?.map((span, index) =>
    createSpan({ ...span, source: span.source ?? { file, index } }),
  );
  const outcome = data.run.outcome ?? 'unknown';
  const reviews = data.reviews.map((review) => {
    const importDepth = Math.max(review.importDepth, Number(review.imported));
    return { ...review, outcome: review.outcome ?? outcome, importDepth, imported: importDepth > 0 };
  });
  return {
    ...data.run,
    ...(data.names && takenApart(data.run, data.names)),
    spans,
    reviews: reviewsOn(outcome, reviews),
    analyses: data.analyses,
  };
}

/** The source's names, and what people said. A name that has been edited in the line is one more correction. */
function takenApart(
  shown: Partial<RunNames>,
  { source, ...naming }: Naming & { source: RunLabels },
): RunNames & { naming: Naming } {
  const own = { suite: null, harness: null, model: null, ...source };
  const exported = withNames<RunNames>(own, naming);
  const corrections = knownNames((field) => (shown[field] === exported[field] ? null : shown[field]));
  return { ...own, naming: joinNamings(naming, { corrections }) };
}
