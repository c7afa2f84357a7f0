// HTML and XML in which every value is escaped, unless it is markup that was made the same way.
import { withoutEscapes } from '@/lib/words/plain-text';

export class Markup {
  constructor(readonly text: string) {}
}

type Value = Markup | string | number | false | null | undefined | readonly Value[];

export function markup(strings: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(strings.reduce((text, literal, index) => text + written(values[index - 1]) + literal));
}

function written(value: Value): string {
  if (value instanceof Markup) return value.text;
  if (value === false || value === null || value === undefined) return '';
  if (typeof value === 'object') return value.map(written).join('');
  // XML has no way to write a control character or half of a surrogate pair.
  return withoutEscapes(String(value))
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
