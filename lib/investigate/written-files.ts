import { contentOf, type WorkFile } from '@/lib/facts/files/history';
import { plural } from '@/lib/words/figures';

/** How much of the file the record shows. */
export function describeFile(file: WorkFile): string {
  const { lines, isWhole } = contentOf(file);
  if (isWhole) return plural(lines.length - (lines.at(-1)?.text === '' ? 1 : 0), 'line');
  return lines.length === 0 ? 'content not recorded' : `${plural(lines.length, 'line')} known`;
}
