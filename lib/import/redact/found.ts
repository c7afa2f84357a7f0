// What the finders have in common: what they give, and the pieces of their patterns.
//
// A text may be JSON, or JSON inside JSON, so a quote or a line end may stand behind backslashes. No secret holds a
// double quote or half an escape, so such a text stays valid. Every repeat is bounded, which keeps the time linear.

/** Where a secret stands in a text. */
export interface Found {
  start: number;
  end: number;
  /** For a JSON number, whose mark needs quotes. */
  quote?: string;
}

export const QUOTE = String.raw`(?:\\{0,7}["'])`;
export const LINE_END = String.raw`(?:\r?\n|(?:\\{1,8}r)?\\{1,8}n)`;
export const GAP = String.raw`(?:\s|\\{1,8}[nrt]){0,80}`;
/** Between a command's arguments: in a shell, where a line may be continued, or in a list of strings. */
export const NEXT_ARGUMENT = String.raw`(?:${QUOTE},${GAP}(?=b?${QUOTE})| {1,8}(?:\\{1,8}${LINE_END} {0,40})?)`;
/** Captures a command's argument. A quote before a JSON sign closes a string, and opens no argument. */
export const ARGUMENT = String.raw`${QUOTE}?((?<=["'])[^\s"'\\,:\]}][^\r\n"'\\]{2,200}(?=${QUOTE})|(?<!["'])(?!-)[^\s"'\\;|&<>()\x60]{3,200})`;

export function matchAt(sticky: RegExp, text: string, position: number): RegExpExecArray | null {
  sticky.lastIndex = position;
  return sticky.exec(text);
}

/** Where a run of stretches ends. */
export function endOfRun(stretch: RegExp, text: string, from: number): number {
  let end = from;
  while (matchAt(stretch, text, end)) end = stretch.lastIndex;
  return end;
}

/** For a pattern that ends with its last group, which is the secret. */
export function endOf(match: RegExpExecArray): Found {
  const end = match.index + match[0].length;
  return { start: end - (match.at(-1)?.length ?? 0), end };
}
