import { expect, it } from 'vitest';
import { corpusPath, withoutCorpus } from '@/test/corpus';
import { faultline } from '@/test/server';

it.skipIf(withoutCorpus).each([
  ['reading/inspect-reducer', 1, 1 / 3, '"max"'],
  ['reading/harbor-job-mean', 0.5, 0.25, 'no valid reward'],
  ['causes/tau2-endings', 0.5, 1 / 3, 'infrastructure error'],
])('gives the source’s total for %s beside ours', (name, theirs, ours, reason) => {
  const { totals } = JSON.parse(faultline(['scores', corpusPath('../cases', name), '--json']).stdout);
  expect(totals).toMatchObject([
    {
      reported: { value: theirs },
      ours: { value: expect.closeTo(ours) },
      reasons: [expect.stringContaining(reason)],
    },
  ]);
});
