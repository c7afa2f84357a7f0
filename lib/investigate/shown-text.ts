// A reader is shown a run's text without its terminal codes, and so quotes it without them.
import { CONTROL, TERMINAL_ESCAPE } from '@/lib/words/plain-text';

const HIDDEN = new RegExp(`${TERMINAL_ESCAPE.source}|${CONTROL.source}|\\r+(?=\\n)`, 'gu');

export function shownText(text: string): string {
  return text.replace(HIDDEN, '').replaceAll('\r', '\n');
}

/** Where the character at this index of the shown text stands in the text itself. */
export function sourceIndex(text: string, shownIndex: number): number {
  let index = shownIndex;
  for (const hidden of text.matchAll(HIDDEN)) {
    if (hidden.index > index) break;
    index += hidden[0].length;
  }
  return index;
}
