import { describe, expect, it } from 'vitest';
import { aReview } from '@/test/reviews';
import { blameOf } from './blame';
import { verdictInForce } from './verdict';

const attributed = { side: 'model', mode: 'reasoning', root: { spanId: 's1' }, basis: 'inferred' } as const;
const undone = { withdrawnAt: '2026-01-01T00:00:00.000Z' };
const dispute = [aReview('a', 'grader'), aReview('b', 'owner')];

describe('the verdict in force', () => {
  it('is the attribution until someone reviews it', () => {
    expect(verdictInForce(attributed, [])).toEqual({
      ...{ side: 'model', mode: 'reasoning', rootSpanId: 's1', basis: 'inferred' },
      source: 'attribution',
      imported: false,
      state: 'unreviewed',
    });
    expect(verdictInForce(null, [])).toBeNull();
  });

  it.each([
    [
      'is a reviewer’s latest word',
      [aReview('a', 'model'), aReview('a', 'grader')],
      'grader review overridden',
    ],
    [
      'keeps what was confirmed when the engine changes its mind',
      [aReview('a', 'harness', { decision: 'confirm' })],
      'harness review confirmed',
    ],
    ['falls back on the attribution while reviewers disagree', dispute, 'model attribution disputed'],
    ['follows a reviewer who comes round', [...dispute, aReview('a', 'owner')], 'owner review overridden'],
    [
      'is the adjudicator’s, whatever follows',
      [...dispute, aReview('c', 'harness', { kind: 'adjudication' }), aReview('d', 'model')],
      'harness review adjudicated',
    ],
    [
      'passes over an undone review',
      [aReview('a', 'grader'), aReview('a', 'owner', undone)],
      'grader review overridden',
    ],
    [
      'is a group’s where nobody read the run',
      [aReview('a', 'grader', { kind: 'group' })],
      'grader group overridden',
    ],
    [
      'puts a reader before a group, with no dispute',
      [aReview('a', 'owner'), aReview('b', 'grader', { kind: 'group' })],
      'owner review overridden',
    ],
  ])('%s', (_, reviews, expected) => {
    const { side, source, state } = verdictInForce(attributed, reviews)!;
    expect(`${side} ${source} ${state}`).toBe(expected);
  });

  it.each([
    ['unexplained', 'nobody has reviewed it', []],
    ['unexplained', 'reviewers disagree', dispute],
    ['unexplained', 'its review is undone', [aReview('a', 'model', undone)]],
    ['model', 'a reviewer confirms it', [aReview('a', 'model', { decision: 'confirm' })]],
    ['undetermined', 'a reviewer cannot tell', [aReview('a', 'undetermined')]],
  ])('counts a run that only elimination gives the model as %s where %s', (blame, _, reviews) => {
    const eliminated = { side: 'model', mode: null, root: null, basis: 'elimination' } as const;
    expect(blameOf(verdictInForce(eliminated, reviews)!)).toBe(blame);
  });

  it('follows a proposal only while the run has no review', () => {
    const proposed = { side: 'grader', mode: null } as const;
    expect(verdictInForce(attributed, [], proposed)).toEqual({
      ...proposed,
      imported: false,
      rootSpanId: null,
      basis: null,
      source: 'proposal',
      state: 'unreviewed',
    });
    expect(verdictInForce(attributed, [aReview('a', 'model')], proposed)?.side).toBe('model');
  });
});
