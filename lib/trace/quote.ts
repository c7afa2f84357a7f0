import { splitAtMarks } from './marks';
import type { Artifact, Run } from './run';
import type { Span } from './span';

export const TEXT_FIELDS = ['input', 'output', 'reasoning', 'error'] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

/**
 * A span's text field, or one string inside a field that holds JSON, by JSON Pointer: `input/command`.
 * Quoting the decoded string keeps a quote verbatim however the source escaped it.
 */
export type SpanField = TextField | `${TextField}/${string}`;

/** A verbatim stretch of a span's field or of an artifact. Offsets are in UTF-16 code units. */
export interface Quote {
  /** Null where the quote is from an artifact. */
  spanId: string | null;
  field: SpanField | null;
  /** The artifact's path, or null where the quote is from a span. */
  artifact: string | null;
  start: number;
  end: number;
  text: string;
}

export function fieldText(span: Pick<Span, TextField>, field: SpanField): string | null {
  const [name, ...pointer] = field.split('/');
  const text = span[name as TextField];
  if (text === null || pointer.length === 0) return text;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return null;
  }
  for (const token of pointer) {
    const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return null;
    value = (value as Record<string, unknown>)[key];
  }
  return typeof value === 'string' ? value : null;
}

/** The field that names the string at `keys` inside a field that holds JSON. */
export function jsonField(field: TextField, keys: readonly (string | number)[]): SpanField {
  if (keys.length === 0) return field;
  const tokens = keys.map((key) => String(key).replaceAll('~', '~0').replaceAll('/', '~1'));
  return `${field}/${tokens.join('/')}`;
}

export function quoteSpan(span: Span, field: SpanField, start: number, end: number): Quote {
  return { spanId: span.id, field, artifact: null, ...stretch(fieldText(span, field) ?? '', start, end) };
}

/** Where these words first stand in a span or an artifact. With no words, its first line. */
export function findQuote(source: Pick<Span, 'id' | TextField> | Artifact, words: string): Quote | null {
  const places =
    'path' in source
      ? [{ spanId: null, field: null, artifact: source.path, whole: source.text }]
      : TEXT_FIELDS.map((field) => ({
          spanId: source.id,
          field,
          artifact: null,
          whole: source[field] ?? '',
        }));
  for (const { whole, ...place } of places) {
    const wanted = words.trim() || (/\S.{0,200}/.exec(whole)?.[0] ?? '');
    const start = wanted === '' ? -1 : whole.indexOf(wanted);
    if (start !== -1) return { ...place, ...stretch(whole, start, start + wanted.length) };
  }
  return null;
}

/** Whether the quote stands in the run, at its offsets. */
export function isVerbatim(run: Pick<Run, 'spans' | 'artifacts'>, quote: Quote): boolean {
  const span = run.spans.find(({ id }) => id === quote.spanId);
  const text =
    span && quote.field
      ? fieldText(span, quote.field)
      : run.artifacts.find(({ path }) => path === quote.artifact)?.text;
  return quote.text !== '' && text?.slice(quote.start, quote.end) === quote.text;
}

/** The quote's longest stretch with no redaction in it, which can so be found in the source's own file too. */
export function unredactedPart(quote: Quote): Quote {
  const longest = splitAtMarks(quote.text)
    .filter((_, at) => at % 2 === 0)
    .reduce((best, part) => (part.length > best.length ? part : best));
  if (longest === quote.text || longest.trim() === '') return quote;
  const start = quote.start + quote.text.indexOf(longest);
  return { ...quote, start, end: start + longest.length, text: longest };
}

/** The first `length` code units at most, never half a character. */
export function excerpt(text: string, length: number): string {
  return stretch(text, 0, length).text;
}

function stretch(text: string, from: number, to: number): Pick<Quote, 'start' | 'end' | 'text'> {
  const start = characterBoundary(text, Math.max(0, from));
  const end = Math.max(start, characterBoundary(text, Math.min(text.length, to)));
  return { start, end, text: text.slice(start, end) };
}

function characterBoundary(text: string, index: number): number {
  return index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}
