// What to say of a file that no importer knows, and which such files to pass over.
import { excerpt } from '@/lib/trace/quote';
import { errorMessage } from '@/lib/words/errors';
import { TooLargeError } from './limits';
import type { CachedFile } from './source/file';
import type { Importers } from './units';
import { isTraceLike } from './unread/trace-like';
import { isObject } from './values';

const TRACE_EXTENSION = /\.(?:jsonl?|ndjson|traj|eval)$/i;

/** What runners, agents, package managers and `faultline mcp` keep beside their traces. */
const SETTINGS =
  /^(?:(?:.*[._-])?(?:config|lock|metadata|meta|settings|manifest|index|args|schema|rules)|package|tsconfig.*|resolved_by_\w+|patch_stats)\.json$/i;

/** Totals of the runs in or below their folder. Where there are none, these may be a run that we failed to read. */
const SUMMARIES =
  /^(?:(?:.*[._-])?(?:results?|summary|preds|predictions|swebench|stats|statistics|metrics|usage|costs?|timings?|status|statuses|progress|info|params)|logs|listing|sessions|eval-set)\.jsonl?$/i;

/** What else a conversation is saved as. A manual, a prompt or a template only quotes one. */
const LOG_EXTENSION = /\.(?:jsonl?|ndjson|txt|log|out|md|ya?ml)$/i;
const QUOTES_TRACES = /readme|prompt|instruction|template|config|skill|agents\.md|claude\.md/i;

