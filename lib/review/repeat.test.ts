import { expect, it } from 'vitest';
import { aReview } from '@/test/reviews';
import { repeatedReview } from './repeat';

const attribution = { id: 'a1', side: 'harness', mode: null, root: { spanId: 's1' }, chain: [] };
const subject = { diagnosis: { attribution, findings: [] }, hasSpan: () => true, isVerbatim: () => true };
const repeats = (reviews, request) =>
  repeatedReview('ada', reviews, { decision: 'override', note: null, edits: [], ...request }, subject) !==
  null;

const confirmed = aReview('ada', 'harness', { decision: 'confirm', rootSpanId: 's1' });
const overridden = aReview('ada', 'grader', { note: 'Flaky' });
const adjudicated = aReview('ada', 'grader', { kind: 'adjudication' });
const link = { action: 'add-link', role: 'root', why: 'Here', quote: { start: 0, end: 2, text: 'ls' } };
const reordered = { quote: { end: 2, text: 'ls', start: 0 }, why: 'Here', role: 'root', action: 'add-link' };
const CONFIRM = { decision: 'confirm' };

it.each([
  ['a confirmation', [confirmed], CONFIRM],
  ['one that someone else has reviewed since', [confirmed, aReview('bo', 'model')], CONFIRM],
  ['an override with its note', [overridden], { side: 'grader', note: 'Flaky' }],
  ['a blind answer that agreed', [{ ...confirmed, blind: true }], { side: 'harness', attributionId: null }],
  ['one with edits', [{ ...confirmed, edits: [reordered] }], { ...CONFIRM, edits: [link] }],
  ['an adjudication', [adjudicated], { side: 'grader', adjudicate: true }],
])('knows %s when it is sent again', (_, reviews, request) => {
  expect(repeats(reviews, request)).toBe(true);
});

it.each([
  ['another note', [overridden], { side: 'grader', note: 'Slow' }],
  ['another root', [confirmed], { side: 'harness', rootSpanId: 's2' }],
  ['an added link', [confirmed], { ...CONFIRM, edits: [link] }],
  ['a return to an earlier answer', [confirmed, overridden], CONFIRM],
  ['an answer that was undone', [{ ...confirmed, withdrawnAt: confirmed.createdAt }], CONFIRM],
  ['an answer on an earlier attribution', [{ ...confirmed, attributionId: 'a0' }], CONFIRM],
  ['someone else’s answer', [{ ...confirmed, reviewer: { id: 'bo' } }], CONFIRM],
  ['an adjudication of one’s own opinion', [overridden], { side: 'grader', note: 'Flaky', adjudicate: true }],
  [
    'an adjudication that was overruled',
    [adjudicated, aReview('bo', 'model', { kind: 'adjudication' })],
    { side: 'grader', adjudicate: true },
  ],
])('takes %s for a new review', (_, reviews, request) => {
  expect(repeats(reviews, request)).toBe(false);
});
