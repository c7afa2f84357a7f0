// A text as it reads. grep, jq and loggers colour a part of a line, and so part a name from its value or split a key
// in two. The JSON writers of Go, Java and .NET escape plain signs, as in `\u003cpassword\u003e`, and so does XML.
import { bisectLeft, bisectRight } from 'd3-array';
import type { Found } from './found';

/** With the escape character as it is, and as JSON, Python, a shell or `cat -v` spell it. */
// eslint-disable-next-line no-control-regex -- a colour code opens with one
const COLOUR_CODE = /(?:\u001b|\\{1,8}(?:u001[bB]|x1[bB]|033|e)|\^\[)(?:\[[\d;:]{0,40}[mK]|\(B)/g;
const DISGUISE = new RegExp(String.raw`${COLOUR_CODE.source}|\\{1,8}u00(2[67bB]|3[c-eC-E])|&[lg]t;`, 'g');
/** Far quicker to look for than the disguises themselves. */
const END_OF_CODE = /\[[\d;:]{0,40}[mK]/;

const ENTITIES = new Map([
  ['&lt;', '<'],
  ['&gt;', '>'],
]);

const shown = (disguise: string, hex?: string): string =>
  hex ? String.fromCharCode(parseInt(hex, 16)) : (ENTITIES.get(disguise) ?? '');

export const plainView = (text: string): string => text.replace(DISGUISE, shown);

export const coloursIn = (text: string): string => text.match(COLOUR_CODE)?.join('') ?? '';

/** What `find` finds in the plain view, at its places in the text. Null where the two are the same. */
export function findInPlainView(text: string, find: (plain: string) => Found[]): Found[] | null {
  if (!text.includes('\\u00') && !text.includes('&lt;') && !END_OF_CODE.test(text)) return null;
  const places: number[] = [];
  const removed = [0];
  const plain = text.replace(DISGUISE, (disguise, hex: string | undefined, at: number) => {
    const [before = 0, sign] = [removed.at(-1), shown(disguise, hex)];
    // A colour code lies between two characters of the view, and an escape inside one.
    places.push(at - before + sign.length / 2);
    removed.push(before + disguise.length - sign.length);
    return sign;
  });
  if (places.length === 0) return null;
  return find(plain).map((found) => ({
    ...found,
    start: found.start + (removed[bisectRight(places, found.start)] ?? 0),
    end: found.end + (removed[bisectLeft(places, found.end)] ?? 0),
  }));
}
