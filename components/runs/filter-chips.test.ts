import { expect, it } from 'vitest';
import { runFilterSchema } from '@/lib/review/run-filter';
import { filterChips } from './filter-chips';

const words = (query: object) =>
  filterChips(runFilterSchema.parse(query), { b1: 'night.tar' }).map(({ name, text }) => `${name}: ${text}`);

it.each([
  [{ started: '2026-03-01' }, 'Started: 2026-03-01 UTC'],
  [
    { started: '2026-03-01T23:00:00Z/2026-03-02T01:00:00.250Z' },
    'Started: 2026-03-01 23:00:00 to 2026-03-02 01:00:00 UTC',
  ],
  [{ any: ['bundle=b1', 'harness=a%26b&model='] }, 'Either: upload night.tar; or harness a&b, model Unknown'],
  [{ not: 'blame=harness&blame=grader' }, 'Except: side Harness or Grader'],
  [{ shared: ['job=a', 'job=b'], sharedBy: 'name' }, 'Only tasks run in any suite by: job a; and by job b'],
  [{ shared: 'model=m', trials: '3' }, 'Only tasks run at least 3 times by: model m'],
])('says %j in words', (query, text) => {
  expect(words(query)).toEqual([text]);
});

it('takes what qualifies the shared tasks away with them', () => {
  const filter = runFilterSchema.parse({ model: 'm', shared: 'job=a', trials: '2' });
  expect(filterChips(filter, {}).at(-1)!.without).toEqual({ model: ['m'] });
});

it.each([
  { started: '2026-02-30' },
  { any: 'modle=m' },
  { not: 'not=model%3Dm' },
  { shared: 'outcome=won' },
  { trials: '0' },
])('has nothing to say of %j, which is refused', (query) => {
  expect(runFilterSchema.safeParse(query).success).toBe(false);
});
