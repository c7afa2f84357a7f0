// Turns the words that an investigator quotes into a quote of the run, or says why they are none.
import { greatest } from 'd3-array';
import { RE2JS } from 're2js';
import { z } from 'zod';
import {
  artifactPassage,
  citeLine,
  spanPassage,
  stringPassages,
  type Citation,
  type Passage,
} from '@/lib/facts/text/passage';
import type { RunView } from '@/lib/facts/view';
import { excerpt, TEXT_FIELDS } from '@/lib/trace/quote';
import type { Span } from '@/lib/trace/span';
import { findArtifact } from './artifacts';
import { LINE_BREAK } from './elastic';
import type { Section } from './reply';
import { shownText, sourceIndex } from './shown-text';
import { findSpan, shownId } from './span-ids';

const LONGEST_QUOTE = 1000;

/** The least of a misquote that has to be right for its line to be offered. */
const PROBE = 12;

/** What the tools show in place of text that they leave out. */
const CUT_MARK = /\[…(?:\d+(?: more| like lines)?…)?\]/;
const OUTER_MARKS = new RegExp(
  `^(?:${CUT_MARK.source}|${LINE_BREAK})+|(?:${CUT_MARK.source}|${LINE_BREAK})+$`,
  'g',
);
const BREAKS = new RegExp(`[\n${LINE_BREAK}]+`);

export const evidenceFields = {
  spanId: z.string().max(500).nullish().describe('The id of the span that holds the quote'),
  artifact: z.string().max(1000).nullish().describe('Or the path of the artifact that holds it'),
  quote: z
    .string()
    .max(LONGEST_QUOTE)
    .describe('A short stretch, best from one line, copied exactly: no ellipsis, and nothing put right'),
};

export type Evidence = z.output<z.ZodObject<typeof evidenceFields>>;

/** `objection` holds our own words alone, and `hint` is the run's text that helps to meet it. */
export type Verified = { citation: Citation } | { objection: string; hint?: Section };

/** Strings inside JSON come first, as only they stand in the source's own file. */
function passagesOf(span: Span): Passage[] {
  const decoded = TEXT_FIELDS.flatMap((field) => stringPassages(span, field));
  return [...decoded, ...TEXT_FIELDS.map((field) => spanPassage(span, field))];
}

export function verifyQuote(view: RunView, { spanId, artifact: path, quote }: Evidence): Verified {
  const { spans, artifacts } = view.run;
  const words = quote.trim().toWellFormed();
  if (words === '') return { objection: 'The quote is empty.' };
  const span = spanId ? findSpan(view, spanId) : undefined;
  const artifact = path ? findArtifact(view.run, path) : undefined;
  const unknown = spanId && !span ? 'span has this id' : path && !artifact ? 'artifact has this path' : null;
  const named = [...(span ? passagesOf(span) : []), ...(artifact ? [artifactPassage(artifact)] : [])];
  const bare = words.replace(OUTER_MARKS, '').trim() || words;
  const citation = unknown ? null : (locate(named, words) ?? locate(named, bare));
  if (citation) return { citation: { ...citation, spanId: span?.id ?? citation.spanId } };

  const sole = spanId || path ? null : solePlace(view, bare);
  if (sole) return { citation: sole };

  const objection = unknown
    ? `No ${unknown}.`
    : named.length === 0
      ? 'Give the spanId or the artifact that holds the quote.'
      : misquoted(bare);
  const elsewhere = locate(artifacts.map(artifactPassage), bare) ?? locateInSpans(spans, bare);
  if (elsewhere) {
    const place = elsewhere.quote.artifact ?? shownId(elsewhere.quote.spanId ?? '');
    const heading = `it stands in this ${elsewhere.quote.artifact === null ? 'span' : 'artifact'}`;
    return { objection, hint: { heading, text: excerpt(place, 200) } };
  }
  const nearest = nearestLine(named, bare);
  if (!nearest && stretchOf(view.run.taskText ?? '', bare))
    return {
      objection:
        'This is the task’s text, but no span or artifact holds it. Quote something else, and give it in `why`.',
    };
  return { objection, ...(nearest && { hint: { heading: 'the nearest text there', text: nearest } }) };
}

function misquoted(words: string): string {
  if (CUT_MARK.test(words)) return '[…] marks a cut, and is not the run’s text. Quote from one side of it.';
  if (words.includes(' → '))
    return 'The quote does not stand there. In a brief, → joins a call to its result: quote one of them.';
  return 'The quote does not stand there word for word.';
}

/** A quote that names no place is taken where only one span or artifact holds it. */
function solePlace({ run }: RunView, words: string): Citation | null {
  const places = [...run.spans.map(passagesOf), ...run.artifacts.map((each) => [artifactPassage(each)])];
  const [first, second] = places.flatMap((passages) => locate(passages, words) ?? []);
  return first && !second ? first : null;
}

function locateInSpans(spans: readonly Span[], words: string): Citation | null {
  for (const span of spans) {
    const citation = locate(passagesOf(span), words);
    if (citation) return citation;
  }
  return null;
}

function locate(passages: readonly Passage[], words: string): Citation | null {
  for (const { text, spanId, field, artifact } of passages) {
    const [start, end] = stretchOf(text, words) ?? [];
    if (start === undefined || end === undefined) continue;
    const place = { spanId: artifact === null ? spanId : null, field, artifact };
    return { spanId, quote: { ...place, start, end, text: text.slice(start, end) } };
  }
  return null;
}

function stretchOf(text: string, words: string): [start: number, end: number] | null {
  const at = text.indexOf(words);
  if (at !== -1) return [at, at + words.length];
  const [start, end] = shownStretch(shownText(text), words) ?? [];
  return start === undefined || end === undefined
    ? null
    : [sourceIndex(text, start), sourceIndex(text, end - 1) + 1];
}

/** A brief leaves out blank lines, and may show a line break as a sign. */
function shownStretch(shown: string, words: string): [start: number, end: number] | null {
  const at = shown.indexOf(words);
  if (at !== -1) return [at, at + words.length];
  const lines = words.split(BREAKS);
  if (lines.length === 1 || !lines.every((line) => line !== '' && shown.includes(line))) return null;
  const matcher = RE2JS.compile(lines.map((line) => RE2JS.quote(line)).join('\\n+')).matcher(shown);
  return matcher.find() ? [matcher.start(), matcher.end()] : null;
}

/** The line that holds the most pieces of the misquote. */
function nearestLine(passages: readonly Passage[], words: string): string | undefined {
  const pieces = Array.from({ length: Math.ceil(words.length / PROBE) }, (_, index) =>
    words.slice(index * PROBE, (index + 1) * PROBE),
  ).filter((piece) => piece.trim().length > PROBE / 2);
  const lines = passages.flatMap((passage) =>
    pieces.flatMap((piece) => {
      const at = passage.text.indexOf(piece);
      return at === -1 ? [] : (citeLine(passage, at, at + piece.length)?.quote.text ?? []);
    }),
  );
  return greatest(lines, (line) => pieces.filter((piece) => line.includes(piece)).length);
}
