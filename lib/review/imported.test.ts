import fc from 'fast-check';
import { expect, it } from 'vitest';
import { aReview } from '@/test/reviews';
import { measureAgreement } from './agreement';
import { asImported } from './imported';
import { decidingReview, REVIEW_KINDS } from './verdict';

const histories = fc.array(
  fc
    .tuple(
      fc.constantFrom('ada', 'bo'),
      fc.constantFrom('model', 'grader'),
      fc.constantFrom(...REVIEW_KINDS),
      fc.nat(2),
      fc.boolean(),
    )
    .map(([by, side, kind, importDepth, stale]) =>
      aReview(by, side, { kind, importDepth, imported: importDepth > 0, stale }),
    ),
);

const decided = (reviews) => {
  const deciding = decidingReview(reviews);
  return deciding === 'disputed' ? deciding : deciding?.id;
};

it('keeps a run’s verdict through an import, changes nothing by a second, and yields to any member', () => {
  fc.assert(
    fc.property(histories, (reviews) => {
      const imported = asImported(reviews);
      expect(decided(imported)).toBe(decided(reviews));
      expect(asImported(imported)).toEqual(imported);
      const own = aReview('ada', 'owner', { kind: 'group' });
      expect(decided([own, ...imported])).toBe(own.id);
    }),
    { seed: 1 },
  );
});

it('sets imported reviews apart in the agreement, those of unexplained runs too', () => {
  const runs = (['inferred', 'elimination'] as const).map((basis) => ({
    ...{ id: basis, task: basis, engine: { side: 'model' as const, basis, confidence: 0.5 } },
    reviews: asImported([aReview('ada', 'grader'), aReview('bo', 'grader')]),
  }));
  expect(measureAgreement(runs)).toMatchObject({
    ...{ withEngine: { runs: 0 }, unexplained: [], amongReviewers: { runs: 0 }, pairs: [] },
    imported: { runs: 1, unexplained: [{ column: 'grader', runs: 1 }] },
  });
});
