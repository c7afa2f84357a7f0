import { groups } from 'd3-array';
import { z } from 'zod';
import type { Change } from '@/lib/facts/files/change';
import type { WrittenLine } from '@/lib/facts/files/content';
import { contentOf, fileAt, filesOf, type WorkFile } from '@/lib/facts/files/history';
import { cut } from '../elastic';
import { offsetInput, paged } from '../paging';
import type { Section } from '../reply';
import { spanMark } from '../span-ids';
import { Refusal, requireCase, runIdInput, tool } from '../tool';
import { describeFile } from '../written-files';

const CHANGES: Record<Change['kind'], string> = {
  whole: 'wrote it whole',
  append: 'added to its end',
  edit: 'edited it',
  unseen: 'changed it, and the record does not show to what',
  delete: 'removed it',
};

export const readFile = tool({
  name: 'read_file',
  description:
    'Read a file that the agent wrote, as it last stood, with the step that wrote each line. Without a path, list those files.',
  input: z.object({ runId: runIdInput, path: z.string().max(1000).nullish(), offset: offsetInput }),
  role: 'viewer',
  blindSafe: true,
  async run({ runId, path, offset }, { casebook, room }) {
    const { view } = await requireCase(casebook, runId);
    const file = path ? fileAt(view, path) : undefined;
    if (file) return paged(sectionsOf(file), offset ?? 0, room);

    const files = filesOf(view);
    if (files.length === 0) return { note: 'The steps show no file that the agent wrote.' };
    const lines = files.map(
      (each) => `${each.path} (${describeFile(each)}), last in ${spanMark(each.last.action.span.id)}`,
    );
    const list = { heading: 'The files that the agent wrote', text: lines.join('\n') };
    if (!path) return paged([list], offset ?? 0, room);
    throw new Refusal(
      'The steps show no write to this path. A file that was only read is in the step that read it.',
      [{ ...list, text: cut(list.text, room / 2, 0) }],
    );
  },
});

function* sectionsOf(file: WorkFile): Generator<Section> {
  const { lines, isWhole } = contentOf(file);
  // A copy's own step is not among the changes that it took from its original.
  const changes = groups(new Set([...file.changes, file.last]), ({ action }) => action.span.id);
  const state = file.last.kind === 'delete' ? 'removed' : describeFile(file);
  const caveat = isWhole || lines.length === 0 ? '' : ': the agent’s own, which may lack lines between them';
  yield {
    heading: `${file.path} (${state}${caveat})`,
    text: changes
      .map(([id, own]) => `${spanMark(id)} ${[...new Set(own.map(({ kind }) => CHANGES[kind]))].join(', ')}`)
      .join('\n'),
  };
  let stretch: WrittenLine[] = [];
  for (const [index, line] of lines.entries()) {
    stretch.push(line);
    if (lines[index + 1]?.action === line.action) continue;
    const which = isWhole ? `from line ${index + 2 - stretch.length}, ` : '';
    yield {
      heading: `${which}written in ${spanMark(line.action.span.id)}`,
      text: stretch.map(({ text }) => text).join('\n'),
    };
    stretch = [];
  }
}
