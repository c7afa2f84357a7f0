// The limit on a file's lines, checked before they are parsed. Parsing up to it takes minutes and gigabytes.
import { formatCount } from '@/lib/words/figures';
import type { BundleFile } from '../importer';
import { MAX_RECORDS, TooLargeError } from '../limits';
import { countLines } from './decode';

const tooMany = (what: string): TooLargeError =>
  new TooLargeError(
    `It has more than the limit of ${formatCount(MAX_RECORDS)} ${what}. Split it into smaller files.`,
  );

export function checkLines(file: BundleFile): void {
  if (file.size > MAX_RECORDS && countLines(file, MAX_RECORDS) > MAX_RECORDS) throw tooMany('lines');
}

/** For delimited text, whose first row is its header. A line end in quotes is inside a cell. */
export function checkRows(text: string): void {
  if (text.length <= MAX_RECORDS) return;
  const token = /"[^"]*"|[\r\n](?=[^\r\n])/g;
  for (let rows = 0; token.test(text);) {
    if (text[token.lastIndex - 1] !== '"' && ++rows > MAX_RECORDS) throw tooMany('rows');
  }
}
