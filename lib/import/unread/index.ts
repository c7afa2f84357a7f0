// Nothing is dropped in silence. Whatever the reader, its runs are compared with the files that it was given.
import type { Problem, RunDraft, SourceFile } from '../importer';
import { hasTooManySpans } from '../limits';
import type { CachedFile } from '../source/file';
import type { TreeFolder } from '../source/folder';
import { gatherAlike } from './alike';
import { audited } from './audit';
import { unreadInCompanion, unreadInFile, type Unread } from './file-findings';
import { unreadInFolder } from './folder-findings';

/** How much of a file is compared. Where more drafts are to come, well under what those at hand were made from. */
const WHOLE_CHARACTERS = 2 ** 24;
const OPENING_CHARACTERS = 2 ** 21;

const MOST_COMPANIONS = 16;

export type Source = {
  /** The other files that the reader has taken along. */
  companions: ReadonlySet<CachedFile>;
  /** Whether the reader has reported anything so far. */
  hasSpoken(): boolean;
} & (
  { folder: TreeFolder; hasReader(file: SourceFile): boolean } | { file: CachedFile; areOutcomes: boolean }
);

/** The drafts, each with a warning for what was left unread. The upload gets a notice of the same. */
export function withUnreadNoted(
  drafts: Iterable<RunDraft>,
  source: Source,
  notify: (notice: Problem) => void,
): Iterable<RunDraft> {
  return audited(drafts, (held, isAll) => {
    const found = findUnread(source, held, isAll);
    for (const { file, message } of found) notify({ path: file.path, message });
    // Where each run of a folder has a file of its own, what that file lacks is no matter of the others.
    const withRuns = new Set('folder' in source && found.length > 0 ? held.flatMap(filesOf) : []);
    return (draft) => {
      const own = new Set(withRuns.size > 0 ? filesOf(draft) : []);
      const concerning = found.filter(({ name }) => own.has(name) || !withRuns.has(name));
      return gatherAlike(concerning).map(({ name, message }) => `${name}: ${message}`);
    };
  });
}

const filesOf = ({ spans = [] }: RunDraft): string[] => spans.map(({ source }) => source.file);

function findUnread(source: Source, drafts: readonly RunDraft[], isAll: boolean): Unread[] {
  // An exported run was compared with its source when it was first read.
  if (drafts.some((draft) => draft.source)) return [];
  // Such a run is refused, and its reader has not kept all of it.
  if (drafts.some(({ spans }) => hasTooManySpans(spans))) return [];
  // A reader that gave no run and said why has left nothing in silence.
  if (drafts.length === 0 && source.hasSpoken()) return [];
  // The order in which a reader takes a folder's files is its own, so a part of the runs says nothing of any file.
  if ('folder' in source) return isAll ? unreadInFolder(source.folder, { ...source, drafts }) : [];
  const { file, companions, areOutcomes } = source;
  const budget = isAll ? WHOLE_CHARACTERS : OPENING_CHARACTERS;
  return [
    ...unreadInFile(file, { drafts, budget, areOutcomes }),
    ...(isAll ? [...companions].slice(0, MOST_COMPANIONS) : []).flatMap((companion) =>
      unreadInCompanion(companion, drafts),
    ),
  ];
}
