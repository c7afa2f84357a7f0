// A mark's tag tells one secret from another, and must give nobody a way to test a guess.
//
// - A key that its issuer drew at random cannot be guessed, so its tag is a hash, and is the same everywhere.
// - Any other secret may be a weak password. It gets a draft tag, under a key that is never stored, which holds for
//   what is written piece by piece: the batches of a live trace, the files of a capture. In a finished run the draft
//   tags give way to numbers, which owe nothing to the secret and are the same wherever the run is read.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { digest } from '@/lib/trace/digest';
import { hasMark, MARK_OPENING } from '@/lib/trace/marks';
import { isUnguessable } from './keys';

/** One for each hex digit. With no digit and no vowel, no check takes a tag for a status, a figure or a word. */
const LETTERS = 'bcdfghjkmnpqrstv';
const [SCOPE_LENGTH, HASH_LENGTH, DRAFT_LENGTH] = [6, 8, 12];

const DRAFT_MARK = new RegExp(String.raw`\[REDACTED-[a-z]{${DRAFT_LENGTH}}\]`, 'g');
const NUMBERED_MARK = new RegExp(String.raw`\[REDACTED-[a-z]{${SCOPE_LENGTH}}-(\d{1,8})\]`, 'g');

const draftKey = randomBytes(32);

const spelled = (hex: string, length: number): string =>
  hex.slice(0, length).replace(/./g, (digit) => LETTERS.charAt(parseInt(digit, 16)));

const ESCAPE = /\\+(?:u([\da-fA-F]{4})|([/nr]))/g;

/** A secret is the same one at any depth of JSON, and however its lines are broken. */
function plainSecret(secret: string): string {
  const letter = (_: string, hex?: string, other?: string): string =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : other === '/' ? other : '\n';
  return secret.replace(ESCAPE, letter).replace(/[\r\n]\s*/g, '');
}

export function markOf(spelling: string): string {
  const secret = plainSecret(spelling);
  const tag = isUnguessable(secret)
    ? spelled(digest(['key', secret]), HASH_LENGTH)
    : spelled(bytesToHex(hmac(sha256, draftKey, utf8ToBytes(secret))), DRAFT_LENGTH);
  return `${MARK_OPENING}-${tag}]`;
}

/** Numbers the draft marks of some texts that belong together. Every text is noted before any is numbered. */
export class Numbering {
  hasDrafts = false;
  private last = 0;
  private readonly marks = new Map<string, string>();

  /** `scope` is in each tag, so that the first password of one run does not read as that of another. */
  constructor(private readonly scope: string) {}

  note(text: string): void {
    if (!hasMark(text)) return;
    this.hasDrafts ||= text.search(DRAFT_MARK) !== -1;
    for (const [, number] of text.matchAll(NUMBERED_MARK)) this.last = Math.max(this.last, Number(number));
  }

  apply(text: string): string {
    if (!hasMark(text)) return text;
    return text.replace(DRAFT_MARK, (draft) => {
      const mark =
        this.marks.get(draft) ??
        `${MARK_OPENING}-${spelled(digest(this.scope), SCOPE_LENGTH)}-${++this.last}]`;
      this.marks.set(draft, mark);
      return mark;
    });
  }
}
