// Text search covers a bounded set of each run's words: every word once, the most telling texts first.
import { excerpt } from '@/lib/trace/quote';
import type { Run } from '@/lib/trace/run';
import { storable } from '@/lib/trace/storable';
import type { Prisma } from './generated/client';

const WORDS_LENGTH = 32_000;
/** Read at each end of a long text. */
const EXCERPT_LENGTH = 1500;
/** Of all excerpts together, so that a huge run costs no more than a large one. */
const READ_LENGTH = 1_000_000;
const WORD_LENGTH = 200;
const MOST_TERMS = 12;

// eslint-disable-next-line no-control-regex -- terminal colour codes start with ESC
const BETWEEN_WORDS = /\u001b\[[0-9;]*m|[\s"`,;(){}[\]<>|]+/;

export function searchWords(run: Run): string {
  const words = new Set<string>();
  let length = 0;
  let read = 0;
  for (const text of textsByPriority(run)) {
    const ends =
      text.length > 2 * EXCERPT_LENGTH
        ? `${excerpt(text, EXCERPT_LENGTH)} ${text.slice(-EXCERPT_LENGTH)}`
        : text;
    read += ends.length;
    for (const word of wordsOf(ends)) {
      if (words.has(word)) continue;
      words.add(word);
      length += word.length + 1;
    }
    if (length > WORDS_LENGTH || read > READ_LENGTH) break;
  }
  return storable([...words].join(' '));
}

/** Matches the runs that hold every word of `query`, in their texts, their names or their attribution. */
export function searchWhere(query: string): Prisma.RunWhereInput[] {
  return wordsOf(query)
    .slice(0, MOST_TERMS)
    .map((word) => ({ search: { some: { words: { contains: likeText(word) } } } }));
}

/** Prisma's `contains` passes the wildcards of LIKE on. */
export const likeText = (text: string): string => text.replace(/[\\%_]/g, '\\$&');

function wordsOf(text: string): string[] {
  const words = text.normalize('NFC').toLowerCase().split(BETWEEN_WORDS);
  // Scripts that use no spaces make one long word, which is worth keeping; a long ASCII one is a blob.
  return words.filter((word) => word !== '' && (word.length <= WORD_LENGTH || /[^ -~]/.test(word)));
}

function* textsByPriority(run: Run): Generator<string> {
  const { id, sourceId, task, trial, job, source, ending, taskText, spans, artifacts } = run;
  const texts = [
    [id, sourceId, task, trial, job, source.path, ending.name, taskText],
    artifacts.filter(({ role }) => role === 'exception').map(({ text }) => text),
    [spans.findLast(({ kind }) => kind === 'llm')?.output ?? null],
    spans.map(({ error }) => error),
    spans.map(({ name }) => name),
    spans.map(({ kind, output }) => (kind === 'llm' ? output : null)),
    spans.map(({ kind, input }) => (kind === 'context' ? null : input)),
    artifacts.filter(({ role }) => role === 'verifier-output').map(({ text }) => text),
    spans.map(({ kind, output }) => (kind === 'llm' ? null : output)),
    artifacts.filter(({ role }) => role.endsWith('-log')).map(({ text }) => text),
    spans.map(({ reasoning }) => reasoning),
  ];
  for (const text of texts.flat()) if (text) yield unescaped(text);
}

/** JSON text may spell a line break or a non-ASCII letter as an escape. */
function unescaped(text: string): string {
  if (!/^\s*["[{]/.test(text)) return text;
  return text.replace(/\\(?:u([0-9a-fA-F]{4})|[nrt"]|(\\))/g, (_, code?: string, slash?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (slash ?? ' '),
  );
}
