import { once } from 'node:events';
import { stripVTControlCharacters, styleText } from 'node:util';
import { plainLine } from '@/lib/words/plain-text';

type Style = Parameters<typeof styleText>[0];

/** Text from a trace, on one line, with nothing in it that a terminal would obey. */
export const printable = plainLine;

export function styled(style: Style, text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, text) : text;
}

/** `JSON.stringify` leaves the eight-bit control characters as they are, and some terminals obey them. */
export async function print(line = ''): Promise<void> {
  const safe = line.replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
  if (!process.stdout.write(`${safe}\n`)) await once(process.stdout, 'drain');
}

/** Lines of aligned columns. A column is right-aligned where its position is in `numeric`. */
export function columns(rows: readonly string[][], numeric: readonly number[] = []): string[] {
  const width = (cell: string): number => stripVTControlCharacters(cell).length;
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, width(cell))));
  return rows.map((row) =>
    row
      .map((cell, at) => {
        const padding = ' '.repeat((widths[at] ?? 0) - width(cell));
        return numeric.includes(at) ? padding + cell : cell + padding;
      })
      .join('  ')
      .trimEnd(),
  );
}
