import { describe, expect, it } from 'vitest';
import { bundleFiles } from '@/test/import-files';
import { CachedFile } from './file';

const open = (content) => new CachedFile('log', bundleFiles({ log: content })[0], new Set());
const valuesOf = (file) => [...file.records()].map(({ value }) => value);
const damageOf = (file) => [...file.damage.keys()];

const RECORDS = [{ say: 'naïve 🙂' }, { say: 'two' }];
const LINES = RECORDS.map((record) => JSON.stringify(record)).join('\n');
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('records', () => {
  it.each([
    ['lines', LINES],
    ['a BOM', `\ufeff${LINES}`],
    ['a BOM on each line', `\ufeff${LINES.replace('\n', '\n\ufeff')}`],
    ['CRLF and blank lines', `\r\n${LINES.replace('\n', '\r\n \r\n')}\r\n\r\n`],
    ['CR alone', LINES.replace('\n', '\r')],
    ['UTF-16', utf16(`\ufeff${LINES}`)],
    ['big-endian UTF-16', utf16(`\ufeff${LINES}`).swap16()],
    ['an array', JSON.stringify(RECORDS, null, 2)],
    ['indented objects', RECORDS.map((record) => JSON.stringify(record, null, 2)).join('\n')],
    ['lines after a banner', `Signed in.\n[warn] No colours\n${LINES}`],
    ['objects with nothing between', LINES.replace('\n', '')],
  ])('are the same from %s', (_, content) => {
    const file = open(content);
    expect(valuesOf(file)).toEqual(RECORDS);
    expect(file.peek()).toEqual(RECORDS);
    expect(damageOf(file)).toEqual([]);
  });

  it('leave out a last line that is cut off', () => {
    const file = open(`${LINES}\n{"say":"thr`);
    expect(valuesOf(file)).toEqual(RECORDS);
    expect(damageOf(file)).toEqual(['The last line (3) is cut off, and was left out.']);
  });

  it('keep their positions after a broken line, which is named', () => {
    const file = open(`ro"}\n${LINES.replace('\n', '\n{"a":}\n')}`);
    expect([...file.records()].map(({ index }) => index)).toEqual([1, 3]);
    expect(damageOf(file)).toEqual([
      expect.stringMatching(/^Left out 2 lines that are not JSON, first line 1 /),
    ]);
  });

  it('are the whole elements of an array that is cut off', () => {
    const file = open(JSON.stringify([...RECORDS, { say: 'three' }], null, 1).slice(0, -9));
    expect(valuesOf(file)).toEqual(RECORDS);
    expect(damageOf(file)).toEqual([expect.stringContaining('cut off')]);
  });

  it('never come from inside a document that is cut off', () => {
    expect(open(`{\n"steps": [\n${LINES}\n`).peek()).toEqual([]);
    expect(open(`{"steps": [\n${LINES.replace('\n', ',\n')}\n`).peek()).toEqual([]);
  });

  it('are streamed from a file too large for one string', () => {
    const line = Buffer.from(`${JSON.stringify({ text: 'é'.repeat(400) })}\n`);
    const read = (limit, offset = 0) =>
      Buffer.alloc(limit + line.length, line)
        .subarray(offset % line.length)
        .subarray(0, limit);
    const file = new CachedFile('log', { path: 'log', size: 2 ** 29, read }, new Set());
    let whole = 0;
    for (const { value, index } of file.records()) {
      if (value.text === 'é'.repeat(400)) whole++;
      if (index === 19_999) break;
    }
    expect(whole).toBe(20_000);
    expect(() => file.json()).toThrow('At 512 MiB it is over the limit of 400 MiB for one document.');
  });
});

it('json names the cause and the line', () => {
  expect(() => open('{\n"a": 1,\n}').json()).toThrow(
    /^Not valid JSON on line 3: Expected double-quoted property name/,
  );
  expect(() => open('{\n"a": [1,').json()).toThrow('The JSON is cut off: it ends on line 2');
  expect(() => open(' ').json()).toThrow('The file is empty.');
});

describe.each([
  ['small', 1],
  ['streamed', 33],
])('a %s file', (_, lines) => {
  const first = '{"say":"café"}\n';
  const text = first + `{"pad":"${'x'.repeat(2 ** 20)}"}\n`.repeat(lines);

  it.each([
    ['UTF-8', () => Buffer.from(text), 'café'],
    ['UTF-16', () => utf16(`\ufeff${text}`), 'café'],
    ['Windows-1252', () => Buffer.from(text, 'latin1'), 'caf\ufffd'],
    ['UTF-16 with no BOM', () => utf16(text), undefined],
  ])('in %s is decoded as at any other size', (_, bytes, said) => {
    expect(open(bytes()).peek()[0]?.say).toBe(said);
  });
});
