import { expect, it } from 'vitest';
import { asPreciseTime, asTime } from './time';

const MOMENT = Date.UTC(2025, 2, 4, 5, 6, 7);

it.each(
  [
    '2025-03-04T05:06:07Z',
    '2025-03-04T05:06:07',
    ' 2025-03-04 05:06:07.000000 ',
    '2025-03-04 05:06:07,000',
    '2025-03-04T07:06:07+02:00',
    '2025-03-03T23:36:07-0530',
    '2025-03-04 06:06:07+01',
    '2025-03-04 05:06:07 +0000 UTC',
    '2025-03-04 05:06:07 UTC',
    '2025-03-04T06:06:07+01:00[Europe/Paris]',
    '2025/03/04 5:06:07',
    '2025-03-04__05-06-07',
    '20250304T050607Z',
    'Tue, 04 Mar 2025 05:06:07 GMT',
    'March 4, 2025 5:06:07 AM',
    '2025-03-04 05:06:07 AM',
    '2025-03-04 00:06:07 EST',
    '2025-03-04T05-06-07',
    '2025-03-04T05-06-07Z',
    '20250304T070607+0200',
    '20250304_050607',
    '20250304050607',
    20250304050607,
    '4 March 2025 05:06:07',
    '04-Mar-2025 05:06:07',
    'Tue Mar  4 05:06:07 2025',
    'Mon Mar  3 21:06:07 PST 2025',
    'Tue Mar 04 2025 06:06:07 GMT+0100 (Central European Standard Time)',
    'Tue, 04 Mar 2025 00:06:07 -0500',
    MOMENT,
    MOMENT / 1000,
    MOMENT * 1000,
    `${MOMENT}000000`,
    BigInt(MOMENT) * 1_000_000n,
    [MOMENT / 1000, 0],
    { seconds: String(MOMENT / 1000) },
  ].map((spelling) => [spelling]),
)('reads %s', (spelling) => {
  expect(asTime(spelling)).toBe(MOMENT);
});

it.each(
  [
    null,
    undefined,
    '',
    0,
    -1,
    NaN,
    1e30,
    true,
    {},
    [],
    'soon',
    '0001-01-01T00:00:00Z',
    '2025-13-01',
    '2025-02-31',
    '2025-02-29T10:00:00Z',
    '2025/4/31 9:00',
    '31 Feb 2025',
    'February 30, 2025 5:06 PM',
    '20250231',
    20251301,
    '2025-03-04T24:30:00',
    '2025-03-04T05:06:07+99:00',
    'March 2025',
    'may be 2025',
    '01/02/2025',
    '2025-03-04 05:06 IST',
  ].map((value) => [value]),
)('gives null for %s', (value) => expect(asTime(value)).toBeNull());

it.each(['20250301', 20250301, '2025-03-01', '2025/3/1', '2025.03.01', '1 Mar 2025', 'March 1, 2025'])(
  'reads the day %s',
  (day) => expect(asTime(day)).toBe(Date.UTC(2025, 2, 1)),
);

it('reads the leap day of a leap year', () => {
  expect(asTime('2024-02-29')).toBe(Date.UTC(2024, 1, 29));
});

it('keeps microseconds only where asked', () => {
  expect(asTime('2025-03-04T05:06:07.001750Z')).toBe(MOMENT + 1);
  expect(asPreciseTime('2025-03-04T05:06:07.001750Z')).toBe(MOMENT + 1.75);
});
