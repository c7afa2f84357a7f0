// Finds a pattern in all the text of one run, line by line, as a reader is shown it.
import type { RE2JS } from 're2js';
import { piecesOf, type Pace } from '@/lib/diagnose/rules/match';
import { citeLine, stringPassages, type Passage } from '@/lib/facts/text/passage';
import { TEXT_FIELDS } from '@/lib/trace/quote';
import type { Run } from '@/lib/trace/run';
import type { Span } from '@/lib/trace/span';
import { cut } from '../elastic';
import { clipLine } from '../listing';
import { shownText } from '../shown-text';
import { shownId } from '../span-ids';

/** Characters that are searched between two calls of `pace`. */
const STRETCH = 8000;
const LONGEST_CONTEXT_LINE = 200;
const LONGEST_PATH = 300;
/** How far beside a hit to look for more of its line. */
const MARGIN = 80;
const CUT = '[…]';

export const HOW_TO_MATCH = 'A match lies within one line.';

interface Source {
  /** `span s3` or `artifact log.txt`, as a diagnosis names it. */
  place: string;
  /** Which of the place's texts. */
  part: string;
  /** Whether a diagnosis can cite it. */
  quotable: boolean;
  /** Forms of one text, the best to read first. Only the first that has a match counts. */
  forms: (() => string[])[];
  /** It is mostly a copy of a span or an artifact, and so adds only lines that they lack. */
  copy?: boolean;
}

export interface Hit extends Pick<Source, 'place' | 'part' | 'quotable'> {
  /** The line, or of a long one the part around the match. */
  line: string;
  /** The line among its neighbours. */
  around(lines: number): string;
}

function* sourcesOf(run: Run): Generator<Source> {
  const plain = (text: string | null): Source['forms'] => [() => (text ? [text] : [])];
  for (const span of run.spans) {
    const place = `span ${shownId(span.id)}`;
    const named = span.kind === 'tool' || span.role === 'test';
    const what = span.kind === 'tool' ? clipLine(span.name, 60) : (span.role ?? span.kind);
    if (named) yield { place, part: `${span.role ?? 'tool'} name`, quotable: false, forms: plain(span.name) };
    for (const field of TEXT_FIELDS) {
      if (span[field]) yield { place, part: `${what} ${field}`, quotable: true, forms: formsOf(span, field) };
    }
  }
  for (const { path, role, text } of run.artifacts)
    yield { place: `artifact ${cut(path, LONGEST_PATH)}`, part: role, quotable: true, forms: plain(text) };
  yield { place: 'task', part: 'text', quotable: false, forms: plain(run.taskText), copy: true };
  for (const { name, description, parameters } of run.tools) {
    const forms = plain([name, description, parameters].filter(Boolean).join('\n'));
    yield { place: `tool ${clipLine(name)}`, part: 'definition', quotable: false, forms };
  }
}

/** JSON as it stands shows a value beside its key, but its escapes hide lines and quotation marks. */
function formsOf(span: Span, field: (typeof TEXT_FIELDS)[number]): Source['forms'] {
  const whole = span[field] ?? '';
  const raw = (): string[] => [whole];
  if (!/^\s*[[{]/.test(whole)) return [raw];
  const decoded = (): string[] => stringPassages(span, field).map(({ text }) => text);
  return whole.includes('\\') ? [decoded, raw] : [raw, decoded];
}

/** Spans in step order, then artifacts, the task and the tools' definitions. */
export async function* hitsIn(run: Run, pattern: RE2JS, pace: Pace): AsyncGenerator<Hit> {
  const seen = new Set<string>();
  let searched = 0;
  for (const { forms, copy, ...source } of sourcesOf(run)) {
    for (const form of forms) {
      let found = false;
      for (const text of form().map(shownText)) {
        let shownTo = 0;
        for (const [offset, piece] of piecesOf(text)) {
          const matcher = pattern.test(piece) ? pattern.matcher(piece) : null;
          for (let from = Math.max(0, shownTo - offset); from < piece.length && matcher?.find(from);) {
            const [start, end] = stretchAround(text, offset + matcher.start(), offset + matcher.end());
            shownTo = Math.max(end, offset + matcher.end(), offset + from + 1);
            from = shownTo - offset;
            if (start === end) continue;
            found = true;
            const hit = { ...source, ...shown(text, start, end) };
            if (!copy) seen.add(hit.line);
            if (!copy || !seen.has(hit.line)) yield hit;
          }
          searched += piece.length;
          if (searched < STRETCH) continue;
          searched = 0;
          await pace();
        }
      }
      if (found) break;
    }
  }
}

/** Empty where the line is blank. */
function stretchAround(text: string, from: number, to: number): [start: number, end: number] {
  const passage: Passage = { text, spanId: null, field: null, artifact: null };
  const { start = to, end = to } = citeLine(passage, from, to)?.quote ?? {};
  return [start, end];
}

function shown(text: string, start: number, end: number): Pick<Hit, 'line' | 'around'> {
  const lead = /[^\n]*$/.exec(text.slice(Math.max(0, start - MARGIN), start))?.[0] ?? '';
  const tail = /^[^\n]*/.exec(text.slice(end, end + MARGIN))?.[0] ?? '';
  const line = `${lead.trim() ? CUT : ''}${text.slice(start, end)}${tail.trim() ? CUT : ''}`;
  return {
    line,
    around(lines) {
      if (lines === 0) return line;
      const before = text
        .slice(0, start)
        .split('\n')
        .slice(-lines - 1, -1);
      const after = text
        .slice(end)
        .split('\n', lines + 1)
        .slice(1);
      const clipped = (each: string): string => cut(each, LONGEST_CONTEXT_LINE);
      return [...before.map(clipped), lead.trim() ? line : lead + line, ...after.map(clipped)]
        .join('\n')
        .trimEnd();
    },
  };
}
