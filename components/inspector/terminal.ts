import Anser from 'anser';
import { TERMINAL_ESCAPE } from '@/lib/words/plain-text';
import type { Piece, TextRange } from './highlight';

export interface TerminalPiece extends Piece {
  /** One of the eight basic colours. Others are dropped: they were chosen for a background that is not ours. */
  colour: string | null;
  bold: boolean;
}

/* eslint-disable no-control-regex -- these patterns are about control characters */
const COLOUR_ESCAPE = /^\x1b\[[\d;]*m$/;
const UNPRINTABLE = /[\x00-\x06\x08\x0b\x0c\x0e-\x1f]/g;
/* eslint-enable no-control-regex */

/** A Unicode noncharacter, which carries the ends of the highlight through the parser. */
const EDGE = '\ufdd0';

/** The text as a terminal would have shown it, with `range`, which counts the escapes too, marked. */
export function terminalPieces(text: string, range: TextRange | null): TerminalPiece[] {
  const edged = withEdges(text.replaceAll(EDGE, '\ufffd'), range);
  const shown = overwriteLines(
    edged.replace(TERMINAL_ESCAPE, (escape) => (COLOUR_ESCAPE.test(escape) ? escape : '')),
  );
  const pieces: TerminalPiece[] = [];
  let marked = false;
  for (const { content, fg, decorations } of Anser.ansiToJson(shown, {
    use_classes: true,
    remove_empty: true,
  })) {
    const colour = /^ansi-(?:bright-)?([a-z]+)$/.exec(fg)?.[1] ?? null;
    content.split(EDGE).forEach((part, index) => {
      if (index > 0) marked = !marked;
      if (part) pieces.push({ text: printable(part), marked, colour, bold: decorations.includes('bold') });
    });
  }
  return pieces;
}

export function withoutEscapes(text: string): string {
  return printable(text.replace(TERMINAL_ESCAPE, ''));
}

/** Shows a control character as its picture (␀), since a browser would hide it. The bell is only a sound. */
function printable(text: string): string {
  return text
    .replaceAll('\x07', '')
    .replace(UNPRINTABLE, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));
}

function withEdges(text: string, range: TextRange | null): string {
  if (!range) return text;
  let { start, end } = range;
  for (const { index, 0: escape } of text.matchAll(TERMINAL_ESCAPE)) {
    if (index < start && start < index + escape.length) start = index;
    if (index < end && end < index + escape.length) end = index + escape.length;
  }
  return [text.slice(0, start), text.slice(start, end), text.slice(end)].join(EDGE);
}

/** A progress bar redraws its line after a carriage return: keep its last state, and any that is quoted. */
function overwriteLines(text: string): string {
  if (!text.includes('\r')) return text;
  let inQuote = false;
  const lastStates = (line: string): string => {
    const states = line.split('\r');
    const last = states.findLastIndex(
      (state) => state.replace(TERMINAL_ESCAPE, '').replaceAll(EDGE, '') !== '',
    );
    const kept = states.map((state, index) => {
      const edges = state.split(EDGE).length - 1;
      const quoted = inQuote || edges > 0;
      if (edges % 2 === 1) inQuote = !inQuote;
      if (index >= last) return state;
      return quoted ? `${state}\n` : (state.match(TERMINAL_ESCAPE) ?? []).join('');
    });
    return kept.join('');
  };
  return text.split('\n').map(lastStates).join('\n');
}
