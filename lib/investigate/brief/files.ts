import { filesOf } from '@/lib/facts/files/history';
import type { RunView } from '@/lib/facts/view';
import { formatCompact } from '@/lib/words/figures';
import { shownLength } from '../artifacts';
import { elastic } from '../elastic';
import { part, type Part } from '../part';
import { describeFile } from '../written-files';
import { WEIGHTS } from './layout';

const MOST_FILES = 30;

export function filesPart(view: RunView): Part {
  const files = filesOf(view);
  const written = files
    .slice(-MOST_FILES)
    .reverse()
    .map((file) => `${file.path} (${describeFile(file)})`);
  const artifacts = view.run.artifacts
    .filter(({ text }) => text !== '')
    .toSorted((a, b) => Number(a.role === 'file') - Number(b.role === 'file'))
    .map((each) => `{${each.path}} ${formatCompact(shownLength(each))}`);
  return part('Files', WEIGHTS.files, [
    elastic('artifacts, with their characters: ', artifacts.join(', '), { head: 1, least: 200, most: 900 }),
    elastic(`written by the agent (${files.length}), the latest first: `, written.join(', '), {
      head: 1,
      least: 150,
      most: 900,
    }),
  ]);
}

/** The diff that was graded comes last. */
export function patchPart(view: RunView): Part {
  const diff = view.artifacts('diff').at(-1);
  return part(`The patch, in {${diff?.path ?? ''}}`, WEIGHTS.patch, [
    elastic('', diff && (diff.text.trim() === '' ? 'It is empty.' : diff.text)),
  ]);
}
