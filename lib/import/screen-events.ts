// The JSON events that a harness printed to a terminal. `tmux capture-pane` gives them wrapped at the pane's width, with the
// spaces at the end of each row cut off; a recording of the terminal gives them whole, among control codes.
import Anser from 'anser';
import { mode } from 'd3-array';
import stringWidth from 'string-width';
import { tryParseJson } from './json';
import { isObject } from './values';

/** An event that was cut off is followed to the end of the screen, so only so many are tried. */
const MAX_BROKEN_EVENTS = 50;

/** The screen's lines, with each event on one of its own. */
export function unwrapScreen(screen: string): string[] {
  const rows = Anser.ansiToText(screen)
    .split(/\r*\n/)
    .map((row) => row.replace(/^\r+/, ''));
  const wrapped = rows.filter(
    (row, position) =>
      [row, rows[position - 1]].some((each) => each?.startsWith('{"') && !each.endsWith('}')) &&
      !row.endsWith('}'),
  );
  const width = wrapped.length > 0 ? mode(wrapped, (row) => stringWidth(row)) : 0;
  const lines: string[] = [];
  for (let position = 0, broken = 0; position < rows.length; position++) {
    const row = rows[position] ?? '';
    const opens = row.startsWith('{"') && broken < MAX_BROKEN_EVENTS;
    const event = opens ? eventAt(rows, position, width) : null;
    lines.push(event?.line ?? row);
    if (event) position = event.last;
    else if (opens && stringWidth(row) >= width - 1) broken++;
  }
  return lines;
}

function eventAt(rows: string[], first: number, width: number): { line: string; last: number } | null {
  let line = '';
  let depth = 0;
  let inString = false;
  let isEscaped = false;
  for (let last = first; last < rows.length; last++) {
    const row = rows[last] ?? '';
    for (const character of row) {
      if (isEscaped) isEscaped = false;
      else if (character === '"') inString = !inString;
      else if (inString) isEscaped = character === '\\';
      else if (character === '{') depth++;
      else if (character === '}') depth--;
    }
    line += row;
    if (depth <= 0) return isObject(tryParseJson(line)) ? { line, last } : null;
    // A wide character that does not fit moves to the next row, and leaves a cell that was never a space.
    const [next = ''] = rows[last + 1] ?? '';
    const lacking = Math.max(0, width - stringWidth(row));
    if (!inString && lacking > 2) return null;
    if (inString && !isEscaped && lacking >= stringWidth(next)) line += ' '.repeat(lacking);
  }
  return null;
}
