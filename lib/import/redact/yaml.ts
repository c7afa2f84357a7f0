// YAML's values below their name: on the next line, as a list, or as a block.
import { endOfRun, LINE_END, matchAt, type Found } from './found';
import { readHeader } from './headers';
import type { Kind } from './names';
import { isSecret } from './values';

/** What `cat -n`, grep, an editor's tool or a diff puts before each line. */
const MARGIN = String.raw`(?:[\w./-]{1,70}\.ya?ml[:-])?(?: {0,8}\d{1,6}(?:\t|\\{1,8}t|[→:|-])|\+)?`;
const OWN_INDENT = new RegExp(String.raw`(?:^|[\n"']|\\n)${MARGIN}( *(?:- )?)(?:\\*["'])?$`);
const BELOW = new RegExp(
  String.raw`([|>][+-]?\d?)?(?:[ \t]{0,80}(?:#[^\r\n"\\]{0,200})?${LINE_END}){1,8}${MARGIN}( {0,80})(- )?(?=\S)`,
  'y',
);
const REST_OF_LINE = /[^\r\n"\\]{0,4095}[^\s"\\]/y;
const MAPPING = /\\*["']?[^\s\\]{1,100}(?:\\*["'])?:(?![^\s\\])/y;
const QUOTED = /\\{0,7}["']([^\r\n"'\\,:\]}][^\r\n"'\\]{0,4096})(?=\\{0,7}["'])/y;
const LAST_WORD = /([^\s"'\\`(){}[\]<>]{1,4096})(?=[ \t]*(?:$|[\r\n"']|\\+[nr"]| #))/y;
/** As GitLab's variables have it. */
const OWN_FIELD = /value: {1,8}/y;
const MOST_LINES = 200;

/** `name` is where the name starts, and `at` the place after its colon. False where the value is on the same line. */
export function readBelow(text: string, name: number, at: number, kind: Kind, found: Found[]): boolean {
  let line = matchAt(BELOW, text, at);
  if (!line) return false;
  const [, block, indent = '', dash] = line;
  // Code has a colon at the end of a line too, but not with the name alone before it.
  const depth = /value: ?$/.test(text.slice(Math.max(0, at - 7), at))
    ? indent.length - 1
    : OWN_INDENT.exec(text.slice(Math.max(0, name - 90), name))?.[1]?.length;
  if (depth === undefined || indent.length < depth + (dash ? 0 : 1)) return true;
  if (block) readBlock(text, at + line[0].length, depth, kind, found);
  for (let count = 0; line && !block && count < MOST_LINES; count++) {
    const start: number = endOfRun(OWN_FIELD, text, line.index + line[0].length);
    readScalar(text, start, kind, found);
    const next: RegExpExecArray | null = matchAt(BELOW, text, endOfRun(REST_OF_LINE, text, start));
    line = dash && next?.[3] && next[2] === indent ? next : null;
  }
  return true;
}

function readScalar(text: string, at: number, kind: Kind, found: Found[]): void {
  if (matchAt(MAPPING, text, at)) return;
  const quoted = matchAt(QUOTED, text, at);
  const match = quoted ?? matchAt(LAST_WORD, text, at);
  const [whole = '', value = ''] = match ?? [];
  const start = at + whole.length - value.length;
  if (
    !readHeader(text, start, kind, found) &&
    isSecret(kind, value.slice(0, 256), quoted ? 'literal' : 'setting')
  )
    found.push({ start, end: start + value.length });
}

/** A private key's block is left to keys.ts, which keeps the lines that say what it was. */
function readBlock(text: string, start: number, depth: number, kind: Kind, found: Found[]): void {
  const first = matchAt(REST_OF_LINE, text, start)?.[0] ?? '';
  if (first.startsWith('-----') || readHeader(text, start, kind, found)) return;
  if (!isSecret(kind, first.slice(0, 256), 'literal')) return;
  let end = start + first.length;
  for (let count = 0; count < MOST_LINES; count++) {
    const next = matchAt(BELOW, text, end);
    const more = next && (next[2]?.length ?? 0) > depth && matchAt(REST_OF_LINE, text, end + next[0].length);
    if (!more) break;
    end = more.index + more[0].length;
  }
  found.push({ start, end });
}
