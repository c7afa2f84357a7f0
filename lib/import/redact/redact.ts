// Replaces keys and tokens with marks. Text that was valid JSON stays valid, and a second pass changes nothing.
import { hasMark, splitAtMarks } from '@/lib/trace/marks';
import { tryParseJson } from '../json';
import { endOfString } from '../source/json-scan';
import { findAssignments } from './assignments';
import { findInPlainView } from './plain-view';
import { findInCommands } from './commands';
import type { Found } from './found';
import { findPrefixedKeys, findPrivateKeys } from './keys';
import { readWhole } from './named-value';
import { kindOf } from './names';
import { findPlaces } from './places';
import { replaceFound } from './replace';
import { markOf } from './tags';

/** `name` is that of the attribute or the variable whose value the text is. */
export type Redactor = (text: string, name?: string) => string;

/** No built-in pattern matches less, and most of a run's strings are names as short as this. */
const SHORTEST_TEXT = 8;

/** Its marks are drafts: see tags.ts. */
export function createRedactor(userPatterns: readonly RegExp[] = [], mark = markOf): Redactor {
  const redactBuiltIn: Redactor = (text, name) => replaceFound(text, findSecrets(text, name), mark);
  if (userPatterns.length === 0) return redactBuiltIn;
  const patterns = userPatterns.map(
    ({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, '')}g`),
  );
  const redactOwn = (text: string): string =>
    patterns.reduce(
      (rest, pattern) => betweenMarks(rest, (part) => part.replace(pattern, (match) => match && mark(match))),
      text,
    );
  return (text, name) => keepingJson(redactBuiltIn(text, name), redactOwn);
}

/** For texts that come many times over. A value with a secret's name is not remembered. */
export function remembering(redact: Redactor): Redactor {
  const known = new Map<string, string>();
  return (raw, name) => {
    if (name !== undefined && kindOf(name)) return redact(raw, name);
    const clean = known.get(raw) ?? redact(raw);
    known.set(raw, clean);
    return clean;
  };
}

function findSecrets(text: string, name?: string): Found[] {
  const kind = name === undefined ? null : kindOf(name);
  if (!kind && text.length < SHORTEST_TEXT) return [];
  const find = (plain: string): Found[] => {
    const found: Found[] = [];
    if (kind) readWhole(plain, kind, found);
    findAssignments(plain, found);
    findPlaces(plain, found);
    findInCommands(plain, found);
    findPrivateKeys(plain, found);
    findPrefixedKeys(plain, found);
    return found;
  };
  const found = findInPlainView(text, find);
  if (!found) return find(text);
  // A colour code may be all that parts a key from the word before it.
  findPrefixedKeys(text, found);
  return found;
}

/** A user's pattern may match the letters of a mark. */
function betweenMarks(text: string, change: (part: string) => string): string {
  if (!hasMark(text)) return change(text);
  return splitAtMarks(text)
    .map((part, at) => (at % 2 === 0 ? change(part) : part))
    .join('');
}

/** A user's pattern may run over a closing quote. Then each value is redacted alone, if that finds the secret too. */
function keepingJson(text: string, redact: (text: string) => string): string {
  const redacted = redact(text);
  const brokeJson = redacted !== text && /^\s*[[{]/.test(text) && tryParseJson(redacted) === undefined;
  if (!brokeJson || tryParseJson(text) === undefined) return redacted;
  const byValue = redactEachValue(text, redact);
  return redact(byValue) === byValue ? byValue : redacted;
}

function redactEachValue(json: string, redact: (text: string) => string): string {
  const token = /"|-?\d[\d.eE+-]*/g;
  let result = '';
  let copied = 0;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    if (match[0] === '"') token.lastIndex = endOfString(json, match.index);
    const literal = json.slice(match.index, token.lastIndex);
    const value = match[0] === '"' ? (JSON.parse(literal) as string) : literal;
    const redacted = redact(value);
    if (redacted === value) continue;
    result += json.slice(copied, match.index) + JSON.stringify(redacted);
    copied = token.lastIndex;
  }
  return result + json.slice(copied);
}
