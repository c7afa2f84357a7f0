// Times as traces spell them. A time with no zone is read as UTC, so that every machine reads a file alike.
import { readDateText } from './date-text';

const LONGEST_SPELLING = 80;

const NUMBER = /^\d+(?:\.\d+)?(?:e\+?\d+)?$/i;

/** 20250301, also with minutes or seconds. As a count since the epoch it would be in the 1970s, or after 2500. */
const DATE_IN_DIGITS = /^(?:19|20)\d{6}(?:\d{4}|\d{6})?$/;

/** 1e11 seconds is the year 5138 and 1e11 milliseconds is 1973, so a number's size tells its unit. */
const LARGEST_SECONDS = 1e11;
const END_OF_YEAR_9999 = 253_402_300_800_000;

/**
 * Milliseconds since the epoch, from a date's text, from a number of seconds, milli-, micro- or nanoseconds,
 * or from `[seconds, nanos]` or `{ seconds, nanos }`. Null for anything else, and for the zero that means unset.
 */
export function asTime(value: unknown): number | null {
  const time = asPreciseTime(value);
  return time === null ? null : Math.floor(time);
}

/** As `asTime`, with the microseconds as a fraction, for spans that start within one millisecond. */
export function asPreciseTime(value: unknown): number | null {
  const time = readTime(value);
  return time > 0 && isInCalendar(time) ? Math.round(time * 1e3) / 1e3 : null;
}

/** Whether a time can be written as an ISO 8601 date. */
export function isInCalendar(time: number): boolean {
  return time >= 0 && time < END_OF_YEAR_9999;
}

function readTime(value: unknown): number {
  if (typeof value === 'number' || typeof value === 'bigint') return fromText(String(value));
  if (typeof value === 'string') return value.length > LONGEST_SPELLING ? NaN : fromText(value.trim());
  if (typeof value !== 'object' || value === null) return NaN;
  const { seconds, nanos = 0 } = Array.isArray(value)
    ? { seconds: value[0] as unknown, nanos: value[1] as unknown }
    : (value as Record<string, unknown>);
  if (typeof seconds === 'object' || typeof nanos === 'object') return NaN;
  return Number(seconds) * 1e3 + Number(nanos) / 1e6;
}

function fromEpoch(count: number): number {
  if (count < LARGEST_SECONDS) return count * 1e3;
  if (count < LARGEST_SECONDS * 1e3) return count;
  return count < LARGEST_SECONDS * 1e6 ? count / 1e3 : count / 1e6;
}

function fromText(text: string): number {
  return NUMBER.test(text) && !DATE_IN_DIGITS.test(text) ? fromEpoch(Number(text)) : readDateText(text);
}
