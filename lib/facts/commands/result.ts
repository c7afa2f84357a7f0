import type { Action } from './actions';

/** What the call printed. A terminal echoes the further lines of a command, each after a `>`. */
export function resultOf({ printed, args }: Action): string {
  const text = printed.passage.text.slice(printed.start, printed.end);
  const typedLines = typeof args.keystrokes === 'string' && args.keystrokes.trim().includes('\n');
  return typedLines && text.startsWith('>')
    ? text.slice(text.lastIndexOf('\n>') + 1).replace(/^.*/, '')
    : text;
}
