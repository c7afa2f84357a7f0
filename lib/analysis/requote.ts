// Newer readers may give a trace's spans other ids, and its texts other offsets.
import { findQuote, isVerbatim, type Quote } from '@/lib/trace/quote';
import type { Run } from '@/lib/trace/run';

interface Quoting {
  quote: Quote;
  spanId?: string | null;
}

const isQuoting = (value: unknown): value is Quoting =>
  typeof value === 'object' && value !== null && 'quote' in value && value.quote !== null;

/** The body with each of its quotes, at any depth, where it stands in this run. Null where one has no certain place. */
export function requote<Body>(body: Body, run: Run): Body | null {
  const lost: Quote[] = [];
  const text = JSON.stringify(body, (_, value: unknown) => {
    if (!isQuoting(value) || isVerbatim(run, value.quote)) return value;
    const quote = placeOf(value.quote, run);
    if (!quote) lost.push(value.quote);
    return { ...value, quote, ...('spanId' in value && { spanId: quote?.spanId }) };
  });
  return lost.length > 0 ? null : (JSON.parse(text) as Body);
}

/** In the span or artifact that it names, or else in the only one that holds its words. */
function placeOf({ spanId, artifact, text }: Quote, run: Run): Quote | null {
  const places = [...run.spans, ...run.artifacts].flatMap((source) => findQuote(source, text) ?? []);
  const named = places.find((place) => place.spanId === spanId && place.artifact === artifact);
  return named ?? (places.length === 1 ? (places[0] ?? null) : null);
}
