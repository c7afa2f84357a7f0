// The value after a secret's name, in whatever shape: bare, quoted, listed, wrapped, or on the lines below.
import { readBare } from './bare-value';
import { endOfRun, GAP, LINE_END, matchAt, QUOTE, type Found } from './found';
import { readHeader } from './headers';
import type { Kind } from './names';
import { isSecret } from './values';
import { readBelow } from './yaml';

export interface Setting {
  kind: Kind;
  form:
    | 'member' // "name": value
    | 'colon' // name: value
    | 'spaced' // name = value
    | 'joined' // name=value
    | 'variable' // NAME=value, --name=value
    | 'argument' // --name value
    | 'set' // config set name value
    | 'beside' // name value, ("name", "value")
    | 'element'; // <name>value</name>
  /** Where the name starts, and where the value does. */
  name: number;
  at: number;
  nameQuote?: string;
}

/** Lists, OTLP's and the Collector's wrappers of a value, and Python's of bytes and of a secret, up to the opening quote. */
const OPENING = new RegExp(
  String.raw`((?:${GAP}(?:[[(]|Slice\(|\{${GAP}${QUOTE}?(?:string_?value|array_?value|values?)${QUOTE}?:)){1,6}${GAP}|${LINE_END}${GAP})?(?:[bru]|SecretStr\()?(?:${QUOTE}{2}(?=${QUOTE}))?(${QUOTE})`,
  'iy',
);
const NEXT_ITEM = new RegExp(
  String.raw`${QUOTE}(?:${GAP}\})?,${GAP}(?:\{${GAP}${QUOTE}string_?value${QUOTE}: ?)?(${QUOTE})`,
  'iy',
);
const MOST_ITEMS = 50;

// A value is judged by its first stretch, which bounds the work for each name. A quote before a JSON sign closes a
// string, and opens none.
const ESCAPE = String.raw`\\{1,8}(?:\/|u[\da-fA-F]{4})`;
const IN_QUOTES = new RegExp(String.raw`(?![,:\]}])(?:[^\s"'\\]| |\b'\b|${ESCAPE}){1,256}`, 'y');
const QUOTED_WORD = new RegExp(String.raw`(?:[^\s"'\\]|${ESCAPE}){1,256}`, 'y');
const CLOSING = new RegExp(QUOTE, 'y');
const IN_ELEMENT = new RegExp(
  String.raw`[^\s"\\<](?:[^\r\n"\\<]{0,4094}?[^\s"\\<])??(?=${GAP}(?:<\\{0,8}\/|\]\]>))`,
  'y',
);

/** Cookies by their names, as Python's requests has them, or as a list of names and values, as HAR does. */
const JAR = new RegExp(String.raw`(?:\[${GAP})?\{[^\]}]{0,2000}\}(?:,${GAP}\{[^\]}]{0,2000}\}){0,50}`, 'y');
const IN_JAR = new RegExp(
  String.raw`([\w.-]{1,100})${QUOTE}: ?${QUOTE}([^\s"'\\,:\]}][^\s"'\\]{0,2000})`,
  'g',
);

/** Gives the place up to which the text is dealt with. */
export function readValue(text: string, setting: Setting, found: Found[]): number {
  const { kind, form, name, at } = setting;
  const count = found.length;
  const opening = form === 'element' ? null : matchAt(OPENING, text, at);
  const isOnNextLine = /^\s*(?:\n|\\+[rn])/.test(opening?.[1] ?? '');
  const mayBeYaml = form === 'colon' || form === 'member';
  if (opening && (!isOnNextLine || form === 'member')) readQuoted(text, setting, opening, found);
  else if (form === 'element') readElement(text, setting, found);
  else if (kind === 'cookie' && matchAt(JAR, text, at)) readJar(text, at, JAR.lastIndex, found);
  else if (mayBeYaml && readBelow(text, name, at, kind, found)) return at;
  else if (form === 'member') readNumber(text, setting, found);
  else readBare(text, setting, found);
  return found.length > count ? (found.at(-1)?.end ?? at) : at;
}

/** For a value that stands alone, as an attribute's does. */
export function readWhole(value: string, kind: Kind, found: Found[]): void {
  const setting: Setting = { kind, form: 'member', name: 0, at: 0 };
  const opening = matchAt(OPENING, value, 0);
  if (opening) return readQuoted(value, setting, opening, found);
  if (readHeader(value, 0, kind, found)) return;
  const isLine = !/[\r\n]/.test(value.trim()) && !/^\s*[[{]/.test(value);
  if (isLine && isSecret(kind, value.trim().slice(0, 256), 'literal'))
    found.push({ start: value.search(/\S/), end: value.trimEnd().length });
}

function readQuoted(text: string, { kind, form }: Setting, opening: RegExpExecArray, found: Found[]): void {
  // A header's pair, or a variable's default. A list of names looks the same.
  const position = form === 'beside' ? 'open' : 'literal';
  const strict = form === 'beside' && kind === 'password' ? 'token' : kind;
  let at = opening.index + opening[0].length;
  for (let item = 0; item < MOST_ITEMS; item++) {
    const value = matchAt(IN_QUOTES, text, at)?.[0] ?? '';
    const isWhole = !value.includes(' ') || matchAt(CLOSING, text, at + value.length) !== null;
    if (value && !readHeader(text, at, kind, found) && isWhole && isSecret(strict, value, position))
      found.push({ start: at, end: endOfRun(QUOTED_WORD, text, at + value.length) });
    const next =
      /[[(]/.test(opening[1] ?? '') &&
      matchAt(NEXT_ITEM, text, Math.max(at + value.length, found.at(-1)?.end ?? 0));
    if (!next) return;
    at = next.index + next[0].length;
  }
}

function readNumber(text: string, { kind, at, nameQuote }: Setting, found: Found[]): void {
  const digits = kind === 'password' && matchAt(/[1-9]\d{3,19}(?=\s{0,40}[,}]|\\+n)/y, text, at);
  if (digits && nameQuote?.endsWith('"'))
    found.push({ start: at, end: at + digits[0].length, quote: nameQuote });
}

function readElement(text: string, { kind, at }: Setting, found: Found[]): void {
  const value = matchAt(IN_ELEMENT, text, at)?.[0] ?? '';
  if (!readHeader(text, at, kind, found) && isSecret(kind, value, 'literal'))
    found.push({ start: at, end: at + value.length });
}

function readJar(text: string, start: number, end: number, found: Found[]): void {
  const isList = text[start] === '[';
  for (const { 0: pair, 1: name, 2: value = '', index } of text.slice(start, end).matchAll(IN_JAR)) {
    const after = start + index + pair.length;
    if ((!isList || name === 'value') && isSecret('token', value, 'literal'))
      found.push({ start: after - value.length, end: after });
  }
}
