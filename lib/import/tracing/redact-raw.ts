// A raw span with its secrets taken out, for keeping where the original may not be kept.
import type { Scrubber } from '../finish/scrub';
import { jsonText } from '../json';
import { redactNamedValue } from '../redact/assignments';
import { isObject, type JsonObject } from '../values';
import { structured } from './attributes';
import type { RawSpan, Reading } from './raw-span';

export function redactRawSpan(span: RawSpan, scrub: Scrubber): RawSpan {
  const redactValue = (name: string, value: unknown): unknown => {
    if (typeof value === 'string') return scrub.text(redactNamedValue(name, value));
    return typeof value === 'object' && value !== null ? structured(scrub.text(jsonText(value))) : value;
  };
  const redactAll = (values: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [scrub.text(name), redactValue(name, value)]),
    );
  return {
    ...span,
    name: scrub.text(span.name),
    statusMessage: span.statusMessage && scrub.text(span.statusMessage),
    attributes: redactAll(span.attributes),
    events: span.events.map(({ name, attributes }) => ({
      name: scrub.text(name),
      attributes: redactAll(attributes),
    })),
    resource: redactAll(span.resource),
    ...(span.file && { file: scrub.text(span.file) }),
    ...(span.stated && { stated: redactWithin('', span.stated, scrub) as Reading }),
  };
}

/** The value in its own shape. Base64 is no text to redact: a pattern that matched by chance would break the image. */
function redactWithin(name: string, value: unknown, scrub: Scrubber): unknown {
  if (typeof value === 'string') return name === 'base64' ? value : scrub.text(redactNamedValue(name, value));
  if (Array.isArray(value)) return value.map((item) => redactWithin(name, item, scrub));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [scrub.text(key), redactWithin(key, member, scrub)]),
  );
}
