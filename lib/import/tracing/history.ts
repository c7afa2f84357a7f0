// Every model call is sent the whole conversation again, so a trace's size grows with the square of its length.
// This keeps one copy of each message, which all the calls that were sent it share.
import { jsonText } from '../json';
import { isObject, type JsonObject } from '../values';
import { structured } from './attributes';
import { isGenAiEvent } from './conventions/genai';
import type { RawSpan } from './raw-span';
import { readSpan } from './read-span';

/** A call that was sent less than this is not worth the work. */
const SMALLEST_CALL = 16_384;
/** Names of kinds, models and roles are shorter. */
const SHORTEST_TEXT = 64;
/** The deepest list of messages is in a decorator's `kwargs`, or in LangChain's batch of one. */
const MOST_DEPTH = 3;
/** The attributes that hold a whole request, or its messages or tools, as JSON text. */
const REQUEST = /(?:^|[._])(?:messages|prompt|input|input\.value|spanInputs|request|definitions)$/;

export class History {
  /** The length of all the messages that it holds. */
  length = 0;
  /** The length of those that came again, and how many they were. */
  readonly repeats = { length: 0, count: 0 };
  private readonly texts = new Map<string, unknown>();
  private readonly messages = new Map<string, unknown>();

  /** A span that reads as this one does. Only what a model call was sent is shared: all else is shown whole. */
  share(span: RawSpan): RawSpan {
    const values = [span, ...span.events].flatMap(({ attributes }) => Object.values(attributes));
    if (values.reduce<number>((sum, value) => sum + lengthOf(value), 0) < SMALLEST_CALL) return span;
    const { reading, attributes: shown } = readSpan(outlineOf(span));
    if (reading.kind !== 'llm') return span;
    const shareAll = (attributes: JsonObject): JsonObject =>
      mapValues(attributes, (value, name) => {
        if (Object.hasOwn(shown, name)) return value;
        return this.shareWithin(REQUEST.test(name) ? structured(value) : value, 0);
      });
    return {
      ...span,
      attributes: shareAll(span.attributes),
      events: span.events.map((event) =>
        isGenAiEvent(event) ? { ...event, attributes: shareAll(event.attributes) } : event,
      ),
    };
  }

  private shareWithin(value: unknown, depth: number): unknown {
    if (typeof value === 'string')
      return value.length < SHORTEST_TEXT ? value : this.once(this.texts, value, value);
    if (depth > MOST_DEPTH) return value;
    if (isObject(value)) return mapValues(value, (member) => this.shareWithin(member, depth + 1));
    if (!Array.isArray(value)) return value;
    // A frozen message is also read only once: see `readMessages`.
    return value.map((item: unknown) =>
      isObject(item)
        ? this.once(this.messages, jsonText(item), Object.freeze(item))
        : this.shareWithin(item, depth + 1),
    );
  }

  private once(known: Map<string, unknown>, text: string, value: unknown): unknown {
    const first = known.get(text);
    if (first === undefined) {
      known.set(text, value);
      this.length += text.length;
      return value;
    }
    this.repeats.length += text.length;
    this.repeats.count++;
    return first;
  }
}

function lengthOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  return typeof value === 'object' && value !== null ? jsonText(value).length : 0;
}

/** The span without its long texts: enough to tell its kind, and which attributes the conventions take. */
function outlineOf(span: RawSpan): RawSpan {
  const shorten = (value: unknown): unknown =>
    typeof value === 'object' || lengthOf(value) >= SHORTEST_TEXT * 4 ? '…' : value;
  return {
    ...span,
    attributes: mapValues(span.attributes, shorten),
    events: span.events.map(({ name, attributes }) => ({ name, attributes: mapValues(attributes, shorten) })),
  };
}

function mapValues(values: JsonObject, change: (value: unknown, name: string) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value, name)]));
}
