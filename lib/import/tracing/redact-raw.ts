// Raw spans with their secrets taken out, as they are kept until the rest of their trace has come.
import type { Scrubber } from '../finish/scrub';
import { jsonText } from '../json';
import type { KnownSecrets } from '../redact/known';
import { remembering, type Redactor } from '../redact/redact';
import { isObject, type JsonObject } from '../values';
import { structured } from './attributes';
import type { RawSpan, Reading } from './raw-span';

/** For spans of one trace. `known` carries its secrets from one batch to the next. */
export function redactRawSpans(spans: readonly RawSpan[], scrub: Scrubber, known?: KnownSecrets): RawSpan[] {
  return scrub.drafts((change) => changeSpans(spans, change, scrub), known);
}

function changeSpans(spans: readonly RawSpan[], change: Redactor, scrub: Scrubber): RawSpan[] {
  // Each model call's span repeats the conversation so far.
  const [text, id] = [remembering(change), remembering(scrub.id)];
  const changeValue = (name: string, value: unknown): unknown => {
    if (typeof value === 'string') return text(value, name);
    return typeof value === 'object' && value !== null ? structured(text(jsonText(value), name)) : value;
  };
  const changeAll = (values: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [text(name), changeValue(name, value)]));
  return spans.map((span) => ({
    ...span,
    traceId: id(span.traceId),
    ...(span.formerTraceId && { formerTraceId: id(span.formerTraceId) }),
    id: id(span.id),
    parentId: span.parentId && id(span.parentId),
    name: text(span.name),
    statusMessage: span.statusMessage && text(span.statusMessage),
    attributes: changeAll(span.attributes),
    events: span.events.map(({ name, attributes }) => ({
      name: text(name),
      attributes: changeAll(attributes),
    })),
    resource: changeAll(span.resource),
    ...(span.scope && { scope: text(span.scope) }),
    ...(span.file && { file: text(span.file) }),
    ...(span.stated && { stated: changeStated(span.stated, text, changeValue) }),
  }));
}

/** What went in and came out has any shape, and a secret's name may stand apart from it, as in a list of headers. */
function changeStated(
  { input, output, ...known }: Reading,
  text: Redactor,
  changeValue: (name: string, value: unknown) => unknown,
): Reading {
  return {
    ...(changeWithin('', known, text) as Reading),
    ...(input !== undefined && { input: changeValue('input', input) }),
    ...(output !== undefined && { output: changeValue('output', output) }),
  };
}

/** The value in its own shape. Base64 is no text to redact: a pattern that matched by chance would break the image. */
function changeWithin(name: string, value: unknown, text: Redactor): unknown {
  if (typeof value === 'string') return name === 'base64' ? value : text(value, name);
  if (Array.isArray(value)) return value.map((item) => changeWithin(name, item, text));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, changeWithin(key, member, text)]),
  );
}
