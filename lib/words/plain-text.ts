// Text from a trace, for a file or a terminal that would obey its control characters.

/* eslint-disable no-control-regex -- these patterns are about control characters */
/** ECMA-48: a control sequence, a control string such as a title or a link, or a short escape. */
export const TERMINAL_ESCAPE =
  /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]|(?:\x1b[\]PX^_]|[\x90\x9d])[^\x07\x1b\x9c\n]{0,2048}(?:[\x07\x9c]|\x1b\\)|\x1b[ -/]{0,2}[0-~]/g;
/* eslint-enable no-control-regex */

/** With the marks that turn the direction of the text after them. */
export const CONTROL = /[^\P{Cc}\t\n\r]|[\u202a-\u202e\u2066-\u2069]/gu;

export const withoutEscapes = (text: string): string => text.replace(TERMINAL_ESCAPE, '');

/** Tabs and line ends stay. A bare carriage return, which would write over its line, becomes a line end. */
export function plainText(text: string): string {
  return withoutEscapes(text)
    .replace(CONTROL, '')
    .replace(/\r(?!\n)/g, '\n');
}

export const plainLine = (text: string): string => plainText(text).replace(/\s+/g, ' ').trim();
