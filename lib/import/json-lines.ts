// Logs in which a harness's JSON events stand among other lines that it printed.
import type { SourceFile } from './importer';
import { tryParseJson } from './json';
import { asObject, isObject, type JsonObject } from './values';

export interface EventLine {
  event: JsonObject;
  /** 0-based position among the log's events. */
  index: number;
}

export interface EventLog {
  events: EventLine[];
  /** The lines that are not JSON objects, in order. */
  otherLines: string[];
}

/** Enough for the warnings that a harness prints before its first event. */
const HEAD_LINES = 200;

/** `repair` may give an event for a line that starts as JSON and does not parse. */
export function readEventLog(file: SourceFile, repair?: (line: string) => unknown): EventLog {
  file.checkLimits();
  const records = file.wholeLines();
  if (records?.every(({ value }) => isObject(value) && Object.keys(value).length > 0))
    return { events: records.map(({ value, index }) => ({ event: asObject(value), index })), otherLines: [] };
  const log: EventLog = { events: [], otherLines: [] };
  for (const raw of file.text().split('\n')) {
    const line = raw.endsWith('\r') ? raw.slice(0, -1) : raw;
    const event = opensObject(line) ? (tryParseJson(line) ?? repair?.(line)) : undefined;
    if (isObject(event)) log.events.push({ event, index: log.events.length });
    else if (line.trim() !== '') log.otherLines.push(line);
  }
  return log;
}

/** The log's first event, past any lines of plain text. */
export function firstEvent(text: string): JsonObject | null {
  const line = text.split('\n', opensObject(text) ? 1 : HEAD_LINES).find(opensObject);
  const event = line === undefined ? undefined : tryParseJson(line);
  return isObject(event) ? event : null;
}

export function opensObject(line: string): boolean {
  return /^[ \t]*\{[ \t]*"/.test(line);
}
