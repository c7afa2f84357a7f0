// Whether the value beside a secret's name is a secret. Source code, manuals and reports are full of such names.
import { hasMark } from '@/lib/trace/marks';
import type { Kind } from './names';

/**
 * `literal`: in quotes, or where a shell or a URL takes the value as it stands.
 * `setting`: alone after its name, as in a configuration, though a type or a variable may stand so too.
 * `open`: it may be code or prose.
 */
export type Position = 'literal' | 'setting' | 'open';

/** A reference to a secret, a stand-in for one, a path, or what is left of one that was already hidden. */
const PLACEHOLDER =
  /^(?:\$(?:[{(]|\d$|[a-z_]+\d?$|\w*_\w*$|env:)|[<{[•]|\*(?:\*|[a-z_-]*$)|#\{|%(?:[s(]|\w+%$)|[~.]{0,2}\/[\w.-]+\/[\w./-]*[a-z.]{2}[\w./-]*$|https?:|os\.environ|process\.env|your|x+$|x{6}|\W+$)|\*{3}|\.{3}|…|\$\{|\{\{/i;
const STAND_IN = /^(?:(?:my)?pass(?:word|wd)?|pwd|token|[a-z_]*_(?:password|token|key))\W?$/i;
/** Base64 may open with a slash too. */
const PATH = /^(?:[~.]{0,2}\/[a-z\d_./-]*$|\/(?:Users|Volumes|home|tmp|var|work\w*)\/|[A-Za-z]:(?:\/|$))/;

/** What a program says of a password or a key, and the types that code gives one. None is on lists of common passwords. */
const STATUS_WORDS = new Set(
  `absent accepted active allowed ascii authenticated authorized auto bad bearer blank blocked bool boolean bytes cached
  cannot changed char checked complete completed compromised configured confirm confirmed correct created deleted denied
  detected disabled done dummy empty enabled encrypted enter error errored example excluded exists expired expires fail
  failed failing fails failure false field filtered forbidden forgot found generated granted hashed hidden ignore ignored
  inactive include included incomplete incorrect input insecure int integer invalid leaked locked long mandatory masked
  match matched matches mismatch mismatched missing must needed nil no none not null number object off ok okay omit omitted
  on optional passed passes passing pending placeholder plain plaintext please present prompt protected provided redacted
  refused rejected removed required reset reused revoked rotated same saved secretstr sensitive set short should skip
  skipped stored str string strong succeeded success successful text timeout too true unauthorized unavailable unchanged
  undefined unknown unset unused updated valid validated value varchar verified void warning weak wrong yes
  blob buffer credentials forgotten function limit partial rate stale timedout unstable`.split(/\s+/),
);
/** Such as `exhausted`, `unreadable` or `insufficient`. */
const STATUS_BY_FORM = /^(?:[a-z]{6,12}ed|(?:un|in)[a-z]{4,10}(?:ble|ent))$/;
/** They make a phrase of a status word, as in `wrong_password` and `is not set`. */
const FILLERS =
  /^(?:pass(?:word|wd|phrase)?|pwd|api|key|token|secret|credentials?|user|is|was|has|been|be|do|does|a|an|or)$/;
const PROSE =
  /\b(?:the|a|an|of|to|for|is|are|be|and|or|in|with|your|password|key|token|secret)\b|[.:?]$|[(=]/i;

/** `OPENAI_API_KEY`, `settings.api_key`, `s3_access_key`, `oauth2Token`: words, and no random string. */
const IDENTIFIER =
  /^(?:[A-Z]{1,15}\d{0,3}(?:_[A-Z]{1,15}\d{0,3})+|[A-Za-z_][a-z]{0,15}\d{0,3}(?:(?:[._-]{1,2}[A-Za-z]|[A-Z][a-z])[a-z]{0,15}\d{0,3}|[._][A-Z]{2,15}){1,8}[.!?:]?)$/;
const LONGEST_IDENTIFIER = 80;

/** Names have a number in one place at most. */
const SCATTERED_DIGITS = /\d[A-Za-z]+\d/;

/** A word, a number, a date, a version or a short commit: `learn`, `01`, `20240501`, `v2`, `8b`, `ResNet50`, `3f78685`. */
const SLUG_PART =
  /^(?:\d{0,3}(?:[a-z]{1,15}|[A-Z]{1,8}|[a-z]{0,12}(?:[A-Z][a-z]{2,12}){1,4})\d{0,4}[a-z]?|\d{1,8}|20\d{6}T?\d{4,6}Z?|[a-z]{1,6}\d{1,4}[a-z]{1,3}\d{0,2}|[\da-f]{7,8}|)$/;
/** A share, a ratio or a time. */
const FIGURE = /^\d{1,4}(?:[./]\d+%?|%|m?s)$/;

const SHORTEST_PASSWORD = 4;
const SHORTEST_KEY = 6;
const SHORTEST_SETTING = 10;
const SHORTEST_RANDOM = 16;

export const isPath = (value: string): boolean => PATH.test(value);

export function isPlaceholder(value: string): boolean {
  return (
    hasMark(value) ||
    (PLACEHOLDER.test(value) && !(value.startsWith('/') && looksRandom(value) && !isPath(value)))
  );
}

/** For a place that holds nothing but a secret, or what stands for one in a manual. */
export function isLiteral(value: string): boolean {
  return !isPlaceholder(value) && !STAND_IN.test(value);
}

/** Names have a number in one place, or between dashes. */
export function looksRandom(value: string): boolean {
  const count = (pattern: RegExp): number => value.slice(0, 256).match(pattern)?.length ?? 0;
  return count(/\d[A-Za-z]|[A-Za-z]\d/g) >= 3 || count(/[a-z][A-Z](?![a-z]{2})/g) >= 3;
}

/** Words and numbers with dashes, dots or slashes. A third of it, at least, is words, which no UUID's is. */
export function isSlug(value: string): boolean {
  const parts = value.split(/[-_./:]/);
  const words = parts.filter((part) => /^[A-Za-z]{2}/.test(part) && /[g-z]/i.test(part));
  return parts.length > 1 && words.length * 3 >= parts.length && parts.every((part) => SLUG_PART.test(part));
}

/** Such as `incorrect`, `NOT_SET` or `wrongPassword`. */
export function isStatus(value: string): boolean {
  const words = value
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_.,!:()-]+/)
    .filter(Boolean);
  const statuses = words.filter((word) => STATUS_WORDS.has(word) || STATUS_BY_FORM.test(word));
  const isFiller = (word: string): boolean =>
    FILLERS.test(word) || (statuses.length > 1 && /^\d{3}$/.test(word));
  return statuses.length > 0 && words.every((word) => statuses.includes(word) || isFiller(word));
}

/** Whether the value is `user:password` in base64. */
export function isEncodedLogin(value: string): boolean {
  if (!/^[A-Za-z\d+/]{4,}={0,2}$/.test(value)) return false;
  const opening = value.replace(/=/g, '').slice(0, 256);
  return /^[!-9;-~]+:[ -~]*$/.test(atob(opening.slice(0, opening.length - (opening.length % 4))));
}

export function isSecret(kind: Kind, value: string, position: Position): boolean {
  if (value.length < (kind === 'password' ? SHORTEST_PASSWORD : SHORTEST_KEY)) return false;
  if (isPlaceholder(value) || isPath(value) || isStatus(value)) return false;
  if (value.includes(' ')) return kind === 'password' && position === 'literal' && isPassphrase(value);
  const isIdentifier =
    value.length <= LONGEST_IDENTIFIER && IDENTIFIER.test(value) && !SCATTERED_DIGITS.test(value);
  const isMixed = /\d/.test(value) && /[A-Za-z]/.test(value);
  if (kind === 'password') return isPassword(value, position, isIdentifier, isMixed);
  if (kind === 'unlikely')
    return position === 'literal' && isMixed && !isIdentifier && !/^test|[/:.]/i.test(value);
  if (
    kind === 'doubtful' &&
    ((value.length < 12 && !looksRandom(value)) || (isSlug(value) && !/secret|key|token|pass/i.test(value)))
  )
    return false;
  if (kind === 'secret' && position === 'literal' && /^[A-Za-z\d!@#%^&*]+$/.test(value) && !isIdentifier)
    return !/^(?:api_?[Kk]ey|[Tt]oken|Secret)$/.test(value);
  if (kind === 'secret' && position === 'setting' && /^[a-z]{8,}\d*$/.test(value)) return true;
  if (position !== 'literal')
    return (
      value.length >= (position === 'setting' ? SHORTEST_SETTING : SHORTEST_RANDOM) &&
      (isMixed || looksRandom(value)) &&
      !isIdentifier
    );
  if (!isMixed) return value.length >= SHORTEST_RANDOM && !isIdentifier;
  return value.length >= (isIdentifier ? SHORTEST_RANDOM : 7);
}

function isPassword(value: string, position: Position, isIdentifier: boolean, isMixed: boolean): boolean {
  if (value === 'password') return position === 'literal';
  if (FIGURE.test(value) || /^(?:pass(?:wor[dt]|wd|phrase)?|pwd)s?[.:]?$/i.test(value)) return false;
  if (position === 'literal') return !(isIdentifier && /passw/i.test(value) && !isMixed);
  if (position === 'open') return isMixed && !isIdentifier && !/^passw(?:or)?d\d?$/i.test(value);
  // Code has no dashes in its names.
  if (isIdentifier)
    return !value.includes('.') && (value.includes('-') || (isMixed && !/pass|pw/i.test(value)));
  return !/^passw(?:or)?d\d$/i.test(value);
}

/** A few words that are no sentence, no label and no message. */
function isPassphrase(value: string): boolean {
  const words = value.split(' ');
  if (words.length > 8 || words.includes('')) return false;
  if (words.some((word) => /^(?=.*\d)(?=.*[a-z]).{2,}$/i.test(word))) return words.length <= 3;
  const statuses = words.filter((word) => STATUS_WORDS.has(word.toLowerCase()));
  return !PROSE.test(value) && /^[a-z]/.test(value) && statuses.length * 3 < words.length;
}
