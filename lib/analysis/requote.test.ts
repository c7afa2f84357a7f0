import { expect, it } from 'vitest';
import { findQuote, isVerbatim } from '@/lib/trace/quote';
import { aRun } from '@/test/run-builder';
import { requote } from './requote';

const before = aRun().says('The disk is full.').failed();
const quote = findQuote(before.spans[0]!, 'disk is full')!;
const body = { chain: [{ spanId: quote.spanId, quote, why: 'It says so.' }], quote: null };

it('follows a quote into another span, and to other offsets', () => {
  const after = aRun().user('Build it.').says('Sorry. The disk is full.').failed();
  const [link] = requote(body, after)!.chain;
  expect(link).toMatchObject({ spanId: after.spans[1]!.id, why: 'It says so.' });
  expect(isVerbatim(after, link!.quote)).toBe(true);
  expect(requote(body, before)).toEqual(body);
});

it('gives up on a quote that is gone, or that could be in either of two spans', () => {
  expect(requote(body, aRun().says('All is well.').failed())).toBeNull();
  const twice = aRun().user('Build it.').says('The disk is full.').says('The disk is full.').failed();
  expect(requote(body, twice)).toBeNull();
});
