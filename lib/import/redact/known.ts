// Secrets whose text is known, which are hidden wherever they stand, with or without a name beside them.
import { findInPlainView } from './plain-view';
import type { Found } from './found';
import { replaceFound } from './replace';
import { markOf } from './tags';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export class KnownSecrets {
  /** How often one has been found where nothing else gave it away. */
  echoes = 0;
  private readonly marks = new Map<string, string>();
  private pattern: RegExp | null = null;

  get size(): number {
    return this.marks.size;
  }

  /** The first mark of a text stays. */
  add(secret: string, mark: string): void {
    if (this.marks.has(secret)) return;
    this.marks.set(secret, mark);
    this.pattern = null;
  }

  hide(text: string): string {
    if (this.marks.size === 0) return text;
    const found = findInPlainView(text, (plain) => this.find(plain)) ?? this.find(text);
    this.echoes += found.length;
    return replaceFound(text, found, (secret) => this.marks.get(secret) ?? markOf(secret));
  }

  /** With the rest of its word, under another mark: what is known may be only a secret's start, cut off by a listing. */
  private find(text: string): Found[] {
    const longestFirst = (): string[] => [...this.marks.keys()].sort((a, b) => b.length - a.length);
    this.pattern ??= new RegExp(`(?:${longestFirst().map(escaped).join('|')})[A-Za-z0-9]*`, 'g');
    return Array.from(text.matchAll(this.pattern), ({ 0: secret, index }) => ({
      start: index,
      end: index + secret.length,
    })).filter(({ start }) => !isEscaped(text, start));
  }
}

/** A mark there would take the letter of an escape, such as the `n` of a line end. */
function isEscaped(text: string, at: number): boolean {
  return text[at - 1] === '\\' && /["\\/bfnrtu]/.test(text.charAt(at)) && text[at - 2] !== '\\';
}