/** What `faultline mcp` writes, which is often kept beside the runs that it is about. */
const OPINIONS = /^\s*\{\s*"faultlineOpinions"/;

const TOOL_FOLDER = /(?:^|\/)(?:node_modules|\.git|\.venv|__pycache__)\//;

const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^.PNG|^GIF8|^.{6}(?:JFIF|Exif)|^RIFF.{4}WEBP/s, 'an image'],
  [/^%PDF/, 'a PDF document'],
  [/^SQLite format/, 'an SQLite database'],
  [/^(?:7z|Rar!|BZh\d|.7zXZ)/s, 'an archive of a kind that is not unpacked (use zip, tar, gzip or zstd)'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the file itself (run "git lfs pull")'],
  [/^\0?(?:[^\0]\0){8}/, 'UTF-16 with no byte order mark (save it as UTF-8)'],
  [/\0/, 'binary data'],
  [/^\s*```/, 'text inside a Markdown fence (remove the lines of backticks)'],
  [/^\s*(?:\/\/|#).*\r?\n\s*[[{]/, 'JSON after a comment, which JSON does not allow'],
  [/^\s*<(?:!doctype html|html)/i, 'an HTML page'],
  [/^\s*<[?a-z]/i, 'XML'],
];

const SHOWN_KEYS = 8;
const SHOWN_CHARACTERS = 200;

export interface Stranger {
  /** What the file looked like, as a sentence. */
  looks: string;
  /** `clutter` is never refused beside runs; `bookkeeping` not where there are runs in or below its folder. */
  standing: 'suspect' | 'bookkeeping' | 'clutter';
  /** `trace`: it may be an agent's work. `records`: a list, which may be grades. `broken`: it cannot be told. */
  holds: 'trace' | 'records' | 'broken' | 'other';
  /** The user named this very file. */
  isDirect: boolean;
  /** It is past a limit, so its format is not what is wrong with it. */
  isTooLarge?: true;
}

/** Never inside another tool's folders, which can hold thousands of JSON files and no trace. */
export function isWorthReading(file: CachedFile): boolean {
  return file.entry.direct === true || !TOOL_FOLDER.test(file.path);
}

export function examine(file: CachedFile): Stranger {
  const isDirect = file.entry.direct === true;
  if (file.entry.unopened) {
    const { reason, holds } = file.entry.unopened;
    return { looks: reason, isDirect, standing: holds === 'other' ? 'clutter' : 'suspect', holds };
  }
  try {
    file.checkLimits();
    const head = file.head();
    if (OPINIONS.test(head)) {
      const looks = 'It holds opinions, not runs: give it to --opinions.';
      return { looks, isDirect, standing: 'clutter', holds: 'other' };
    }
    const { looks, parses } = describe(file, head);
    return { looks, isDirect, standing: standingOf(file, head, parses), holds: contentOf(file, parses) };
  } catch (error) {
    const failure = { looks: errorMessage(error), isDirect, holds: 'broken' } as const;
    if (!(error instanceof TooLargeError)) return { ...failure, standing: 'suspect' };
    return { ...failure, standing: standingOf(file, file.head(), false), isTooLarge: true };
  }
}

function standingOf(file: CachedFile, head: string, parses: boolean): Stranger['standing'] {
  if (file.entry.direct) return 'suspect';
  const isJsonLike = TRACE_EXTENSION.test(file.name) || (!file.name.includes('.') && opensAsJson(head));
  if (!isJsonLike || file.name.startsWith('.')) return 'clutter';
  if (!parses) return 'suspect';
  if (SETTINGS.test(file.name)) return 'clutter';
  return SUMMARIES.test(file.name) && !holdsRecords(file) ? 'bookkeeping' : 'suspect';
}

function contentOf(file: CachedFile, parses: boolean): Stranger['holds'] {
  const mayBeLog = (parses || LOG_EXTENSION.test(file.name)) && !QUOTES_TRACES.test(file.name);
  if (mayBeLog && isTraceLike(file)) return 'trace';
  if (!parses) return file.size === 0 ? 'other' : 'broken';
  return file.peek().length > 1 ? 'records' : 'other';
}

export function whatWeRead({ folders, files }: Importers): string {
  const titles = new Set([...folders, ...files].map(({ title }) => title));
  return `Faultline reads: ${[...titles].join('; ')}.`;
}

/** Totals are one object: a list of results is runs, in a format that we do not know. */
const holdsRecords = (file: CachedFile): boolean => file.peek().length > 1 && /results?\./i.test(file.name);

const opensAsJson = (head: string): boolean => /^\s*(?:\[\s*)?\{\s*["'}]/.test(head);

function describe(file: CachedFile, head: string): { looks: string; parses: boolean } {
  if (head.trim() === '' && file.size <= head.length * 2 + 3)
    return { looks: 'The file is empty.', parses: false };
  const kind = SIGNATURES.find(([signature]) => signature.test(head))?.[1];
  if (kind && !opensAsJson(head)) return { looks: `It looks like ${kind}.`, parses: false };
  if (!opensAsJson(head) && !(TRACE_EXTENSION.test(file.name) && /^\s*[[{]/.test(head))) {
    return { looks: `It looks like ${describeText(head)}.`, parses: false };
  }
  const records = file.peek();
  if (records.length > 1 && /^\s*\{/.test(head)) {
    return { looks: `It looks like JSON Lines that start with ${describeValue(records[0])}.`, parses: true };
  }
  try {
    return { looks: `It looks like JSON: ${describeValue(file.json())}.`, parses: true };
  } catch (error) {
    return { looks: errorMessage(error), parses: false };
  }
}

function describeText(head: string): string {
  const firstLine = head.trimStart().split(/[\r\n]/, 1)[0] ?? '';
  const isTable = /^[\w "-]{1,40}(?:[,;\t][\w"][\w "()-]{0,40})+$/.test(firstLine);
  if (!isTable) return 'plain text';
  return `a table with the header "${excerpt(firstLine, SHOWN_CHARACTERS)}". A table of outcomes needs a column for the task and one for the score`;
}

function describeValue(value: unknown): string {
  if (Array.isArray(value)) {
    if (value.length === 0) return 'an empty list';
    return Array.isArray(value[0]) ? 'a list of lists' : `a list that starts with ${describeValue(value[0])}`;
  }
  if (!isObject(value)) return value === null ? 'null' : `a ${typeof value}`;
  const keys = Object.keys(value);
  if (keys.length === 0) return 'an empty object';
  const shown = excerpt(keys.slice(0, SHOWN_KEYS).join(', '), SHOWN_CHARACTERS);
  return `an object with the keys ${shown}${keys.length > SHOWN_KEYS ? ' and more' : ''}`;
}
