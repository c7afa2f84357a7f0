// A value with no quotes. Where it ends, and whether it may be code or prose, depends on what stands around it.
import { MARK_OPENING } from '@/lib/trace/marks';
import { endOfRun, matchAt, type Found } from './found';
import { readHeader } from './headers';
import type { Setting } from './named-value';
import { isSecret, isSlug, looksRandom, type Position } from './values';

/** Go's and the Collector's brackets round a value, YAML's tag or anchor, and Markdown's marks of bold and of code. */
const LEAD = /\[|Str\(|(?:!!\w{1,10} |&[\w-]{1,40} |\*\* )?`?/y;
/** A value is judged by its first stretch, which bounds the work for each name. */
const BARE = /[^\s"'\\`,;&<>(){}[\]|]{1,256}/y;
const LINE_ENDS = String.raw`(?=[ \t]*(?:$|[\r\n]|\\+[nr]| #))`;
/** A line of a configuration has no signs of code to end its value, and one of an .env file not even brackets. */
const TO_LINE_END = new RegExp(String.raw`[^\s"'\\\x60(){}[\]<>]{1,256}(?<![,;])${LINE_ENDS}`, 'y');
const TO_END_OF_VARIABLE = new RegExp(String.raw`[^\s"'\\\x60]{1,256}(?<![,;)\]}>])${LINE_ENDS}`, 'y');
/** ODBC and ADO.NET end a value only at the semicolon, or at the brace that it opened with. */
const IN_CONNECTION = /(?<=\{)[^\r\n"\\}]{1,128}(?=\})|[^\s"'\\;{][^\r\n"'\\;]{0,127}(?=;)/y;
const ENDS_VALUE = /[ \t]*(?:$|[\r\n"'\\;&|#`]|\b(?=[\w.-]{1,64}=)|-)/y;

const CONNECTION =
  /(?:server|source|host|uid|user(?: ?id|name)?|database|catalog|driver|dsn)=[^;\n]{0,100};[^\n]{0,150}$/i;
const LINE_START = /(?:^|[\n"]|\\n|\d[:\t→|-])[ \t]*(?:[-+>] *)?$/;
const INI_SECTION = /(?:^|[\n"]|\\n)\[[\w .-]{1,40}\](?:\r?\n|\\+[rn])/;
/** The next flag, or the next word of a sentence about this one. */
const NO_ARGUMENT =
  /^(?:-|(?:argument|flag|option|parameter|switch|exceeds|expects|requires|takes|needs|sets|will|does|with|when|from|instead|together)s?\W?$)/;
const REACH = 200;

export function readBare(text: string, setting: Setting, found: Found[]): void {
  const { kind, form, name } = setting;
  if (text.startsWith(MARK_OPENING, setting.at)) return;
  const lead = form === 'colon' ? (matchAt(LEAD, text, setting.at)?.[0] ?? '') : '';
  const at = setting.at + lead.length;
  if (readHeader(text, at, kind, found)) return;
  const value = matchAt(BARE, text, at)?.[0] ?? '';
  if (value === '' && text[at] !== '{') return;
  const take = (pattern: RegExp, start: number, position: Position): boolean => {
    const whole = matchAt(pattern, text, start)?.[0] ?? '';
    return isSecret(kind, whole, position) && found.push({ start, end: start + whole.length }) > 0;
  };

  const before = text.slice(Math.max(0, name - REACH), name);
  const isJoined = form === 'joined' || form === 'variable';
  if (isJoined && kind === 'password' && before.includes(';') && CONNECTION.test(before)) {
    if (take(IN_CONNECTION, at + Number(text[at] === '{'), 'literal')) return;
  }
  const isLine =
    form !== 'beside' &&
    form !== 'argument' &&
    (text.endsWith('value: ', at) || LINE_START.test(before.slice(-60)));
  if (isLine && form === 'variable' && take(TO_END_OF_VARIABLE, at, 'literal')) return;
  // With spaces around its sign, the line may be code.
  if (isLine && take(TO_LINE_END, at, form === 'spaced' && !INI_SECTION.test(before) ? 'open' : 'setting'))
    return;

  const end = at + value.length;
  if (text[end] === '(' || text[end] === '[' || (form === 'argument' && NO_ARGUMENT.test(value))) return;
  if (form === 'beside' && (!looksRandom(value) || isSlug(value) || /=[^=]/.test(value))) return;
  const isEnded = matchAt(ENDS_VALUE, text, end) !== null;
  const isHeader = text.slice(name, at).includes('-');
  let position: Position = 'open';
  if (form === 'variable' || (form === 'set' && isEnded) || (form === 'joined' && /[;?&]$/.test(before)))
    position = 'literal';
  else if (form === 'argument') position = asArgument(text, at, value, isEnded);
  else if (isEnded && (form === 'joined' || (form === 'colon' && (isLine || isHeader)))) position = 'setting';
  if (isSecret(form === 'beside' ? 'token' : kind, value, position))
    found.push({ start: at, end: endOfRun(BARE, text, end) });
}

/** In a manual, the name of the flag's argument follows, or its description after several spaces. */
function asArgument(text: string, at: number, value: string, isEnded: boolean): Position {
  if (/^[A-Z_]+$/.test(value) || text[at - 2] === ' ') return 'open';
  return isEnded ? 'literal' : 'setting';
}
