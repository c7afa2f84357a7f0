import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { csvLine, csvText } from './csv';

it('quotes only where it must, and keeps numbers as numbers', () => {
  expect(
    csvText(
      ['a', 'b'],
      [
        ['x,"y"', -1.5],
        [null, NaN],
        [true, 'p\nq'],
      ],
    ),
  ).toBe('\ufeffa,b\r\n"x,""y""",-1.5\r\n,\r\ntrue,"p\nq"\r\n');
});

it.each(['=1+1', '+1', '-1', '@SUM(A1)', '  =1', '\t=1', '＝1', '\u001b[31m=1', '\u0000=1'])(
  'disarms %j',
  (text) => {
    expect(parse(csvLine([text]))[0][0]).toMatch(/^'/);
  },
);

it.each([
  ['colours', '\u001b[1;31mred\u001b[0m', 'red'],
  ['a title', '\u001b]0;owned\u0007text', 'text'],
  ['a link', '\u001b]8;;https://host.example\u001b\\here\u001b]8;;\u001b\\', 'here'],
  ['an eight-bit sequence', 'a\u009b2Jb', 'ab'],
  ['an escape that is cut off', 'a\u0008\u0007\u001b', 'a'],
  ['a line that is written over', 'failed\rpassed', 'failed\npassed'],
])('gives a terminal nothing to obey in %s', (_, cell, shown) => {
  expect(parse(csvLine([cell]))).toEqual([[shown]]);
});

it('lets no cell start a formula, whichever separator the spreadsheet assumes', () => {
  const text = fc.string({ unit: fc.constantFrom('=', '-', '@', ';', ',', '"', '\t', '\n', '\r', ' ', 'a') });
  fc.assert(
    fc.property(fc.array(text, { minLength: 2 }), (cells) => {
      const line = csvLine(cells);
      const [read] = parse(line, { recordDelimiter: '\r\n' });
      expect(read.map((cell) => cell.replaceAll("'", ''))).toEqual(
        cells.map((cell) => cell.replace(/\r(?!\n)/g, '\n')),
      );
      for (const cell of read.flatMap((whole) => whole.split(/[;\t\r\n]/)))
        expect(cell).not.toMatch(/^[=\-@]/);
    }),
  );
});
