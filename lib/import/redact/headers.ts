// The values of HTTP's own headers. Each secret in one is marked alone, so that it reads the same in any other place.
import { endOf, matchAt, QUOTE, type Found } from './found';
import type { Kind } from './names';
import { isEncodedLogin, isPlaceholder, isSecret, isStatus } from './values';

const CREDENTIALS =
  /([A-Za-z][\w-]{1,24})(?:\\{0,4} ){1,4}((?:[^\s"'\\`,;<>()[\]]|\\{1,8}(?:\/|u003[dD])){1,16384})/y;
const SCHEME = /^(?:bearer|basic|token|bot|api-?key|key|negotiate|ntlm|ssws|splunk|oauth|jwt|dpop)$/i;

/** False where the value is neither cookies nor opens with a scheme, such as `Bearer`. */
export function readHeader(text: string, at: number, kind: Kind, found: Found[]): boolean {
  return kind === 'cookie'
    ? findCookies(text, at, found)
    : kind !== 'password' && readCredentials(text, at, kind, found);
}

function readCredentials(text: string, at: number, kind: Kind, found: Found[]): boolean {
  const match = matchAt(CREDENTIALS, text, at);
  const [, scheme = '', value = ''] = match ?? [];
  const isKnown = SCHEME.test(scheme);
  if (!match || !(isKnown || kind === 'authorization')) return false;
  // Digest's and AWS's parameters are in places.ts.
  if (/^\w+=(?!=|$)/.test(value) || /^(?:username|realm)=$/.test(value)) return true;
  const isWord = /^(?:authentication|auth|header|scheme|tokens?|credentials?)\W?$/i.test(value);
  const sure = kind === 'authorization' && !isWord ? 'secret' : 'token';
  if (
    isEncodedLogin(value) ||
    isSecret(isKnown ? sure : 'token', value.slice(0, 256), isKnown ? 'literal' : 'open')
  ) {
    found.push(endOf(match));
    return true;
  }
  return isKnown;
}

const COOKIE = new RegExp(
  String.raw`([\w.$%~|-]{1,100})=(${QUOTE}(?![,:\]}]))?((?:[^\s"'\\\x60;,<>]|\\{1,8}(?:\/|u[\da-fA-F]{4})){0,8192})`,
  'y',
);
/** Flags and the rest of a date may stand between two pairs. */
const NEXT_COOKIE = new RegExp(
  String.raw`${QUOTE}?(?:[;,][\w :-]{0,40}?){0,5}?[;,] ?(?=[\w.$%~|-]{1,100}=)`,
  'y',
);
const ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version|comment)$/i;
const SHORTEST_COOKIE = 4;
const MOST_COOKIES = 200;

/** False where no cookie stands at `at`. */
export function findCookies(text: string, at: number, found: Found[]): boolean {
  let cookie = matchAt(COOKIE, text, at);
  if (!cookie) return false;
  for (let count = 0; cookie && count < MOST_COOKIES; count++) {
    const { 1: name = '', 3: whole = '' } = cookie;
    const { start, end } = endOf(cookie);
    // Go closes a header's values with a bracket, and its map with another.
    const value = whole.replace(/[\])}]{1,4}$/, '');
    if (value.length >= SHORTEST_COOKIE && !ATTRIBUTE.test(name) && !isPlaceholder(value) && !isStatus(value))
      found.push({ start, end: start + value.length });
    const next = matchAt(NEXT_COOKIE, text, end);
    cookie = next && matchAt(COOKIE, text, end + next[0].length);
  }
  return true;
}
