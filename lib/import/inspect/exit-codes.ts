// Inspect's tools keep no exit code. The sandbox's own events do.
import { asNumber, asObjects, type JsonObject } from '../values';

/** For each tool event, the exit code of the last command that ran during it, where one did. */
export function exitCodesOf(events: JsonObject[]): Map<JsonObject, number | null> {
  const codes = new Map<JsonObject, number | null>();
  const callsBySpan = new Map<unknown, JsonObject>();
  events.forEach((event, position) => {
    const before = events[position - 1];
    // A tool event follows the start of its span, and names the span above as its own.
    if (event.event === 'tool' && before?.event === 'span_begin' && before.type === 'tool')
      callsBySpan.set(before.id, event);
    // Older logs keep a tool's events inside its own.
    const inner = asObjects(event.events).findLast(isCommand);
    if (inner) codes.set(event, asNumber(inner.result));
    const call = isCommand(event) ? callsBySpan.get(event.span_id) : undefined;
    if (call) codes.set(call, asNumber(event.result));
  });
  return codes;
}

const isCommand = ({ event, action }: JsonObject): boolean => event === 'sandbox' && action === 'exec';
