// What was left unread of a file that a reader took.
import type { Run } from '@/lib/trace/run';
import type { RunDraft } from '../importer';
import { decodesWithoutLoss } from '../source/decode';
import type { CachedFile } from '../source/file';
import { contentsOf, textLength } from './contents';
import { findGaps, gapSentence } from './gaps';
import { textsOf } from './snippets';
import { isTraceLike, openingOf } from './trace-like';

/** Something that a file holds and its runs do not. */
export interface Unread {
  file: CachedFile;
  /** The file as the run knows it. */
  name: string;
  message: string;
}

const NOT_UTF_8 =
  'It is not UTF-8, so some of its characters were read as \ufffd. Save it as UTF-8, or as UTF-16 with a byte order mark.';

/** Whether the run's own file had bytes that could not be decoded. */
export const lostCharacters = ({ warnings }: Pick<Run, 'warnings'>): boolean =>
  warnings.some((warning) => warning.endsWith(NOT_UTF_8));

/** What the header of a binary format holds, and text does not. */
// eslint-disable-next-line no-control-regex
const BINARY = /[\0-\x08\x10-\x19]/;

/** A row of outcomes with this much text holds more than a task and a remark. */
const LONG_ROW = 2000;

export interface FileReading {
  drafts: readonly RunDraft[];
  /** How many characters of the file to compare with the drafts. */
  budget: number;
  /** The drafts are outcomes, which promise nothing of a row's other cells. */
  areOutcomes: boolean;
}

export function unreadInFile(file: CachedFile, { drafts, budget, areOutcomes }: FileReading): Unread[] {
  const contents = contentsOf(file.skim(), budget);
  const hasLongRows = drafts.length > 0 && textLength(contents) > drafts.length * LONG_ROW;
  const isTrace = (drafts.length > 0 && !areOutcomes) || hasLongRows || isTraceLike(file, contents);
  const gaps = isTrace ? findGaps(contents, drafts) : [];
  const messages = gaps.length > 0 ? [gapSentence(gaps)] : [];
  if (isGarbled(file, drafts)) messages.push(NOT_UTF_8);
  return messages.map((message) => ({ file, name: file.name, message }));
}

/** A reader also takes along settings and totals, of which a run needs little. */
export function unreadInCompanion(file: CachedFile, drafts: readonly RunDraft[]): Unread[] {
  const contents = openingOf(file);
  const gaps = isTraceLike(file, contents) ? findGaps(contents, drafts) : [];
  return gaps.length > 0 ? [{ file, name: file.name, message: gapSentence(gaps) }] : [];
}

function isGarbled(file: CachedFile, drafts: readonly RunDraft[]): boolean {
  const isMarked = (draft: RunDraft): boolean => [...textsOf(draft)].some((text) => text?.includes('\ufffd'));
  return drafts.some(isMarked) && !BINARY.test(file.head()) && !decodesWithoutLoss(file.entry);
}
