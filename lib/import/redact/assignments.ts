// Secrets that only their name gives away. This file finds the name, and the way from it to its value, in code, JSON,
// YAML, XML, headers and commands. named-value.ts reads the value.
import { GAP, LINE_END, matchAt, NEXT_ARGUMENT, QUOTE, type Found } from './found';
import { readValue, type Setting } from './named-value';
import { kindOf, NAME_ENDING, type Kind } from './names';

const NAME_END = new RegExp(String.raw`${NAME_ENDING}(?=[\s:="'\\<>\]])`, 'gi');
const LONGEST_NAME = 64;

const sticky = (source: string): RegExp => new RegExp(source, 'iy');

/** `a=`, `"a": `, `env['a'] = `, `a: str = `, `a := `, `'a' => `. A comparison is none, and nor is C++'s `a::b`. */
const SIGN = sticky(String.raw`(${QUOTE}\]?)?([ \t]{0,16})(: str =|:=|=>|:|=)(?![=:])([ \t]{0,40})`);

const ATTRIBUTES = String.raw`(?: [\w:-]{1,40}=${QUOTE}[^<>"'\\]{0,200}${QUOTE}){0,4}?`;

/** A value that is said to be one: in OTLP's and HAR's lists, a pod's `env`, .NET's settings, a property list. */
const VALUE_FIELD = sticky(
  [
    String.raw`${QUOTE}?,${GAP}${QUOTE}?values?${QUOTE}? ?[:=] ?`,
    String.raw`${QUOTE}?${LINE_END} {0,40}value: {0,8}`,
    String.raw`${QUOTE}?${ATTRIBUTES}${GAP}(?:value|content)=`,
  ].join('|'),
);
const ELEMENT = sticky(
  String.raw`(?:<\\{0,8}\/(?:name|key)>${GAP}<(?:value|string)|${QUOTE}?${ATTRIBUTES})>${GAP}(?:<value>)?(?:<!\[CDATA\[)?`,
);
/** What stands before the name of an element, or before a name that an element is given. */
const OF_ELEMENT = /(?:<(?:\w+:)?|(?:name|key)(?:>|=\\*["']))$/i;
/** A pair whose value comes before its name. */
const VALUE_FIRST = new RegExp(
  String.raw`(\{${GAP}${QUOTE}value${QUOTE}: ?)(?:(?!${QUOTE}(?:key|name)${QUOTE})[^])*,${GAP}${QUOTE}(?:key|name)${QUOTE}: ?${QUOTE}$`,
);
const ENDS_OBJECT = sticky(String.raw`${QUOTE}${GAP}\}`);
const PAIR_REACH = 600;
const SPACE = sticky(NEXT_ARGUMENT);
const QUOTE_AND_SPACE = sticky(`${QUOTE} {1,8}`);

/** What gives a name its value with only a space: `aws configure set`, `npm config set`, a Dockerfile's `ENV`. */
const SETTER =
  /(?:(?:config(?:ure)?|secrets?|env|variables?)[ :"',]{1,4}(?:set|add)|git config|ENV|setenv|setx|set -[a-zA-Z]{1,3}|CONFIG SET)(?:[ "',\\]{1,8}--[\w-]{1,20}){0,3}[ "',\\]{1,8}(?:\S{0,100}:)?$/;
const SETTER_REACH = 150;

export function findAssignments(text: string, found: Found[]): void {
  NAME_END.lastIndex = 0;
  for (let match = NAME_END.exec(text); match; match = NAME_END.exec(text)) {
    const end = NAME_END.lastIndex;
    const start = startOfName(text, match.index);
    const isApiKey = start === match.index && /api $/i.test(text.slice(Math.max(0, start - 4), start));
    const name = (isApiKey ? 'api-' : '') + text.slice(start, end);
    const kind = kindOf(name);
    const setting = kind && settingAfter(text, name, kind, start, end);
    if (setting) NAME_END.lastIndex = Math.max(end, readValue(text, setting, found));
  }
}

function startOfName(text: string, lastWord: number): number {
  let start = lastWord;
  while (start > 0 && lastWord - start < LONGEST_NAME && /[\w.-]/.test(text.charAt(start - 1))) start--;
  // The `n` of an escaped line end is no part of the name.
  return text[start - 1] === '\\' && start < lastWord ? start + 1 : start;
}

function settingAfter(text: string, name: string, kind: Kind, start: number, end: number): Setting | null {
  const past = (match: RegExpExecArray, form: Setting['form']): Setting => ({
    kind,
    form,
    name: start,
    at: end + match[0].length,
  });
  const sign = matchAt(SIGN, text, end);
  if (sign) {
    const [, quote, spaceBefore, symbol, spaceAfter] = sign;
    // After a quoted name, what has no quotes is a number or an expression. After an arrow it is a function's body.
    if (quote || symbol === '=>') return { ...past(sign, 'member'), nameQuote: quote };
    // A path may end in such a word, as /etc/passwd does in what grep prints.
    if (symbol === ':') return text[start - 1] === '/' ? null : past(sign, 'colon');
    if (spaceBefore || spaceAfter) return past(sign, 'spaced');
    return past(sign, /^(?:[A-Z][A-Z\d_]*|-.*)$/.test(name) ? 'variable' : 'joined');
  }
  const field = matchAt(VALUE_FIELD, text, end);
  if (field) return past(field, /value: ?$/.test(field[0]) ? 'colon' : 'member');
  const element = matchAt(ELEMENT, text, end);
  if (element)
    return OF_ELEMENT.test(text.slice(Math.max(0, start - 16), start)) ? past(element, 'element') : null;
  if (matchAt(ENDS_OBJECT, text, end)) {
    const from = Math.max(0, start - PAIR_REACH);
    const pair = VALUE_FIRST.exec(text.slice(from, start));
    return pair && { kind, form: 'member', name: start, at: from + pair.index + (pair[1]?.length ?? 0) };
  }
  const isSet = (): boolean => SETTER.test(text.slice(Math.max(0, start - SETTER_REACH), start));
  const space = matchAt(SPACE, text, end);
  if (!space) {
    const quoted = matchAt(QUOTE_AND_SPACE, text, end);
    return quoted && isSet() ? past(quoted, 'set') : null;
  }
  if (name.startsWith('-')) return /^--?(?:no|ask|with|use)-/.test(name) ? null : past(space, 'argument');
  // Prose has the plain words, and only a setting has such a name as `aws_secret_access_key`.
  const isCompound = /[_.-]|[a-z][A-Z]|^requirepass$/.test(name);
  if (isSet()) return past(space, 'set');
  return isCompound || space[0].includes(',') ? past(space, 'beside') : null;
}
