// The ways in which one file holds several JSON values, and what to say of the parts that do not parse.
import { formatCount } from '@/lib/words/figures';
import { errorMessage } from '@/lib/words/errors';
import type { JsonRecord } from '../importer';
import { parseJson, tryParseJson } from '../json';
import { MAX_BROKEN_LINES, MAX_RECORDS, TooLargeError } from '../limits';
import { isObject } from '../values';
import { splitLines } from './decode';
import { endOfContainer } from './json-scan';

/** A part of a file that was left out. `cut`: the file ends early, as it does while it is being written. */
export interface Damage {
  kind: 'cut' | 'broken';
  message: string;
}

export type OnDamage = (damage: Damage) => void;

/** How many lines of a banner or of warnings may stand before a log's first record. */
const PREAMBLE_LINES = 50;

/** Whether one of the first lines is a whole JSON object. The lines of an indented document are not. */
export function holdsJsonLines(text: string): boolean {
  let seen = 0;
  for (const line of splitLines(text)) {
    if (line.trim() === '') continue;
    // What follows an opening bracket and a line end is the inside of a document.
    if (seen === 0 && /^\s*[[{].*[[{,]$/s.test(line.trimEnd())) return false;
    const mayBeRecord = seen === 0 ? /^\s*[[{]/.test(line) : line.startsWith('{');
    if (mayBeRecord && isContainer(tryParseJson(line))) return true;
    if (++seen > PREAMBLE_LINES) break;
  }
  return false;
}

const isContainer = (value: unknown): boolean => isObject(value) || Array.isArray(value);

/** What a command prints before its first record. A record that has lost its start or its end is no such line. */
const isBanner = (line: string): boolean => !/^[[\s]*[{"]|[}\]],?$|":/.test(line);

/** One record a line. A line that is left out keeps its index, so that later records keep theirs. */
export function* lineRecords(lines: Iterable<string>, onDamage: OnDamage): Generator<JsonRecord> {
  let lineNumber = 0;
  let index = 0;
  let bannerLines = 0;
  let brokenCount = 0;
  let firstBroken = '';
  let cutLine: number | null = null;
  for (const raw of lines) {
    lineNumber++;
    // Trimming also drops the BOM that joining two files leaves at the start of a line.
    const line = raw.trim();
    if (line === '') continue;
    let value: unknown;
    try {
      value = parseJson(line);
    } catch (error) {
      if (index === 0 && bannerLines++ < PREAMBLE_LINES && isBanner(line)) continue;
      if (brokenCount++ === 0) firstBroken = `line ${lineNumber} (${causeOf(error)})`;
      if (brokenCount > MAX_BROKEN_LINES)
        throw new TooLargeError(
          `More than the limit of ${formatCount(MAX_BROKEN_LINES)} of its lines are not JSON.`,
        );
      cutLine = /^[[{]/.test(line) && endOfContainer(line, 0) === null ? lineNumber : null;
      index++;
      continue;
    }
    cutLine = null;
    yield { value, index: index++ };
  }
  if (cutLine !== null) {
    brokenCount--;
    onDamage({ kind: 'cut', message: `The last line (${cutLine}) is cut off, and was left out.` });
  }
  if (brokenCount === 0) return;
  const count =
    brokenCount === 1
      ? 'a line that is not JSON:'
      : `${formatCount(brokenCount)} lines that are not JSON, first`;
  onDamage({ kind: 'broken', message: `Left out ${count} ${firstBroken}.` });
}

/** Indented objects one after another, as console exporters print them, or the whole ones of a damaged array. */
export function* adjacentRecords(text: string, onDamage: OnDamage): Generator<JsonRecord> {
  const gap = /[\s,]*/y;
  let position = /^\s*\[?/.exec(text)?.[0].length ?? 0;
  const inArray = text[position - 1] === '[';
  for (let index = 0; ; index++) {
    gap.lastIndex = position;
    gap.test(text);
    position = gap.lastIndex;
    if (inArray ? text.slice(position, position + 64).trim() === ']' : position === text.length) return;
    const end = text[position] === '{' ? endOfContainer(text, position) : null;
    if (end === null) {
      const place = `line ${lineAt(text, position)}`;
      if (position === text.length || text[position] === '{') {
        return onDamage({ kind: 'cut', message: `The file is cut off: what follows ${place} was left out.` });
      }
      return onDamage({ kind: 'broken', message: `What follows ${place} is not JSON, and was left out.` });
    }
    checkCount(index + 1);
    const value = tryParseJson(text.slice(position, end));
    if (value === undefined)
      onDamage({ kind: 'broken', message: 'Left out a record that is not valid JSON.' });
    else yield { value, index };
    position = end;
  }
}

export function checkCount(records: number): void {
  if (records > MAX_RECORDS)
    throw new TooLargeError(`It holds more than the limit of ${formatCount(MAX_RECORDS)} records.`);
}

/** Why a text is not one JSON value, and where. */
export function syntaxMessage(text: string, error: unknown): string {
  const start = text.search(/\S/);
  if (start === -1) return 'The file is empty.';
  if ('[{'.includes(text.charAt(start)) && endOfContainer(text, start) === null) {
    return `The JSON is cut off: it ends on line ${lineAt(text, text.length)} with a value still open.`;
  }
  const position = /at position (\d+)/.exec(String(error))?.[1];
  const place = position ? ` on line ${lineAt(text, Number(position))}` : '';
  return `Not valid JSON${place}: ${causeOf(error)}.`;
}

/** The parser's complaint, without the stretch of text that it quotes: half a key would escape redaction. */
function causeOf(error: unknown): string {
  const message = errorMessage(error);
  if (message.startsWith('"')) return 'Unexpected text';
  return message.replace(/(?: in JSON)? at position[^]*|, (?:\.\.\.)?"[^]*/, '');
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
