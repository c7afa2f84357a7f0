// Applies the attribute conventions to one raw span. Spans mix them, so each adds what the ones before it left unsaid.
import type { Usage } from '@/lib/trace/span';
import { asText } from '../json';
import { asString, type JsonObject } from '../values';
import { asTexts, Attributes } from './attributes';
import { readClaudeCode } from './conventions/claude-code';
import { genAiDetails, isGenAiEvent, readGenAi } from './conventions/genai';
import { readGoogleAdk } from './conventions/google-adk';
import { langfuseFailure, readLangfuse } from './conventions/langfuse';
import { readMlflow } from './conventions/mlflow';
import { readOpenInference } from './conventions/openinference';
import { readOpenLlmetry } from './conventions/openllmetry';
import { readVercelAi } from './conventions/vercel-ai';
import { readRequest, readResponse } from './payloads';
import { mergeReadings, type RawEvent, type RawSpan, type Reading, type Recorded } from './raw-span';

type Convention = (attributes: Attributes, span: Recorded) => Reading;

const CONVENTIONS: Convention[] = [
  readClaudeCode,
  readVercelAi,
  readOpenInference,
  readGoogleAdk,
  readGenAi,
  readOpenLlmetry,
  readLangfuse,
  readMlflow,
];

export interface SpanReading {
  reading: Reading;
  /** The attributes and events that no convention took. */
  attributes: Record<string, string>;
  failed: boolean;
  error: string | null;
}

export function readSpan(raw: RawSpan): SpanReading {
  const values = raw.events.length > 0 ? { ...genAiDetails(raw.events), ...raw.attributes } : raw.attributes;
  const attributes = new Attributes(values);
  let reading = mergeReadings([raw.stated, ...CONVENTIONS.map((read) => read(attributes, raw))]);
  // Early instrumentations name no operation: a span with a model and its tokens or messages is a call.
  reading.kind ??= reading.model && (reading.usage ?? reading.sent) ? 'llm' : 'other';
  if (reading.kind === 'llm') reading = withPayloads(reading);

  const exception = raw.events.findLast(({ name }) => name === 'exception')?.attributes ?? {};
  const errorType = asString(values['error.type']);
  const levelled = langfuseFailure(values);
  const failed = raw.failed || errorType !== null || levelled !== null;
  const others = raw.events.filter((event) => event.attributes !== exception && !isGenAiEvent(event));
  return {
    reading,
    attributes: { ...attributes.rest(), ...asTexts(Object.entries(exception)), ...eventTexts(others) },
    failed,
    error: failed
      ? (raw.statusMessage ??
        levelled?.message ??
        asString(exception['exception.message']) ??
        asString(exception['exception.type']) ??
        errorType)
      : null,
  };
}

/** The usage that attributes state, in any convention but Langfuse's, whose exports have those figures as fields. */
export function usageIn(values: JsonObject): Usage | null {
  const attributes = new Attributes(values);
  const conventions = CONVENTIONS.filter((read) => read !== readLangfuse);
  return mergeReadings(conventions.map((read) => read(attributes, { name: '', events: [] }))).usage ?? null;
}

/** Fills in, from a call's whole request and response, what its convention did not spell out. */
function withPayloads(reading: Reading): Reading {
  const { input, output } = reading;
  const request = readRequest(input);
  const response = reading.reply && reading.usage && reading.stopReason ? {} : readResponse(output);
  const merged = mergeReadings([reading, response, request]);
  // An SDK keeps 128 attributes of a span by default, which cuts a long conversation's flattened messages short.
  if (request.sent && request.sent.length > (reading.sent?.length ?? 0) + 1) merged.sent = request.sent;
  // A request of a shape that we do not know stays whole, as the span's input.
  return { ...merged, input: merged.sent ? undefined : input, output: undefined };
}

function eventTexts(events: readonly RawEvent[]): Record<string, string> {
  return Object.fromEntries(
    events.map(({ name, attributes }, index) => [`event.${index}.${name}`, asText(attributes) ?? '']),
  );
}
